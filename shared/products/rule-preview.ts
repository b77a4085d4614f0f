import { refOfChange } from "../exports/change-days.ts";
import { changesIn } from "../history/changes.ts";
import { groupedBy } from "../lists.ts";
import type { Change } from "../model/check.ts";
import type { DatedLine } from "../model/message.ts";
import type { World } from "../ports/world.ts";
import { GATHER_MS } from "../store/catalog.ts";
import { type Cause, judged, type Mark, moveOfOffer, type Subject, type SubjectProduct } from "./alerts.ts";
import type { Facts, ShopRow } from "./offers/shop-rows.ts";
import type { Offer } from "./report/lines.ts";

// What rules across shops would have told: each product's rows are taken back in time, and judged after each change.

interface Step {
  row: ShopRow;
  at: string;
  /** Null while the row was not listed. */
  before: Facts | null;
  after: Facts | null;
}

/** It goes by today's links, exchange rates and sheet. Oldest first within each product. */
export async function* toldSince(world: World, subject: Subject, sinceMs: number): AsyncIterable<DatedLine> {
  const changes = await changesByRow(world, subject, sinceMs);
  const readers = new Map(subject.watches.map(({ watch, factsOf }) => [watch.id, factsOf]));
  const stepsOf = (row: ShopRow): Step[] =>
    (changes.get(row.side.id) ?? []).map(({ at, before, after }) => {
      const factsOf = readers.get(row.watch.id) as (values: ShopRow["row"]) => Facts;
      return { row, at, before: before && factsOf(before), after: after && factsOf(after) };
    });
  for (const product of subject.products) {
    const steps = product.rows.flatMap(stepsOf).sort((a, b) => a.at.localeCompare(b.at));
    if (steps.length) yield* toldOfProduct(subject, product, steps);
  }
}

async function changesByRow(world: World, subject: Subject, sinceMs: number): Promise<Map<string, Change[]>> {
  const rows = subject.products.flatMap((product) => product.rows);
  const found: { id: string; change: Change }[] = [];
  for (const watch of new Map(rows.map((row) => [row.watch.id, row.watch])).values())
    for await (const change of changesIn(world, watch, { sinceMs }))
      found.push({ id: `${watch.id} ${refOfChange(change)}`, change });
  return new Map([...groupedBy(found, ({ id }) => id)].map(([id, own]) => [id, own.map(({ change }) => change)]));
}

async function* toldOfProduct(subject: Subject, product: SubjectProduct, steps: Step[]): AsyncIterable<DatedLine> {
  const facts = new Map(steps.toReversed().map(({ row, before }) => [row, before]));
  const asItWas = (row: ShopRow): ShopRow | null =>
    facts.get(row) === null ? null : facts.has(row) ? { ...row, ...facts.get(row), doubt: undefined } : row;
  let mark: Mark | undefined;
  for (const look of [[], ...looksOf(steps)]) {
    for (const { row, after } of look) facts.set(row, after);
    const judgement = await judged(subject, product.lineAs(asItWas), mark, async (offers) => causeIn(look, offers));
    mark = judgement.mark;
    for (const line of judgement.told) yield { ...line, at: look.at(-1)?.at as string };
  }
}

/** Changes that come close together are looked at together. */
function looksOf(steps: Step[]): Step[][] {
  const looks: Step[][] = [];
  for (const step of steps) {
    const look = looks.at(-1);
    if (look?.[0] && Date.parse(step.at) - Date.parse(look[0].at) < GATHER_MS) look.push(step);
    else looks.push([step]);
  }
  return looks;
}

function causeIn(look: Step[], offers: Offer[]): Cause | undefined {
  for (const offer of offers) {
    const step = look.findLast(({ row }) => row.ref === offer.ref && row.watch.name === offer.watch);
    if (step) return { offer, move: moveOfOffer(offer, step.before ?? undefined) };
  }
  return undefined;
}
