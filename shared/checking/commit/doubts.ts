import { groupedBy } from "../../lists.ts";
import type { Listed } from "../../model/snapshot.ts";
import { taxRateBetween } from "../../prices/arithmetic.ts";
import { keyOfRow, shapeOf } from "../../readers/traits.ts";
import { prefixed, type Reason, reason } from "../../reasons.ts";
import type { Pairing } from "../../rows/pair.ts";
import { counted, quoted } from "../../text.ts";
import { titleOfRow } from "../../values/roles.ts";
import { isMoney, magnitudeOf } from "../../values/value.ts";
import { type CheckContext, knownPage } from "../read/context.ts";
import type { ListProgress } from "../read/list.ts";
import { priceSwitchOf, switchOf } from "../read/terms.ts";
import type { FoundRow } from "./list-rows.ts";

// Doubt belongs to a value: it stands as it was last known, and the other values go on.

export interface Weighed {
  rows: Omit<Listed, "id">[];
  /** One for each rule that doubts something. */
  doubts: Reason[];
  /** Some price is on other terms that are not accepted. */
  hasSwitched: boolean;
  /** The rows, by their places, that go on on other terms. With `isNewStart` that is the whole page. */
  restarted: Set<number>;
  isNewStart: boolean;
}

/** A sale takes off a round share, and none of these is one. */
const UNMISTAKABLE_RATES = [19, 20, 21, 22, 23, 24, 27];

/** Every price has moved by one rate of tax, and the page's note on tax has changed with them, or no sale could do that. */
function taxSwitchOf(pairs: [Listed, FoundRow][], list: ListProgress, context: CheckContext): Reason | undefined {
  const [field = ""] = shapeOf(context.watch, context.wrapper).prices;
  // A price that names its tax as it did, or shows the known one as its former price, has really moved.
  const isExplained = ([old, { row, note }]: [Listed, FoundRow]): boolean =>
    (!!old.terms?.[field]?.tax && old.terms[field].tax === note?.terms?.[field]?.tax) ||
    Object.entries(row).some(
      ([name, value]) => name !== field && isMoney(value) && magnitudeOf(value) === magnitudeOf(old.row[field]),
    );
  if (pairs.filter(isExplained).length * 2 > pairs.length) return undefined;
  const sizes = pairs
    .map((pair) => pair.map(({ row }) => magnitudeOf(row[field]) ?? 0) as [number, number])
    .filter(([a, b]) => a && b);
  const isDown = sizes.some(([old, now]) => now < old);
  const rates = sizes.map(([old, now]) => (isDown ? taxRateBetween(now, old) : taxRateBetween(old, now)));
  if (!sizes.length || rates.filter(Boolean).length < 0.8 * sizes.length) return undefined;
  const [was, is] = [context.snapshot?.terms?.tax, list.parts[0]?.terms?.tax];
  const isSaid = was !== is && (isDown ? is === "without" || was === "with" : is === "with" || was === "without");
  const isPlain =
    isDown &&
    sizes.length >= 3 &&
    rates.every((rate) => UNMISTAKABLE_RATES.includes(rate ?? 0) && rate === rates[0]) &&
    sizes.some(([, now]) => !Number.isInteger(now * 2));
  return isSaid || isPlain
    ? reason(
        "other-tax",
        `Prices have moved by ${rates.find(Boolean)}%, as they do when tax is ${isDown ? "taken off" : "added"}.`,
      )
    : undefined;
}

export function withDoubts(found: FoundRow[], pairing: Pairing, list: ListProgress, context: CheckContext): Weighed {
  const { snapshot, wrapper, watch } = context;
  const olds = pairing.map((at) => snapshot?.rows[at]);
  const first = list.parts[0];
  const isNewStart =
    !!list.acceptsTerms && !!first && !!switchOf({ ...first, kind: "rows" }, knownPage(context, 0), context);
  const pairs = found.flatMap((one, at): [Listed, FoundRow][] => (olds[at] ? [[olds[at], one]] : []));
  const ofAll = taxSwitchOf(pairs, list, context);
  const prices = wrapper.fields.filter(({ type }) => type === "money").map(({ name }) => name);
  const {
    prices: [main],
  } = shapeOf(watch, wrapper);
  const weighed: Weighed = { rows: [], doubts: [], hasSwitched: false, restarted: new Set(), isNewStart };
  const doubts: { why: Reason; title: string }[] = [];
  for (const [at, { note, row, ...rest }] of found.entries()) {
    const old = olds[at];
    const unsure = { ...note?.unsure };
    for (const name of old ? prices : []) {
      const [was, is] = [old?.row[name], row[name]];
      const other =
        isMoney(was) &&
        isMoney(is) &&
        (priceSwitchOf([was, old?.terms?.[name]], [is, note?.terms?.[name]], context) ??
          (was.amount !== is.amount && ofAll));
      if (other && list.acceptsTerms) weighed.restarted.add(at);
      else if (other && !unsure[name]) [unsure[name], weighed.hasSwitched] = [other, true];
    }
    if (isNewStart) weighed.restarted.add(at);
    const [why] = Object.values(unsure);
    if (why) doubts.push({ why, title: titleOfRow(row) || keyOfRow(row, watch) });
    // A former price means nothing beside another price than its own.
    const formers = prices.filter((name) => main && unsure[main] && !shapeOf(watch, wrapper).prices.includes(name));
    const names = [...new Set([...Object.keys(unsure), ...formers])];
    const kept = Object.fromEntries(names.map((name) => [name, old?.row[name] ?? null]));
    const terms = main && unsure[main] ? old?.terms : note?.terms;
    weighed.rows.push({ ...rest, row: why ? { ...row, ...kept } : row, unsure: why && Object.keys(unsure), terms });
  }
  for (const [{ why, title }, ...others] of groupedBy(doubts, (one) => one.why.rule).values() as Iterable<
    [(typeof doubts)[0]]
  >) {
    const where = others.length
      ? `In ${counted(others.length + 1, "row")}, such as ${quoted(title)}: `
      : `${quoted(title)}: `;
    weighed.doubts.push(found.length > 1 ? prefixed(where, why) : why);
  }
  return weighed;
}
