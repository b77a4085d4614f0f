import { checkChannel } from "../../alerts/channels/address.ts";
import { parseRule } from "../../alerts/rules/parse.ts";
import type { RuleFields } from "../../alerts/rules/rule.ts";
import { InputError } from "../../errors.ts";
import { isFormerPrice, type Wrapper } from "../../wrapper/wrapper.ts";
import type { Settings, Watch } from "../records.ts";
import { isChannelName } from "./channels.ts";

type Terms = Pick<Settings, "ignore" | "newOnly"> & Pick<Watch, "key" | "readsOffers">;

const MOST_RULES = 50;
const MOST_CHANNELS = 20;

export function ruleFieldsOf({ key, ignore, newOnly, readsOffers = false }: Terms, wrapper: Wrapper): RuleFields {
  const { fields, patterns } = wrapper;
  const prices = fields.filter((one) => one.type === "money" && !isFormerPrice(wrapper, one)).map(({ name }) => name);
  const isUntyped = !patterns.length && fields.every(({ type }) => type === "text");
  return { fields, prices, key, ignore, newOnly, readsOffers, isUntyped };
}

/** Refuses a rule that does not fit the watch's fields, and an address that is none. */
export function checkAlerts(settings: Settings, wrapper: Wrapper, key: string[]): void {
  const { when = [], notify = [] } = settings;
  if (when.length > MOST_RULES || notify.length > MOST_CHANNELS)
    throw new InputError(`A watch takes at most ${MOST_RULES} rules and ${MOST_CHANNELS} channels.`);
  for (const channel of notify) if (!isChannelName(channel)) checkChannel(channel);
  for (const rule of when) parseRule(rule, ruleFieldsOf({ ...settings, key }, wrapper));
}
