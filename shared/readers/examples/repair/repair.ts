import { type Page, type PageNode, shownText } from "../../../html/page.ts";
import { sumBy } from "../../../lists.ts";
import type { Repair } from "../../../model/reader.ts";
import { reason } from "../../../reasons.ts";
import { counted, quoted } from "../../../text.ts";
import { reshaped } from "../../fields/reshape.ts";
import { newSkeleton, recordAt } from "../contexts/spots.ts";
import { assess } from "../health/assess.ts";
import { readsOnlyPiece } from "../health/meaning-checks.ts";
import { recallOf } from "../health/presence.ts";
import { holdersOfKnownRows, listInPlace, listThatFits } from "../health/similar-lists.ts";
import { MOST_STRAYS } from "../health/strays.ts";
import { type Known, type View, viewOf } from "../health/view.ts";
import type { Occurrence } from "../locate/locate.ts";
import type { FieldValue } from "../match/match-record.ts";
import { isDetail, type Pattern, type Wrapper } from "../wrapper/wrapper.ts";
import { examplesAmong, patternsFrom } from "./examples.ts";
import { layoutsAround, linesHeld } from "./layouts.ts";
import type { HeldRecords } from "./seek-values.ts";
import { type SolvedRecord, solveRecords } from "./solve.ts";

/** A page that the wrapper failed on, with what was known of it. */
export interface FailedPage {
  page: Page;
  known: Known;
}

const MOST_PATTERNS = 8;
/** The number of examples for each layout at the first try, and at the second. */
const EXAMPLE_COUNTS = [6, 24];

/** A column that nobody asked for is given up, if it stands in the way of a repair. */
export function repairWhatWasAskedFor(wrapper: Wrapper, key: string[], failures: FailedPage[]): Repair<Wrapper> {
  const whole = repair(wrapper, key, failures);
  const spare = wrapper.fields
    .filter(({ name, suggested }) => suggested && !key.includes(name))
    .map(({ name }) => name);
  if ("wrapper" in whole || !spare.length) return whole;
  const blamed = spare.filter((name) => whole.tried.includes(`"${name}"`));
  const dropped = blamed.length ? blamed : spare;
  const rest = repairWhatWasAskedFor(reshaped(wrapper, {}, dropped), key, failures);
  if (!("wrapper" in rest)) return whole;
  const evidence = `${rest.account.evidence} It no longer has ${dropped.map((name) => `"${name}"`).join(", ")}, which nobody had asked for.`;
  return { ...rest, account: { ...rest.account, evidence } };
}

/** Re-induces a wrapper from known instances. It counts only if it recovers rows that it was not taught. */
function repair(wrapper: Wrapper, key: string[], failures: FailedPage[]): Repair<Wrapper> {
  const first = failures[0] as FailedPage;
  const layouts = isDetail(wrapper) ? [pagesHeld(failures)] : listsHeld(wrapper, key, first);
  if (!layouts.length)
    return {
      tried: `no known row is left to learn from, and no list clearly fits the history${offer(first, wrapper)}`,
    };
  const history = failures.flatMap(({ known }) => known.rows);
  const found = layouts.map((held) => solveRecords(held, wrapper, history, first.known.memory));
  const answers = found.filter((one) => typeof one !== "string");
  // A lesser layout that cannot be read is left to the test, which fails if it holds rows.
  const [main] = found;
  if (typeof main === "string")
    return { tried: `${main}${[...(layouts[0] as HeldRecords).values()].some(Boolean) ? "" : offer(first, wrapper)}` };
  let tried = "the known rows do not stand in records that can be learned";
  for (const count of EXAMPLE_COUNTS) {
    const examples = answers.flatMap((group) => examplesAmong(group, count));
    const patterns = patternsFrom(examples, answers.flat(), wrapper);
    // Earlier patterns are kept for as long as they do no harm, since an A/B test brings their layout back.
    const kept = wrapper.patterns.filter(
      (old) => !patterns.some((fresh) => JSON.stringify(fresh) === JSON.stringify(old)),
    );
    for (const earlier of patterns.length ? [kept, []] : []) {
      const candidate = {
        ...wrapper,
        patterns: [...patterns, ...earlier].slice(0, Math.max(MOST_PATTERNS, patterns.length)),
      };
      const views = failures.map(({ page, known }) => viewOf(page, candidate, key, known.rows, true));
      const fault = strayFrom(earlier, views) ?? staleCopyIn(views) ?? faultOf(views, failures, answers.flat());
      if (!fault) return { wrapper: candidate, account: reason("repaired", accountOf(examples, views)) };
      tried = `a wrapper learned from ${counted(examples.length, "row")} failed its test: ${fault}`;
    }
  }
  return { tried };
}

function pagesHeld(failures: FailedPage[]): HeldRecords {
  const skeleton = newSkeleton();
  return new Map(failures.map(({ page, known }) => [recordAt(page, page.root, skeleton), known.rows[0]]));
}

function listsHeld(wrapper: Wrapper, key: string[], { page, known }: FailedPage): HeldRecords[] {
  const view = viewOf(page, wrapper, key, known.rows);
  const layouts = layoutsAround(page, holdersOfKnownRows(view, known), wrapper, known);
  const reached = sumBy(layouts, ({ size }) => size);
  if (reached >= Math.min(0.75 * known.rows.length, 50)) return layouts;
  // The few known rows that were found may be stale copies beside a list that has turned over.
  const lines = linesHeld(view, known);
  if (lines.size > Math.max(reached, 0.5 * known.rows.length)) return [lines];
  const isStillRead = view.rows.length >= 0.5 * known.rows.length && view.matches[0]?.list?.fit === 1;
  const roots = isStillRead
    ? view.matches.map(({ record }) => record.root)
    : (listThatFits(page, wrapper, known) ?? []);
  if (roots.length <= reached) return layouts;
  const unknown = roots.map((root): [PageNode, undefined] => [
    root.tag === "#part" ? (root.children[0] ?? root) : root,
    undefined,
  ]);
  return layoutsAround(page, new Map(unknown), wrapper, known);
}

/** A list that could not be taken on the evidence is offered to the owner. */
function offer({ page, known }: FailedPage, wrapper: Wrapper): string {
  const list = listInPlace(page, wrapper, known);
  const [first] = list?.roots ?? [];
  return list && first
    ? `; the page's main list has ${counted(list.roots.length, "record")} such as ${quoted(shownText(page, first), 100)}`
    : "";
}

/** An earlier pattern that now finds a list of its own has found a side list in the old markup. */
function strayFrom(earlier: Pattern[], views: View[]): string | undefined {
  const matches = views.flatMap((view) => view.matches);
  const lists = new Set(matches.filter(({ pattern }) => !earlier.includes(pattern)).map(({ list }) => list?.node));
  return lists.size > 0 && matches.some(({ list }) => !lists.has(list?.node)) ? "it read a side list" : undefined;
}

/** Known rows that stand only in a small list of their own, beside a list that has turned over, are stale copies. */
function staleCopyIn(views: View[]): string | undefined {
  const isStale = ({ matches, survivors }: View): boolean => {
    const [list, other] = new Set(survivors.map(({ match }) => match.list?.node));
    const size = matches.filter((match) => match.list?.node === list).length;
    return !!list && !other && size === survivors.length && size * 2 < matches.length;
  };
  return views.some(isStale) ? "it took the known rows from a side list" : undefined;
}

/** A candidate must pass the health test, and read the records that it was not taught as the evidence does. */
function faultOf(views: View[], failures: FailedPage[], answers: SolvedRecord[]): string | undefined {
  for (const [index, view] of views.entries()) {
    const { known } = failures[index] as FailedPage;
    const finding = readsOnlyPiece(view) ?? assess(view, known);
    if (finding && finding.kind !== "doubtful") return finding.reason.evidence.replace(/\.$/, "");
    const unread = recallOf(view, known);
    if (unread && unread.present - unread.found > Math.max(MOST_STRAYS, 0.1 * unread.known))
      return `it left out ${unread.present - unread.found} known rows that are on the page`;
    if (view.rows.length < 0.5 * known.rows.length)
      return `it found only ${counted(view.rows.length, "row")} where ${known.rows.length} were known`;
  }
  const expected = answers.filter(({ values, isKnown }) => values.some(Boolean) && (isKnown || values.every(Boolean)));
  const wrong = expected.filter((answer) => !isRead(answer, views));
  return wrong.length > 0.03 * expected.length
    ? `it misread ${wrong.length} of ${counted(expected.length, "record")}`
    : undefined;
}

function isRead({ record: { page, root }, values }: SolvedRecord, views: View[]): boolean {
  const match = views
    .find((view) => view.page === page)
    ?.matches.find(({ record }) => record.root.start < root.end && root.start < record.root.end);
  const bare = (text: string): string => text.replace(/\s/g, "");
  const shows = (reading: FieldValue, one: Occurrence): boolean => {
    const { attribute } = reading.context;
    if (one.attribute && attribute)
      return (
        one.node === reading.spot.node || one.node.attribute(one.attribute) === reading.spot.node.attribute(attribute)
      );
    return (
      !!one.attribute ||
      (one.start < reading.end && reading.start < one.end) ||
      bare(reading.text).includes(bare(shownText(page, one)))
    );
  };
  return values.every((found, index) => {
    const reading = match?.readings[index];
    return !found || (!!reading && found.some((one) => shows(reading, one)));
  });
}

function accountOf(examples: SolvedRecord[], views: View[]): string {
  const recovered = sumBy(views, ({ survivors }) => survivors.length);
  const taught = examples.filter(({ isKnown }) => isKnown).length;
  if (!taught) return "The wrapper was learned again from records whose fields fit the history.";
  const more = recovered > taught ? `, and found ${recovered - taught} more that it was not taught` : "";
  return `The wrapper was learned again from ${counted(taught, "known row")}${more}.`;
}
