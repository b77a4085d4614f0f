import type { PageNode } from "../../../html/page.ts";
import { median, spread } from "../../../lists.ts";
import { induceDetail, induceListing } from "../generalise/induce.ts";
import { type FoundRecord, findRecords } from "../locate/find-records.ts";
import { type Instance, place } from "../locate/place.ts";
import { type Context, isDetail, type Pattern, type Wrapper } from "../wrapper/wrapper.ts";
import type { SolvedRecord } from "./solve.ts";

const filled = ({ values }: SolvedRecord): number => values.filter(Boolean).length;

/** How each field is laid out in a record, or that the record lacks it. */
const looksOf = ({ values }: SolvedRecord): string[] =>
  values.flatMap((found, index) =>
    found === undefined
      ? []
      : `${index} ${found?.[0]?.node.depth} ${found?.[0]?.node.parent?.tag} ${found?.[0]?.node.tag}`,
  );

/** Up to `count` of the fuller records, and one for each other look. The rest are held back for the test. */
export function examplesAmong(answers: SolvedRecord[], count: number): SolvedRecord[] {
  const most = Math.max(...answers.map(filled));
  const usable = answers.filter((answer) => filled(answer) * 2 >= most && filled(answer) > 0);
  const usual = median(usable.map(filled)) ?? 0;
  const room = Math.min(count, Math.max(Math.min(2, usable.length), usable.length >> 1));
  const examples = new Set(
    spread(
      usable.filter((answer) => filled(answer) >= usual),
      room,
    ),
  );
  const seen = new Set([...examples].flatMap(looksOf));
  for (const answer of usable) {
    if (examples.size >= room + count || looksOf(answer).every((look) => seen.has(look))) continue;
    examples.add(answer);
    for (const look of looksOf(answer)) seen.add(look);
  }
  return [...examples];
}

/** Hands the examples to the learner, as a user's examples are. */
export function patternsFrom(examples: SolvedRecord[], answers: SolvedRecord[], wrapper: Wrapper): Pattern[] {
  const { fields } = wrapper;
  const instances = examples.map(({ record, values }): Instance => ({ page: record.page, values }));
  if (!instances.length) return [];
  const untaught = answers.filter((answer) => !examples.includes(answer)).map(({ record }) => record.page);
  const patterns = isDetail(wrapper)
    ? induceDetail(instances, fields, untaught)
    : induceListing(foundFor(examples, instances), fields);
  // A field that no row has today is looked for where it last was.
  const lastContexts = (name: string): Context[] =>
    (wrapper.patterns.map(({ values }) => values[name] ?? []).find(({ length }) => length > 0) ?? []).map(
      (context) => ({ ...context, floor: Math.max(context.floor, 0.6) }),
    );
  return patterns.map((pattern) => ({
    ...pattern,
    values: Object.fromEntries(
      Object.entries(pattern.values).map(([name, contexts]) => [name, contexts.length ? contexts : lastContexts(name)]),
    ),
  }));
}

/** An example's record is known already. Only where it is a run of siblings must the way to split them be learned. */
function foundFor(examples: SolvedRecord[], instances: Instance[]): FoundRecord[] {
  const placed = place(instances).map((placement, index) => ({
    placement,
    root: (examples[index] as SolvedRecord).record.root,
  }));
  const inRuns = placed.filter(({ root }) => root.tag === "#part").map(({ placement }) => placement);
  const whole = placed
    .filter(({ root }) => root.tag !== "#part")
    .map((one) => ({ ...one, list: one.root.parent as PageNode }));
  return [...findRecords(inRuns).filter((found) => found !== undefined), ...whole];
}
