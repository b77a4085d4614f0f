import { comparable } from "../../values/compare.ts";
import type { Row, Value } from "../../values/value.ts";
import { meetsConditions } from "./conditions.ts";
import { isSameCurrency, percentBetween } from "./measure.ts";
import type { Rule, Trigger } from "./rule.ts";
import { isInStock } from "./stock.ts";

/** A row as a rule last saw it, and as it is. */
export interface RowChange {
  before: Row | null;
  after: Row | null;
  /** What the rule kept from earlier steps. */
  anchor: Value | undefined;
  /** Whether a field's price is now lower than it has ever been. */
  isLowest(field: string): boolean;
}

export interface Firing {
  fires: boolean;
  /** The value that the next step is measured from, where that is not simply the row's. */
  anchor?: Value | undefined;
}

type Of<Kind> = Extract<Trigger, { kind: Kind }>;

export function fire(rule: Rule, step: RowChange): Firing {
  const { trigger } = rule;
  const { before, after } = step;
  const passes = meetsConditions(rule, after ?? before);
  switch (trigger.kind) {
    case "any":
      return { fires: passes };
    case "added":
      return { fires: passes && !before };
    case "removed":
      return { fires: passes && !after };
    case "changed":
      return { fires: passes && !!before && !!after && valuesOf(trigger, before) !== valuesOf(trigger, after) };
    case "lowest":
      return { fires: passes && step.isLowest(trigger.field) };
    case "down":
    case "up":
      return moved(trigger, step, passes);
    case "restocked":
    case "soldOut":
      return turned(trigger, step, passes);
    case "met":
      return passes && after ? met(rule, trigger, step) : { fires: false };
  }
}

/** Measured from the last peak, or the last alert, so that several small cuts add up. */
function moved(
  { kind, field, percent }: Of<"down" | "up">,
  { before, after, anchor }: RowChange,
  passes: boolean,
): Firing {
  const from = anchor ?? before?.[field];
  if (!after?.[field]) return { fires: false, anchor: after ? (from ?? undefined) : undefined };
  const distance = (percentBetween(from, after[field]) ?? 0) * (kind === "down" ? -1 : 1);
  const fires = passes && distance > 0 && distance >= percent;
  return { fires, anchor: distance > 0 && !fires ? from : undefined };
}

/** The last known state is kept across checks that do not say. */
function turned({ kind, stock }: Of<"restocked" | "soldOut">, step: RowChange, passes: boolean): Firing {
  const { before, after, anchor } = step;
  if (!before || !after) return { fires: false };
  const was = isInStock(before, stock) ?? (anchor ? anchor === "in" : undefined);
  const is = isInStock(after, stock);
  if (was === undefined) return { fires: false };
  if (is === undefined) return { fires: false, anchor: was ? "in" : "out" };
  return { fires: passes && was !== is && is === (kind === "restocked") };
}

function met(rule: Rule, { falling }: Of<"met">, { before, after, anchor }: RowChange): Firing {
  if (!meetsConditions(rule, before)) return { fires: !changesCurrency(rule, before, after) };
  if (!falling) return { fires: false };
  const told = anchor ?? before?.[falling];
  const percent = percentBetween(told, after?.[falling]) ?? 0;
  return { fires: percent < 0, anchor: percent > 0 ? told : undefined };
}

/** A bare amount is in the row's currency, so from 25 pounds to 19 euros nothing has crossed 20. */
const changesCurrency = ({ conditions }: Rule, before: Row | null, after: Row | null): boolean =>
  conditions.some(
    (one) =>
      one.kind === "compare" &&
      !one.bound.currencies &&
      !!before?.[one.field] &&
      !isSameCurrency(before[one.field], after?.[one.field]),
  );

const valuesOf = ({ fields }: Of<"any" | "added" | "removed" | "changed">, row: Row): string =>
  fields.map(({ name, type }) => comparable(row[name], type)).join("\0");

/** All that a rule sees of a row. A change that leaves it as it was is nothing to the rule. */
export function stateOf(rule: Rule, row: Row | null): string {
  return row ? `${meetsConditions(rule, row)} ${watchedIn(rule, row)}` : "";
}

function watchedIn(rule: Rule, row: Row): string {
  const { trigger } = rule;
  if (trigger.kind === "added" || trigger.kind === "removed") return "";
  if ("fields" in trigger) return valuesOf(trigger, row);
  if ("stock" in trigger) return String(isInStock(row, trigger.stock));
  const field = "field" in trigger ? trigger.field : meetsConditions(rule, row) && trigger.falling;
  return field ? comparable(row[field], "text") : "";
}
