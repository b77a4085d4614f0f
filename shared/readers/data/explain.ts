import { leavesOf, type Place, placeText } from "../../data/leaves.ts";
import type { WrapperField } from "../../model/reader.ts";
import type { Explanation, RowNote } from "../../model/reading.ts";
import { termsText } from "../../model/terms.ts";
import { counted, quoted } from "../../text.ts";
import { parseMoney } from "../../values/money.ts";
import { titleOfRow } from "../../values/roles.ts";
import { isMoney, type Row, textOf } from "../../values/value.ts";
import { type DataRow, isFormer, readItems } from "./extract.ts";
import type { View } from "./health.ts";
import { roleOfName } from "./names.ts";
import { sourceText } from "./sources.ts";
import { plainText } from "./values.ts";
import { FORMAT_NAMES, type Source } from "./wrapper.ts";

const MOST = { rows: 12, others: 6, members: 80, text: 200 };

/** The prices of the rows that are unsure or have changed, then of others, with the amounts that were passed over. */
export function explainedData(view: View, notes: Map<Row, RowNote>, only?: number): Explanation {
  const { wrapper, document, rows, survivors } = view;
  const same = new Set(
    survivors.filter(({ row, old }) => JSON.stringify(row) === JSON.stringify(old)).map(({ row }) => row),
  );
  const weightOf = ({ row }: DataRow): number => (notes.get(row)?.unsure ? 2 : Number(!same.has(row)));
  const sole = rows[only ?? -1];
  const listed = sole ? [sole] : rows.toSorted((a, b) => weightOf(b) - weightOf(a)).slice(0, MOST.rows);
  const prices = wrapper.fields.filter(({ type }) => type === "money");
  const doubtsOf = ({ row }: DataRow): string[] =>
    Object.values(notes.get(row)?.unsure ?? {}).map(
      ({ evidence }) => `In doubt, in ${quoted(titleOfRow(row))}: ${evidence}`,
    );
  return {
    members: sole && membersOf(sole, view),
    sources: [{ source: FORMAT_NAMES[document.data.format], says: counted(rows.length, "row") }],
    amounts: listed.flatMap((one) => amountsOf(one, view).map((amount) => ({ row: titleOfRow(one.row), ...amount }))),
    rules: [
      ...wrapper.patterns.flatMap(({ values }) =>
        prices.flatMap(({ name }) => values[name]?.map((source) => `"${name}" ${ruleOf(source)}.`) ?? []),
      ),
      ...listed.flatMap(doubtsOf),
    ],
  };
}

const ruleOf = (source: Source): string =>
  `is read from ${sourceText(source)}` +
  (source.yieldsToSale ? ", or from a lower sale's price beside it" : "") +
  (source.isAbovePrice ? ", and counts only above the price" : "");

/** The fields that a row has, each with where it was read. */
function sourcesOf(
  { row, item, pattern }: DataRow,
  { wrapper, document }: View,
): { field: WrapperField; source: Source }[] {
  const places = new Map<string, Source>();
  readItems([item], pattern, wrapper, document, places);
  return wrapper.fields.flatMap((field) => {
    const source = row[field.name] && places.get(field.name);
    return source ? { field, source } : [];
  });
}

/** Of a large record, its first members and those that are read. */
function membersOf(one: DataRow, view: View): Explanation["members"] {
  const fields = new Map(sourcesOf(one, view).map(({ field, source }) => [placeText(source), field.name]));
  return leavesOf(one.item)
    .map((leaf) => ({
      path: placeText(leaf),
      text: plainText(leaf.value).slice(0, MOST.text),
      field: fields.get(placeText(leaf)),
    }))
    .filter(({ field }, at) => field || at < MOST.members);
}

function amountsOf(one: DataRow, view: View): Explanation["amounts"] {
  const [{ row, terms, item }, read] = [one, sourcesOf(one, view)];
  const isRead = (place: Place): boolean => read.some(({ source }) => placeText(source) === placeText(place));
  const others = leavesOf(item).filter(
    (leaf) =>
      !leaf.up &&
      leaf.path.some((step) => typeof step === "string" && roleOfName(step)) &&
      /^\D{0,4}[\d.,' ]+\D{0,4}$/.test(plainText(leaf.value)) &&
      !isRead(leaf),
  );
  return [
    ...read.map(({ field, source }) => ({
      text: textOf(row[field.name]),
      money: [row[field.name]].find(isMoney),
      role: [isFormer(field) ? "former" : field.name, termsText(terms?.[field.name])].filter(Boolean).join(", "),
      why: `it stands in ${sourceText(source)}`,
    })),
    ...others.slice(0, MOST.others).map((leaf) => ({
      text: plainText(leaf.value),
      money: parseMoney(plainText(leaf.value)) ?? undefined,
      role: "not read",
      why: `it stands in ${placeText(leaf)}`,
    })),
  ];
}
