import { InputError } from "../errors.ts";
import type { StoredWrapper } from "../model/reader.ts";
import type { Settings } from "../model/settings.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { fieldsOf, shapeOf, traitsOf } from "../readers/traits.ts";
import { quoted } from "../text.ts";
import { type Row, textOf, type Value } from "../values/value.ts";
import { checkChannel, secretReferencesOf } from "./channels/address.ts";
import { isChannelName, namedChannels, noSuchChannel, resolved } from "./outbox/named-channels.ts";
import { isShopsRule, parseShopsRule } from "./rules/across-shops.ts";
import { currenciesIn, sizeIn } from "./rules/measure.ts";
import { parseRule } from "./rules/parse.ts";
import type { Bound, RuleFields } from "./rules/rule.ts";

/** Refuses an address that is none, or whose secrets cannot be read. */
export async function checkAddress({ secrets }: World, address: string): Promise<void> {
  checkChannel(address);
  for (const { source, name } of secretReferencesOf(address)) await secrets?.read(source, name);
}

/** Refuses a watch's channels if one does not exist or cannot be used. Those that are `known` are let be. */
export async function checkChannels(world: World, { notify }: Settings, known: string[] = []): Promise<void> {
  for (const channel of notify.filter((one) => !known.includes(one))) {
    if (!isChannelName(channel)) await checkAddress(world, channel);
    else if (!resolved(channel, await namedChannels(world))) throw noSuchChannel(channel);
  }
}

const LONGEST_MEASURE = 16;
const MOST_RULES = 50;
export const MOST_CHANNELS = 20;

export function ruleFieldsOf(
  watch: Pick<Watch, "reader" | "key" | "settings" | "follow">,
  wrapper: StoredWrapper,
): RuleFields {
  const {
    key,
    settings: { ignore, newOnly },
  } = watch;
  const { silenceIsStock } = traitsOf(watch);
  return {
    fields: fieldsOf(watch, wrapper),
    prices: [...shapeOf(watch, wrapper).prices, ...(watch.follow?.prices ?? [])],
    key,
    ignore,
    newOnly,
    silenceIsStock,
    isUntyped: false,
  };
}

/** Refuses a rule that could never fire, since its amount is in a currency or unit that no row has. */
export function checkAmounts(when: string[], fields: RuleFields, rows: Row[]): void {
  for (const text of when.filter((rule) => !isShopsRule(rule)))
    for (const condition of parseRule(text, fields).conditions) {
      if (condition.kind !== "compare") continue;
      const values = rows.flatMap((row) => row[condition.field] || []);
      const fault = values.length > 0 && misfitOf(condition.bound, values);
      if (fault)
        throw new InputError(
          `The rule "${text}" would never fire: ${fault}, such as ${quoted(textOf(values[0]))}. Write the amount in theirs, or bare.`,
        );
    }
}

function misfitOf({ currencies, unit }: Bound, values: Value[]): string | undefined {
  const mayBeMeant = (codes: readonly string[]): boolean =>
    !codes.length || codes.some((code) => currencies?.includes(code));
  if (currencies?.length && !values.map(currenciesIn).some(mayBeMeant)) return "its currency is not that of the prices";
  // Longer texts may name the unit only now and then.
  const hasOtherUnit = (value: Value): boolean =>
    textOf(value).length <= LONGEST_MEASURE && sizeIn(value) !== undefined && sizeIn(value, unit) === undefined;
  return unit && values.every(hasOtherUnit) ? "its unit is not that of the values" : undefined;
}

/** Refuses a rule that does not fit the watch's fields, and an address that is none. */
export function checkAlerts({ when, notify }: Settings, fields: RuleFields): void {
  if (when.length > MOST_RULES || notify.length > MOST_CHANNELS)
    throw new InputError(`A watch takes at most ${MOST_RULES} rules and ${MOST_CHANNELS} channels.`);
  for (const channel of notify) if (!isChannelName(channel)) checkChannel(channel);
  for (const rule of when) {
    if (!isShopsRule(rule)) parseRule(rule, fields);
    else if (parseShopsRule(rule, "watch") && !fields.prices.length && !fields.isUntyped)
      throw new InputError(`The rule ${quoted(rule, 80)} cannot be used. The watch has no price.`);
  }
}
