import { changesIn, recentChecks } from "../history/changes.ts";
import { currentRows } from "../history/rows.ts";
import type { StoredWrapper, Teaching } from "../model/reader.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { shapeOf, traitsOf } from "../readers/traits.ts";
import { type Reason, reason } from "../reasons.ts";
import { archiveOf, wrapperOf } from "../store/archive.ts";
import { isTyped } from "../values/typed.ts";
import type { Example, Field, Row } from "../values/value.ts";

/** Each costs a read of the archive. They hold the values that moved without being reported. */
const MOST_SNAPSHOTS = 200;

/** Examples under the names that their fields get. */
export function reshapedExamples({ examples = [], rename = {}, drop = [] }: Teaching): Example[] {
  const names = new Map(Object.entries(rename));
  return examples.map((example) =>
    Object.fromEntries(
      Object.entries(example).flatMap(([name, text]) => (drop.includes(name) ? [] : [[names.get(name) ?? name, text]])),
    ),
  );
}

/** Says where a teaching asks for something that a stored watch has not learned, and what to do about it. */
export async function untaught(world: World, watch: Watch, teaching: Teaching): Promise<Reason[]> {
  const wrapper = await wrapperOf(world, watch);
  const remarks = otherShape(wrapper, shapeOf(watch, wrapper).kind, teaching).map((fact) =>
    reason(
      "other-shape",
      `${fact}, which cannot be changed in place. Give it a new name in the file to start a new watch.`,
    ),
  );
  const { select, exclude } = wrapper as Teaching;
  if (traitsOf(watch).taughtWith === "selector" && (select !== teaching.select || exclude !== teaching.exclude)) {
    const part = select ? `"${select}"${exclude ? ` without "${exclude}"` : ""}` : "the main text";
    const evidence = `The watch reads ${part}, and a file does not change that.`;
    remarks.push(
      reason("other-selector", evidence, {
        do: "teach",
        watch: watch.name,
        page: undefined,
        teach: "selector",
        isPinned: false,
      }),
    );
  }
  const numbers = (await unknownExamples(world, watch, wrapper, reshapedExamples(teaching))).map((index) => index + 1);
  const [subject, object] = numbers.length > 1 ? ["Examples", "them"] : ["Example", "it"];
  const evidence = `${subject} ${numbers.join(", ")}: the watch has never read such a row, and a file does not teach ${object}.`;
  return numbers.length
    ? [...remarks, reason("unknown-example", evidence, { do: "teach-example", watch: watch.name })]
    : remarks;
}

function otherShape(
  wrapper: StoredWrapper,
  ownKind: string,
  { kind, types = {}, rename = {}, drop = [], examples }: Teaching,
): string[] {
  const typeOf = new Map(wrapper.fields.map(({ name, type }) => [name, type]));
  const newNames = new Map(Object.entries(rename));

  const facts = kind && kind !== ownKind ? [`The watch is of the kind ${ownKind}`] : [];
  for (const [name, type] of Object.entries(types)) {
    const own = typeOf.get((examples?.length && newNames.get(name)) || name);
    if (own !== type) facts.push(own ? `Its field "${name}" is ${own}, not ${type}` : `It has no field "${name}"`);
  }
  for (const name of newNames.values()) if (!typeOf.has(name)) facts.push(`It has no field "${name}"`);
  for (const name of drop)
    if (typeOf.has(name) && ![...newNames.values()].includes(name)) facts.push(`It has the field "${name}"`);
  return facts;
}

/** An example that the watch was taught, or has read by itself at any time, has nothing to teach it. */
async function unknownExamples(
  world: World,
  watch: Watch,
  wrapper: StoredWrapper,
  examples: Example[],
): Promise<number[]> {
  const open = new Map(examples.entries());
  if (!open.size) return [];
  for await (const row of rowsEverKnown(world, watch)) {
    for (const [index, example] of open) if (row && isRowOf(example, row, wrapper.fields)) open.delete(index);
    if (!open.size) break;
  }
  return [...open.keys()];
}

const isRowOf = (example: Example, row: Row, fields: Field[]): boolean =>
  fields.every(({ name, type }) => isTyped(row[name], example[name] ?? "", type)) &&
  Object.keys(example).every((name) => fields.some((field) => field.name === name));

/** The cheapest sources come first. */
async function* rowsEverKnown(world: World, watch: Watch): AsyncIterable<Row | null> {
  const archive = archiveOf(world, watch);
  for (const [index, { origin }] of watch.versions.entries())
    if (origin !== "repaired") yield* (await archive.wrapper(watch, index + 1)).examples;
  for await (const { row } of currentRows(world, watch)) yield row;
  for await (const { before, after } of changesIn(world, watch)) yield* [before, after];
  for (const hash of new Set((await recentChecks(world, watch, MOST_SNAPSHOTS)).map(({ snapshot }) => snapshot)))
    for (const { row } of (await archive.snapshot(hash))?.rows ?? []) yield row;
}
