import { sumBy } from "../../lists.ts";
import { LONGEST_INTERVAL_MS } from "../../model/settings.ts";
import { escapedForRegExp } from "../../model/text-pattern.ts";
import { DAY_MS, formatDuration, HOUR_MS, MINUTE_MS } from "../../time.ts";
import { channelsOfApprise } from "../carry/apprise.ts";
import { attempt, Draft, needed, Uncarried } from "../carry/draft.ts";
import { Fields, type Note, shownKey, under } from "../carry/fields.ts";
import { carryChannels, carryRendering, carryTags, type Import } from "../carry/import.ts";
import { nameFrom } from "../carry/names.ts";
import { carryAddress, carryBody, carryHeaders, carryProxy } from "../carry/request.ts";
import { refuseTemplate } from "../carry/secrets.ts";
import type { Backup } from "./backup.ts";
import { APPLICATION_KEYS, REQUEST_KEYS, WATCH_KEYS } from "./keys.ts";
import { carryRestock, EVERY_OFFER_RULE } from "./restock.ts";
import { carrySteps, stepsIn } from "./steps.ts";
import { carryText } from "./text.ts";

const UNIT_MS = { weeks: 7 * DAY_MS, days: DAY_MS, hours: HOUR_MS, minutes: MINUTE_MS, seconds: 1000 };
const USUAL_INTERVAL_MS = 3 * HOUR_MS;
/** It checks no more often than this, whatever it is told. Ours may be as short as a second. */
const SHORTEST_INTERVAL_MS = 3000;
/** What it calls itself unless its owner chooses another name. */
const USUAL_AGENT = /^Mozilla\/5\.0 \(X11; Linux x86_64\).* Chrome\/87\./;

/** A watch with all that it takes settings from. */
interface Given {
  id: string;
  watch: Fields;
  tags: Fields[];
  backup: Backup;
}

/** Those of the application and of each tag, which are carried even if no watch comes to tell them. */
type CommonChannels = Map<Fields, string[] | undefined>;

export function draftsOfChangedetection(backup: Backup, shared: Import): Draft[] {
  const { settings, application, requests } = backup;
  const allTags = [...backup.tags.values()].filter((tag) => !!tag);
  const keyOf = (tag: Fields): string => `tags.${nameFrom(tag.text("title"))}`;
  const common: CommonChannels = new Map([
    [application, channelsIn(application, shared, under(shared.note, "settings.application"))],
    ...allTags.map((tag) => [tag, channelsIn(tag, shared, under(shared.note, keyOf(tag)))] as const),
  ]);
  const used = new Set<Fields>();
  const drafts = backup.watches.map(([id, members]) =>
    new Draft(shared.secrets).fill((draft) => {
      if (!members) {
        draft.title = id;
        throw new Uncarried("watch.json", "It is damaged.");
      }
      const watch = new Fields(members);
      const given = { id, watch, backup, tags: tagsOf(draft, watch, backup) };
      carryWatch(draft, given);
      carryAlerts(draft, given, shared, common);
      watch.noteRest(draft.note, WATCH_KEYS);
      for (const tag of given.tags) used.add(tag);
    }),
  );
  for (const tag of allTags) {
    if (used.has(tag)) tag.noteRest(under(shared.note, keyOf(tag)), WATCH_KEYS);
    else shared.note(keyOf(tag), "No watch that is carried has this tag.");
  }
  application.noteRest(under(shared.note, "settings.application"), APPLICATION_KEYS);
  requests.noteRest(under(shared.note, "settings.requests"), REQUEST_KEYS);
  settings.noteRest(under(shared.note, "settings"), { meaningless: ["headers"] });
  return drafts;
}

/** Those that it names, and those whose pattern its address matches. The oldest watches have their tags' titles. */
function tagsOf(draft: Draft, watch: Fields, { tags }: Backup): Fields[] {
  const named = watch.texts("tags").map((id) => tags.get(id));
  if (named.includes(undefined)) draft.note("tags", "One of its tags is missing from the backup, or damaged.");
  const matched = [...tags.values()].filter((tag) => tag && matches(tag.text("url_match_pattern"), watch.text("url")));
  const titles = watch.text("tag").split(",");
  const titled = named.length ? [] : titles.filter((title) => title.trim());
  return [...new Set([...named, ...matched, ...titled.map((title) => new Fields({ title }))])].filter((tag) => !!tag);
}

/** A pattern with wildcards is for the whole address, and another for a part of it. */
function matches(pattern: string, url: string): boolean {
  if (!/[*?]/.test(pattern)) return !!pattern.trim() && url.toLowerCase().includes(pattern.trim().toLowerCase());
  const [first, ...parts] = pattern
    .trim()
    .split(/\*+/)
    .map((part) => escapedForRegExp(part).replaceAll("\\?", "."));
  // A lookahead takes each part at its first place and is never tried again, so many wildcards cannot make it slow.
  const rest = parts.map((part, at) => (at < parts.length - 1 ? `(?=(.*?${part}))\\${at + 1}` : `.*${part}`));
  return new RegExp(`^${first}${rest.join("")}$`, "i").test(url);
}

function carryWatch(draft: Draft, given: Given): void {
  const { id, watch, tags, backup } = given;
  draft.title = watch.text("title") || watch.text("page_title");
  const url = needed("url", () => refuseTemplate(watch.text("url")));
  if (url.startsWith("source:")) draft.note("url", "The page's text is watched, and not its source.");
  carryAddress(draft, "url", url.replace(/^source:/, ""));
  draft.paused = [watch.flag("paused"), backup.application.flag("all_paused")].includes(true);
  carryTags(
    draft,
    tags.map((tag) => tag.text("title")),
  );
  carryInterval(draft, given);
  carryFetching(draft, given);
  const processor = watch.text("processor") || "text_json_diff";
  const followsPrices = watch.text("track_ldjson_price_data") === "accepted";
  if (processor === "restock_diff") carryRestock(draft, id, watch, tags, backup);
  else if (processor !== "text_json_diff")
    throw new Uncarried("processor", "Only text, stock and prices are compared.");
  else if (followsPrices) draft.settings.when = EVERY_OFFER_RULE;
  else carryText(draft, watch, tags, backup.application);
}

function intervalIn(holder: Fields, note: Note): number {
  const parts = holder.within("time_between_check");
  const sum = sumBy(Object.entries(UNIT_MS), ([unit, ms]) => parts.number(unit) * ms);
  parts.noteRest(under(note, "time_between_check"));
  return Math.max(0, Math.round([holder.number("minutes_between_check") * MINUTE_MS, sum].findLast(Boolean) ?? 0));
}

function carryInterval(draft: Draft, { watch, backup }: Given): void {
  const own = intervalIn(watch, draft.note);
  const usual = intervalIn(backup.requests, under(draft.note, "settings.requests")) || USUAL_INTERVAL_MS;
  const everyMs = (watch.flag("time_between_check_use_default") ? 0 : own) || usual;
  const every = formatDuration(Math.min(Math.max(everyMs, SHORTEST_INTERVAL_MS), LONGEST_INTERVAL_MS));
  if (everyMs > LONGEST_INTERVAL_MS)
    draft.note("time_between_check", `It is checked every ${every}, which is the longest.`);
  draft.settings.every = every;
}

function carryFetching(draft: Draft, given: Given): void {
  const { watch, backup } = given;
  const usual = backup.application.text("fetch_backend") || "html_requests";
  const backend = watch.text("fetch_backend").replace(/^system$/, "") || usual;
  const steps = stepsIn(watch);
  carryHeaders(draft, "headers", headersOf(draft, given, backend));
  carryProxy(draft, "proxy", proxyOf(given));
  if (backend === "html_requests") {
    carryBody(
      draft,
      "body",
      watch.text("method") || "GET",
      needed("body", () => refuseTemplate(watch.text("body"))),
    );
    if (steps.length)
      draft.note("browser_steps", "The page is fetched without a browser, as it was, so none is taken.");
    return;
  }
  if (backend !== "html_webdriver") draft.note("fetch_backend", "The page is rendered in an installed Chromium.");
  carryRendering(draft);
  carrySteps(draft, steps);
}

/** In the order in which they overrule each other. */
function headersOf(draft: Draft, { id, watch, tags, backup }: Given, backend: string): [string, string][] {
  const agent = backup.requests.within("default_ua").text(backend);
  const ofTags = tags.map(
    (tag) =>
      `headers-${tag
        .text("title")
        .replace(/[^\p{L}\p{N}]/gu, "")
        .toLowerCase()}.txt`,
  );
  const headers: [string, string][] = [
    ["User-Agent", USUAL_AGENT.test(agent) ? "" : agent],
    ...watch.pairs("headers"),
    ...backup.settings.pairs("headers"),
    ...["headers.txt", `${id}/headers.txt`, ...ofTags].flatMap(backup.headersIn),
  ];
  return headers.filter(([name, value]) =>
    attempt(
      () => refuseTemplate(value),
      (why) => draft.note(`headers.${shownKey(name)}`, why),
    ),
  );
}

/** Once there are any proxies, a watch that names none goes through the application's, or else the first. */
function proxyOf({ watch, backup }: Given): string {
  const filed = Object.entries(backup.json("proxies.json") ?? {}).map(([key, one]) => [
    key,
    new Fields(one).text("url"),
  ]);
  const typed = backup.requests
    .each("extra_proxies")
    .map((one) => [`ui-0${one.text("proxy_name")}`, one.text("proxy_url")]);
  const proxies = new Map([...filed, ...typed].filter(([, url]) => url) as [string, string][]);
  const key = watch.text("proxy") || backup.requests.text("proxy");
  if (key === "no-proxy") return "";
  const url = key ? proxies.get(key) : ([...proxies.values()][0] ?? "");
  if (url !== undefined) return url;
  throw new Uncarried("proxy", "Its proxy is in proxies.json, which a backup lacks. Give the data folder instead.");
}

/** The names of the channels at the addresses of a watch, a tag or the application. Undefined if it has none. */
function channelsIn(holder: Fields, { channels }: Import, note: Note): string[] | undefined {
  const addresses = holder.texts("notification_urls").filter((line) => !line.startsWith("#"));
  const noteOn: Note = (key, why) => note(`notification_urls ${key}`, why);
  return addresses.length ? addresses.flatMap((address) => channelsOfApprise(address, channels, noteOn)) : undefined;
}

/** A watch tells its own channels, else those of its first tag that has some, else the application's. */
function carryAlerts(draft: Draft, { watch, tags, backup }: Given, shared: Import, common: CommonChannels): void {
  const holders = [...tags.filter((tag) => !tag.flag("notification_muted")), backup.application];
  const names = channelsIn(watch, shared, draft.note) ?? holders.map((one) => common.get(one)).find(Boolean);
  const isMuted = [watch.flag("notification_muted"), backup.application.flag("all_muted")].includes(true);
  if (!names) return;
  if (isMuted) draft.note("notification_muted", "It stays muted: it names no channel.");
  else if (!names.length) draft.note("notification_urls", "None of them is carried, so nobody is told.");
  else carryChannels(draft, "notification_urls", names);
}
