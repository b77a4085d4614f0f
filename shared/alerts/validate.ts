import { InputError } from "../errors.ts";
import type { Settings, Watch } from "../model/records.ts";
import type { World } from "../ports/world.ts";
import { isFormerPrice, type Wrapper } from "../readers/examples/wrapper/wrapper.ts";
import { checkChannel, secretReferencesOf } from "./channels/address.ts";
import { isChannelName, namedChannels, noSuchChannel, resolved } from "./outbox/named-channels.ts";
import { parseRule } from "./rules/parse.ts";
import type { RuleFields } from "./rules/rule.ts";

/** Refuses an address that is none, or whose secrets cannot be read. */
export async function checkAddress({ secrets }: World, address: string): Promise<void> {
  checkChannel(address);
  for (const { source, name } of secretReferencesOf(address)) await secrets?.read(source, name);
}

/** Refuses a watch's channels if one does not exist or cannot be used. Those that it had `before` are let be. */
export async function checkChannels(world: World, { notify = [] }: Settings, before?: Settings): Promise<void> {
  for (const channel of notify.filter((one) => !before?.notify?.includes(one))) {
    if (!isChannelName(channel)) await checkAddress(world, channel);
    else if (!resolved(channel, await namedChannels(world))) throw noSuchChannel(channel);
  }
}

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
