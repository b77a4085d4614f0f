import { InputError } from "../../../errors.ts";
import { isStriking, marksOf } from "../../../html/marks.ts";
import { lineage, type Page } from "../../../html/page.ts";
import { maxBy, spread } from "../../../lists.ts";
import { type Teaching, WRAPPER_FORMAT, type WrapperField } from "../../../model/reader.ts";
import { inferType } from "../../../values/infer.ts";
import { isTyped } from "../../../values/typed.ts";
import { type Example, type FieldType, type Row, textOf } from "../../../values/value.ts";
import { hasMeaning, phrasesIn } from "../../../values/words/lexicon.ts";
import { NAMED_FORMER, wordsOfName } from "../../../values/words/names.ts";
import { type FoundRecord, findRecords, loneRecord } from "../locate/find-records.ts";
import { atPin, locate, nearestTo } from "../locate/locate.ts";
import { type Instance, type Placement, place } from "../locate/place.ts";
import { isLoneFigure } from "../locate/sentence.ts";
import { twinsOf } from "../locate/twins.ts";
import { extractRows } from "../match/extract.ts";
import { type Pattern, standsAbovePrice, type Wrapper } from "../wrapper/wrapper.ts";
import { induceDetail, induceListing } from "./induce.ts";

// After Habegger and Quafafou, "Multi-pattern wrappers for relation extraction from the Web", with these departures:
// - A context is weighted features within a record, not the tokens around a value: rows differ by badges and sales.
// - A record that fits no pattern goes to the nearest, since two examples do not show every kind of row.
// - Fields have types and may be null, so that a neighbour does not fill an absent price.

type LearnOptions = Pick<Teaching, "types" | "kind">;

/** More examples than this add time and no accuracy. All are still checked against the result. */
const MOST_EXAMPLES = 40;

/** Induces a wrapper from example rows, each of which is on one of the pages. */
export function learnWrapper(pages: Page[], examples: Example[], options: LearnOptions = {}): Wrapper {
  const given = fieldsOf(examples, options.types ?? {});
  const instances = examples.map((example, index) => instanceOf(example, index, pages, given));
  // A former price is there only during a sale, even if every example is on sale.
  const fields = given.map((field, index) => {
    const isFormer =
      standsAbovePrice({ fields: given, examples }, field) && instances.every((one) => showsFormer(one, index));
    return { ...field, optional: field.optional || isFormer };
  });
  const patterns = induce(spread(instances, MOST_EXAMPLES), fields, pages, options.kind);
  const wrapper: Wrapper = { format: WRAPPER_FORMAT, fields, patterns, examples, notRows: [] };
  confirm(wrapper, instances);
  return wrapper;
}

export function induce(
  instances: Instance[],
  fields: WrapperField[],
  pages: Page[],
  kind: LearnOptions["kind"],
): Pattern[] {
  const taught = new Set(instances.map(({ page }) => page));
  const asDetail = (): Pattern[] =>
    induceDetail(
      instances,
      fields,
      pages.filter((page) => !taught.has(page)),
    );
  if (kind === "detail" || (!kind && instances.length === 1 && instances.every(isLoneFigure))) return asDetail();
  const placements = place(instances);
  const found = findRecords(placements)
    .map(
      (one, index) =>
        one ?? (kind === "listing" && placements.length === 1 ? loneRecord(placements[index] as Placement) : undefined),
    )
    .filter((one) => one !== undefined);
  const isListing =
    kind === "listing" ||
    taught.size < instances.length ||
    (found.length === instances.length && found.every(standsInList));
  return isListing ? induceListing(found, fields) : asDetail();
}

/** A page's own title is not a row of a list, even where a box of related things is built like it. */
function standsInList({ placement, run }: FoundRecord): boolean {
  const { page, values } = placement.instance;
  const headings = page.nodes.filter(({ tag, start, end }) => tag === "h1" && end > start);
  const isTitle =
    headings.length < 3 &&
    values.some((found) =>
      found?.some(({ node, quality }) => quality > 0.45 && headings.some((h1) => h1.contains(node))),
    );
  return !isTitle && (!!run || twinsOf(placement).length > 0);
}

function fieldsOf(examples: Example[], types: Record<string, FieldType>): WrapperField[] {
  const names = [...new Set(examples.flatMap(Object.keys))];
  if (!names.length) throw new InputError("The examples have no fields. Give rows such as name=Soda;price=0.75 EUR.");
  const unknown = Object.keys(types).find((name) => !names.includes(name));
  if (unknown) throw new InputError(`A type is given for "${unknown}", but the fields are ${names.join(", ")}.`);
  return names.map((name) => {
    const samples = examples.map((example) => example[name] ?? "");
    if (name.startsWith("_")) throw new InputError(`Field names that start with "_" are reserved. Rename "${name}".`);
    if (!samples.some(Boolean))
      throw new InputError(`No example has a value for "${name}". Add a row that has one, or drop the column.`);
    const type = Object.hasOwn(types, name) ? (types[name] as FieldType) : inferType(name, samples);
    return { name, type, optional: samples.includes("") };
  });
}

const CAPTION_REACH = 24;

/** Whether the page strikes an example's value through, or calls it a former price by a class or a caption. */
function showsFormer({ page, values }: Instance, index: number): boolean {
  return !!values[index]?.some(({ node, start }) => {
    const own = lineage(node).filter((at) => at.end - at.start <= node.end - node.start + CAPTION_REACH);
    const names = own.flatMap((at) => [at.tag, ...marksOf(at)]);
    const caption = page.text.slice(Math.max(0, start - CAPTION_REACH), start).replace(/^.*\d/s, "");
    return (
      names.some((name) => isStriking(name) || NAMED_FORMER.test(wordsOfName(name))) ||
      hasMeaning(phrasesIn(caption), "former", "regular")
    );
  });
}

/** Finds the page that has an example's values. With one page for each example, its own is tried first. */
function instanceOf(example: Example, index: number, pages: Page[], fields: WrapperField[]): Instance {
  const on = (page: Page): Instance => ({
    page,
    values: fields.map(({ name, type }) =>
      example[name] ? atPin(example, name, locate(page, example[name], type)) : null,
    ),
  });
  const worth = ({ page, values }: Instance): number => {
    const title = page.nodes.find(({ tag }) => tag === "h1");
    const isTitled = values.some((found) => found?.some(({ node, quality }) => quality > 0.6 && title?.contains(node)));
    return values.filter((found) => found?.length).length + (isTitled ? 0.5 : 0) + (page === pages[index] ? 0.25 : 0);
  };
  const instance = maxBy(pages.map(on), worth) as Instance;
  if (pages.every(({ text }) => !text)) throw new InputError("The page has no text.", { remedy: { do: "render" } });
  if (instance.values.every((found) => found === null))
    throw new InputError(`Example ${index + 1} is empty. Remove it.`);
  const missing = fields[instance.values.findIndex((found) => found?.length === 0)];
  if (missing) throw notFound(instance, example[missing.name] as string, index, missing);
  return instance;
}

function notFound({ page, values }: Instance, value: string, index: number, { name, type }: WrapperField): InputError {
  const nearest = nearestTo(page, value, type);
  const hasOthers = values.some((found) => found?.length);
  const advice = hasOthers ? "Copy the value as the page shows it." : "Copy the values as the page shows them.";
  return new InputError(
    `Example ${index + 1}, field "${name}": "${value}" is not on the page.${nearest ? ` The nearest text is "${nearest}".` : ""} ${advice}`,
    { remedy: hasOthers ? undefined : { do: "render" } },
  );
}

/** A wrapper that does not give its own examples back would be wrong from the start. */
function confirm(wrapper: Wrapper, instances: Instance[]): void {
  const { fields, examples } = wrapper;
  const rowsOn = new Map(
    [...new Set(instances.map(({ page }) => page))].map((page) => [page, extractRows(wrapper, page).rows]),
  );
  for (const [index, example] of examples.entries()) {
    const rows = rowsOn.get((instances[index] as Instance).page) ?? [];
    const differences = (row: (typeof rows)[0]): WrapperField[] =>
      fields.filter(({ name, type }) => !isTyped(row[name], example[name] ?? "", type));
    if (rows.some((row) => fields.every(({ name, type }) => isTyped(row[name], example[name] ?? "", type)))) continue;
    const nearest = maxBy(rows, (row) => -differences(row).length);
    const [field, ...more] = nearest ? differences(nearest) : [];
    if (!nearest || !field || more.length === fields.length - 1) {
      throw new InputError(
        `Example ${index + 1}: its values are on the page, but not together in one row of a list. Take all of an example's values from the same row.`,
      );
    }
    throw otherwiseRead(index, example, nearest, field);
  }
}

/** The refusal of an example whose row has another value in one field. */
export function otherwiseRead(index: number, example: Example, row: Row, { name }: WrapperField): InputError {
  const [given, found] = [example[name], textOf(row[name])];
  return new InputError(
    `Example ${index + 1}, field "${name}": ${given ? `it says "${given}"` : "it is empty"}, but in the place of that field the row has ${found ? `"${found}"` : "nothing"}. Correct the example, or take another row.`,
  );
}

/** Whether every example has all its values on one of the pages. */
export function coversExamples(pages: Page[], examples: Example[]): boolean {
  const isOn = (page: Page, example: Example): boolean =>
    Object.entries(example).every(
      ([name, value]) => !value || locate(page, value, inferType(name, [value])).length > 0,
    );
  return examples.every((example) => pages.some((page) => isOn(page, example)));
}
