import { sha256 } from "../../hash.ts";
import type { Difference, Tracked } from "../../rows/diff.ts";
import type { Row, Value } from "../../values/value.ts";
import { fire, stateOf } from "./firing.ts";
import { comparesWithPast, isLowest, type Pasts } from "./past.ts";
import { changeBehind, phraseAsRow } from "./phrase.ts";
import type { Rule } from "./rule.ts";

/** What one rule remembers of one row. */
interface Mark {
  anchor?: Value | undefined;
  /** The state that the row has just left, and how often running it has gone between that one and its own. */
  flap?: { left: string; turns: number; untilMs: number } | undefined;
  /** While it flaps, the row as the rule last saw it. */
  held?: { row: Row | null } | undefined;
}

/** By row id. */
export type RuleMarks = Record<string, Mark>;

/** What one check found. */
export interface Findings {
  differences: Difference[];
  rows: Tracked[];
  /** The rows as the check before left them. */
  earlier?: Tracked[] | undefined;
  pasts: Pasts;
  atMs: number;
  /** A state that lasts this long is no flap. */
  calmMs: number;
}

export interface Hit {
  difference: Difference;
  /** The peak that a percentage was measured from, if that is not the value before. */
  from?: Value | undefined;
}

/** There, back and there again is a sale that was renewed, or a second restock. */
const TURNS_TOLD = 3;

/** The rows for which a rule fires, and what it is to remember for the next check. */
export function applyRule(rule: Rule, marks: RuleMarks, findings: Findings): { hits: Hit[]; marks: RuleMarks } {
  if (!rule.phrase) return applyToRows(rule, marks, findings);
  const applied = applyToRows(rule, marks, phraseAsRow(rule, rule.phrase, findings));
  const hits = applied.hits.map(({ difference }) => ({ difference: changeBehind(difference, findings.differences) }));
  return { ...applied, hits };
}

function applyToRows(rule: Rule, marks: RuleMarks, findings: Findings): { hits: Hit[]; marks: RuleMarks } {
  const next = new Map(Object.entries(marks));
  const hits: Hit[] = [];
  const consider = (difference: Difference, flap?: Mark["flap"]): void => {
    const { held, anchor } = next.get(difference.rowId) ?? {};
    const { rowId, after } = difference;
    const past = findings.pasts.get(rowId) ?? {};
    const away = comparesWithPast(rule) && after ? past.away : undefined;
    const seen = between(rowId, (held ? held.row : difference.before) ?? away ?? null, after);
    const isBack = !!held && stateOf(rule, seen.before) === stateOf(rule, seen.after);
    const firing = isBack
      ? { fires: false, anchor }
      : fire(rule, { ...seen, anchor, isLowest: (field) => isLowest(past, after?.[field], field) });
    if (firing.fires) hits.push({ difference: seen, from: "percent" in rule.trigger ? anchor : undefined });
    next.set(difference.rowId, { anchor: firing.anchor, flap });
  };
  for (const difference of findings.differences) {
    const mark = next.get(difference.rowId) ?? {};
    const flap = flapAfter(rule, mark, difference, findings);
    if (!flap) continue;
    if (flap.turns <= TURNS_TOLD) consider(difference, flap);
    else next.set(difference.rowId, { ...mark, flap, held: mark.held ?? { row: difference.before } });
  }
  for (const difference of settled(next, findings)) consider(difference);
  return { hits, marks: stillNeeded(next, findings.atMs) };
}

/** Undefined if the rule sees no change. */
function flapAfter(rule: Rule, { flap }: Mark, { before, after }: Difference, findings: Findings): Mark["flap"] {
  const [left, reached] = [stateOf(rule, before), stateOf(rule, after)];
  if (left === reached) return undefined;
  const isReturn = flap && flap.untilMs > findings.atMs && flap.left === hashOf(reached);
  return { left: hashOf(left), turns: isReturn ? flap.turns + 1 : 1, untilMs: findings.atMs + findings.calmMs };
}

const hashOf = (state: string): string => sha256(state, "base64url").slice(0, 11);

const between = (rowId: string, before: Row | null, after: Row | null): Difference => ({
  kind: before ? (after ? "changed" : "removed") : "added",
  rowId,
  before,
  after,
});

const hasSettled = ({ held, flap }: Mark, atMs: number): boolean => !!held && (flap?.untilMs ?? 0) <= atMs;

/** Whether a row has stopped flapping, so that even a check with no change may have something to tell. */
export const anySettled = (marks: RuleMarks, atMs: number): boolean =>
  Object.values(marks).some((mark) => hasSettled(mark, atMs));

function settled(marks: Map<string, Mark>, { rows, atMs }: Findings): Difference[] {
  const calm = [...marks].filter(([, mark]) => hasSettled(mark, atMs));
  const now = new Map(calm.length ? rows.map(({ id, row }) => [id, row]) : []);
  return calm.map(([id, { held }]) => between(id, held?.row ?? null, now.get(id) ?? null));
}

const stillNeeded = (marks: Map<string, Mark>, atMs: number): RuleMarks =>
  Object.fromEntries([...marks].filter(([, { anchor, held, flap }]) => anchor || held || (flap?.untilMs ?? 0) > atMs));
