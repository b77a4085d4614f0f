import { InputError } from "../errors.ts";
import { sha256 } from "../hash.ts";
import type { Check } from "../model/check.ts";
import { nextRunMs } from "../model/schedule.ts";
import type { NextSnapshot, Snapshot } from "../model/snapshot.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { reason, reasonText } from "../reasons.ts";
import type { Difference } from "../rows/diff.ts";
import { alertsOf } from "../store/addresses.ts";
import { WatchArchive } from "../store/archive.ts";
import { all } from "../store/table.ts";
import { HOUR_MS } from "../time.ts";
import { advertsOf } from "./adverts/describe.ts";
import {
  type Awaited,
  awaitedAfter,
  awaitedBefore,
  readLate,
  unreadAfter,
  waitedFor,
  withoutWaiting,
} from "./awaited.ts";
import { type News, newsOf, type Origin } from "./messages/lines.ts";
import { listenersOf } from "./outbox/named-channels.ts";
import { isShopsRule } from "./rules/across-shops.ts";
import { anySettled, applyRule, type Findings, type RuleMarks } from "./rules/apply.ts";
import { parseRule } from "./rules/parse.ts";
import { comparesWithPast, pastsOf } from "./rules/past.ts";
import { everyChange, type Rule, type RuleFields } from "./rules/rule.ts";
import { ruleFieldsOf } from "./validate.ts";

export interface Alerting {
  /** By the rule's text. */
  marks: Record<string, RuleMarks>;
  /** How many alerts the target has raised. Absent until it raises one. */
  raised?: number | undefined;
  awaited?: Awaited | undefined;
  /** The new rows that were judged without their own pages. */
  unread?: string[] | undefined;
  /** What the check that made the snapshot has to tell, and to which channels. */
  alert?: { id: string; to: string[]; news: News & { text?: string | undefined } } | undefined;
}

/**
 * What the rules remember and decide is stored with the rows. So it moves with the target's record, in the one write that commits
 * a check, and whoever finishes that check finds the same alert, whatever has been edited or checked since.
 */
export interface JudgedSnapshot extends Snapshot {
  alerting?: Alerting | undefined;
}

const CALM_CHECKS = 3;
const LEAST_CALM_MS = HOUR_MS;

const alertingOf = ({ before }: NextSnapshot): Alerting | undefined => (before as JudgedSnapshot | undefined)?.alerting;

/** What rules remember of a row was on its earlier terms, or was misread. */
function forgetting({ marks, raised }: Alerting, rowIds: string[]): Alerting {
  const ids = new Set(rowIds);
  const kept = <Entry>(byRow: Record<string, Entry>): Record<string, Entry> =>
    ids.size ? Object.fromEntries(Object.entries(byRow).filter(([id]) => !ids.has(id))) : byRow;
  return {
    marks: Object.fromEntries(Object.entries(marks).map(([rule, own]) => [rule, kept(own)])),
    raised,
  };
}

/** Whether a flapping row has come to rest, or an alert has waited enough: a check with no change then has news. */
export const hasSettled = (result: NextSnapshot, atMs: number): boolean =>
  waitedFor(result, atMs).length > 0 ||
  readLate(result).whole.length > 0 ||
  Object.values(alertingOf(result)?.marks ?? {}).some((marks) => anySettled(marks, atMs));

/** The check that a snapshot is of. */
export type Checked = Pick<Check, "url" | "atMs"> & { targetId: string };

export async function decideAlert(world: World, watch: Watch, result: NextSnapshot, check: Checked): Promise<Alerting> {
  const awaited = awaitedAfter(result, check.atMs);
  const unread = unreadAfter(result, check.atMs);
  return {
    ...(await alertOf(world, watch, result, check)),
    awaited: Object.keys(awaited).length ? awaited : undefined,
    unread: unread.length ? unread : undefined,
  };
}

async function alertOf(
  world: World,
  watch: Watch,
  result: NextSnapshot,
  { targetId, url, atMs }: Checked,
): Promise<Alerting> {
  const { snapshot, echoes = [] } = result;
  const differences = [...withoutWaiting(result, atMs), ...echoes];
  const outdated = [...(snapshot.restarted ?? []), ...(snapshot.corrected ?? [])];
  const { marks, raised } = forgetting(alertingOf(result) ?? { marks: {} }, outdated);
  if (!differences.length && !hasSettled(result, atMs)) return { marks, raised };
  const to = await listenersOf(world, watch, "rows");
  if (!to.length) return { marks: {}, raised };
  const vocabulary = ruleFieldsOf(watch, await new WatchArchive(world.archive, watch.id).wrapper(watch));
  const { rules, text } = rulesOf(world, watch, vocabulary);
  const pasts = await pastsOf(world.table, watch, targetId, rules, differences, awaitedBefore(result));
  const earlier = result.before?.rows;
  const findings = { differences, rows: snapshot.rows, earlier, pasts, atMs, calmMs: calmMsOf(watch, atMs) };
  const advertOf = advertsOf(watch, { url, atMs, fields: vocabulary.fields, rows: snapshot.rows });
  const origin = { ...vocabulary, watch: watch.name, url, advertOf, ownPages: ownPagesOf(result) };
  const { news, ...remembered } = judge(rules, marks, (rule) => withLate(rule, findings, result), origin, echoes);
  if (!news.lines.length) return { ...remembered, raised };
  const number = (raised ?? (await raisedEarlier(world, watch, targetId))) + 1;
  return {
    ...remembered,
    raised: number,
    alert: { id: alertId(watch, targetId, number, news), to, news: { ...news, text } },
  };
}

const ownPagesOf = ({ before, snapshot, links = {} }: NextSnapshot): Map<string, string> =>
  new Map([
    ...Object.entries(links),
    ...[...(before?.rows ?? []), ...snapshot.rows].flatMap(({ id, own }) => (own ? [[id, own.url] as const] : [])),
  ]);

/** What the rules tell of one check, and what they are to remember for the next. */
export function judge(
  rules: Rule[],
  marks: Alerting["marks"],
  findingsFor: (rule: Rule) => Findings,
  origin: Origin,
  echoes: Difference[] = [],
): { news: News; marks: Alerting["marks"] } {
  const fired = rules.map((rule) => ({ rule, ...applyRule(rule, marks[rule.text] ?? {}, findingsFor(rule)) }));
  // A rule follows an echo, so that it measures alike at every address, and tells nothing of it.
  const echoed = new Set(echoes.map(({ rowId }) => rowId));
  const told = fired.map((one) => ({
    ...one,
    hits: one.hits.filter(({ difference }) => !echoed.has(difference.rowId)),
  }));
  return { news: newsOf(told, origin), marks: Object.fromEntries(fired.map((one) => [one.rule.text, one.marks])) };
}

/** A rule that could not fire for a new row without its page has another go once that is read. */
function withLate(rule: Rule, findings: Findings, result: NextSnapshot): Findings {
  const { whole, bare } = readLate(result);
  if (!whole.length || comparesWithPast(rule)) return findings;
  const { hits } = applyRule(rule, {}, { ...findings, differences: bare });
  const told = new Set(hits.map(({ difference }) => difference.rowId));
  return { ...findings, differences: [...findings.differences, ...whole.filter(({ rowId }) => !told.has(rowId))] };
}

/**
 * Holds nothing of when, or at which attempt, the news was found. The hash keeps a store that was restored from a
 * backup from giving other news an id that a receiver has seen.
 */
function alertId(watch: Watch, targetId: string, number: number, news: News): string {
  const told = JSON.stringify(news, (key, value) => (key === "advert" ? undefined : value));
  const hash = sha256(told).slice(0, 8);
  return `${watch.id}-${targetId}-${String(number).padStart(8, "0")}-${hash}`;
}

/** A product that comes back to its shop has a new record, and its alerts go on from those that it had. */
async function raisedEarlier({ table }: World, watch: Watch, targetId: string): Promise<number> {
  const prefix = `${watch.id}-${targetId}-`;
  const [last] = await all(table, alertsOf(watch.id), { prefix, descending: true, limit: 1 });
  return last ? Number.parseInt(last.id.slice(prefix.length), 10) : 0;
}

/** A `teach` or a `rollback` may have taken a rule's field away. Too much is then told, rather than nothing. */
export function rulesOf(
  { wording }: World,
  { settings: { when }, name }: Watch,
  vocabulary: RuleFields,
): { rules: Rule[]; text?: string } {
  try {
    return {
      rules: when.length
        ? when.filter((rule) => !isShopsRule(rule)).map((rule) => parseRule(rule, vocabulary))
        : [everyChange(vocabulary)],
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const evidence = `${error.message} Every change is told until the rule is changed.`;
    const text = reasonText(wording, reason("rule-unfit", evidence, { do: "edit-rules", watch: name }));
    return { rules: [everyChange(vocabulary)], text };
  }
}

export function calmMsOf({ settings }: Watch, atMs: number): number {
  let untilMs = atMs;
  for (let count = 0; count < CALM_CHECKS; count++) untilMs = nextRunMs(settings, untilMs);
  return Math.max(LEAST_CALM_MS, untilMs - atMs);
}
