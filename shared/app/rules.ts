import { checkedChannel } from "../alerts/channels/address.ts";
import {
  canonical,
  type Digest,
  isChannelName,
  labelOf,
  listenersOf,
  namedChannels,
  resolved,
} from "../alerts/outbox/named-channels.ts";
import { isShopsRule, parseShopsRule } from "../alerts/rules/across-shops.ts";
import { checkAlerts, checkAmounts, ruleFieldsOf } from "../alerts/validate.ts";
import { unlessRefused } from "../errors.ts";
import { currentRows } from "../history/rows.ts";
import { replayRules } from "../history/rule-preview.ts";
import type { Catalog } from "../model/catalog.ts";
import type { DatedLine } from "../model/message.ts";
import type { Settings } from "../model/settings.ts";
import { settingsFrom } from "../model/typed-settings.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { subjectOfCatalog, subjectOfWatch } from "../products/alerts.ts";
import type { Known } from "../products/links/market.ts";
import { toldSince } from "../products/rule-preview.ts";
import { wrapperOf } from "../store/archive.ts";
import { readCatalog } from "../store/catalog.ts";
import { eachWatch } from "../store/watches.ts";
import { collect } from "../streams.ts";
import type { Row } from "../values/value.ts";
import { checkChoices } from "./catalog.ts";

// What rules would do, before they are saved.

export interface RulePreview {
  sinceMs: number;
  /** How often a row would have been told of. */
  total: number;
  /** The newest first. They are fewer than `total` if a message was full. */
  lines: DatedLine[];
}

/** So many rows show which currencies a watch has. */
const MOST_SAMPLED = 10_000;

const newestFirst = (lines: DatedLine[]): DatedLine[] => lines.toSorted((a, b) => b.at.localeCompare(a.at));

/** Refuses rules that an edit would refuse. With none, every change is told. */
export async function previewRules(world: World, saved: Watch, when: string[], sinceMs: number): Promise<RulePreview> {
  const watch = { ...saved, settings: { ...saved.settings, when, notify: [] } };
  const fields = ruleFieldsOf(watch, await wrapperOf(world, watch));
  checkAlerts(watch.settings, fields);
  checkAmounts(when, fields, await someRows(world, watch));
  const replayed = await replayRules(world, watch, fields, sinceMs);
  const rules = when.filter(isShopsRule).map((text) => parseShopsRule(text, "watch"));
  const subject = rules.length > 0 && (await subjectOfWatch(world, watch, rules, await readCatalog(world.table)));
  const lines = [...replayed.lines, ...(subject ? await collect(toldSince(world, subject, replayed.sinceMs)) : [])];
  return { sinceMs: replayed.sinceMs, total: lines.length + replayed.more, lines: newestFirst(lines) };
}

async function someRows(world: World, watch: Watch): Promise<Row[]> {
  const rows: Row[] = [];
  for await (const { row } of currentRows(world, watch)) if (rows.push(row) > MOST_SAMPLED) return [];
  return rows;
}

export async function previewCatalogRules(
  world: World,
  catalog: Catalog,
  sinceMs: number,
  known?: Known,
): Promise<RulePreview> {
  await checkChoices(world, { when: catalog.when });
  const lines = await collect(toldSince(world, await subjectOfCatalog(world, catalog, known), sinceMs));
  return { sinceMs, total: lines.length, lines: newestFirst(lines) };
}

export interface Listener {
  /** Its name, or an address that is safe to show. */
  channel: string;
  /** It is named, follows all watches or one of the tags, or is a default. */
  because: "named" | "follows" | "default";
  digest: Digest | null;
}

export interface Audience {
  rows: Listener[];
  /** The channels that hear when the watch breaks. */
  health: string[];
}

/** Who would hear of a watch, or of the catalogue, with these settings. */
export async function audienceOf(world: World, given: Pick<Settings, "when" | "notify" | "tags">): Promise<Audience> {
  const settings = { ...settingsFrom({}), ...given };
  const named = await namedChannels(world);
  const listenerOf = (channel: string): Listener => {
    const own = named.find(({ name }) => name === channel);
    const follows = own && (own.all || own.tags.some((tag) => given.tags.includes(tag)));
    const because = given.notify.map(canonical).includes(channel) ? "named" : follows ? "follows" : "default";
    return { channel: labelOf(channel), because, digest: own?.digest ?? null };
  };
  const isUsable = (channel: string): unknown =>
    isChannelName(channel) ? resolved(channel, named) : unlessRefused(() => checkedChannel(channel));
  const existing = async (of: "rows" | "health"): Promise<string[]> =>
    (await listenersOf(world, { settings }, of)).filter(isUsable);
  return { rows: (await existing("rows")).map(listenerOf), health: (await existing("health")).map(labelOf) };
}

/** The names of the running watches whose changes reach no channel. */
export async function unheardWatches(world: World): Promise<string[]> {
  const names: string[] = [];
  for await (const watch of eachWatch(world))
    if (!watch.paused && !(await listenersOf(world, watch, "rows")).length) names.push(watch.name);
  return names;
}
