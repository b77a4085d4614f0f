import { InputError } from "../shared/errors.ts";
import type { Settings } from "../shared/model/records.ts";
import { cronSchedule, everySchedule, type Schedule } from "../shared/model/schedule.ts";
import { checkedTag, DEFAULT_MAX_PAGES, keepMsOf, MOST_PAGES, MOST_SHOP_PAGES } from "../shared/model/settings.ts";
import { formatDuration } from "../shared/time.ts";
import { type AccessOptions, accessFrom, accessOptionsOf } from "./access.ts";
import { delayMsOf } from "./fetching.ts";
import { DEFAULTS, type FetchOptions } from "./options.ts";
import { type RenderOptions, renderingFrom, renderOptionsOf } from "./rendering.ts";

export interface SettingsOptions extends FetchOptions, AccessOptions, RenderOptions {
  every: string;
  cron?: string | undefined;
  timezone?: string | undefined;
  maxPages?: number | undefined;
  pageTemplate?: string | undefined;
  newOnly?: boolean | undefined;
  ignore?: string[] | undefined;
  sitemap?: boolean | undefined;
  match?: string[] | undefined;
  notify?: string[] | undefined;
  when?: string[] | undefined;
  tag?: string[] | undefined;
  keep?: string | undefined;
}

export function settingsFrom(options: SettingsOptions): Settings {
  const { sitemap, maxPages = sitemap ? MOST_SHOP_PAGES : DEFAULT_MAX_PAGES, pageTemplate } = options;
  if (options.match && !sitemap) throw new InputError("--match goes with --sitemap, whose pages it chooses among.");
  if (sitemap && maxPages > MOST_SHOP_PAGES)
    throw new InputError(
      `--max-pages is at most ${MOST_SHOP_PAGES} for a shop. Split it over several watches with --match.`,
    );
  if (!sitemap && maxPages > MOST_PAGES)
    throw new InputError(`--max-pages is at most ${MOST_PAGES}. Split the listing with the site's own filters.`);
  if (pageTemplate !== undefined && !pageTemplate.includes("{n}"))
    throw new InputError("--page-template needs {n} where the number of the page goes, as in '?page={n}'.");
  return {
    schedule: scheduleOf(options),
    delayMs: delayMsOf(options.delay),
    ignoreRobots: !!options.ignoreRobots,
    access: accessFrom(options),
    render: renderingFrom(options),
    maxPages,
    pageTemplate,
    newOnly: !!options.newOnly,
    ignore: [...new Set(options.ignore)],
    sitemap: sitemap ? { match: [...new Set(options.match)] } : undefined,
    notify: distinct(options.notify),
    when: distinct(options.when),
    tags: distinct(options.tag?.map(checkedTag)),
    keepMs: options.keep === undefined ? undefined : keepMsOf(options.keep),
  };
}

const distinct = (items: string[] | undefined): string[] | undefined =>
  items?.length ? [...new Set(items)] : undefined;

function scheduleOf({ every, cron, timezone }: SettingsOptions): Schedule {
  if (cron !== undefined) return cronSchedule(cron, timezone ?? Intl.DateTimeFormat().resolvedOptions().timeZone);
  if (timezone !== undefined) throw new InputError("--timezone goes with --cron. An interval needs none.");
  return everySchedule(every);
}

/** The options from which `settingsFrom` gives these settings. */
export function optionsOf(settings: Settings): SettingsOptions {
  const { schedule, ignoreRobots, maxPages, pageTemplate, newOnly, ignore } = settings;
  return {
    ...("everyMs" in schedule
      ? { every: formatDuration(schedule.everyMs) }
      : { every: DEFAULTS.every, cron: schedule.cron, timezone: schedule.timeZone }),
    delay: formatDuration(settings.delayMs),
    ignoreRobots,
    ...accessOptionsOf(settings.access),
    ...renderOptionsOf(settings.render),
    maxPages,
    pageTemplate,
    newOnly,
    ignore,
    sitemap: settings.sitemap && true,
    match: distinct(settings.sitemap?.match),
    notify: settings.notify,
    when: settings.when,
    tag: settings.tags,
    keep: settings.keepMs === undefined ? undefined : formatDuration(settings.keepMs),
  };
}

/** The options of `edit`. False is a flag's `--no-` form. */
export type SettingChanges = { [Name in keyof SettingsOptions]?: SettingsOptions[Name] | false };

export function settingsAfter(settings: Settings, changes: SettingChanges): Settings {
  const old = optionsOf(settings);
  const outdated = {
    ...(changes.every !== undefined && { cron: undefined, timezone: undefined }),
    ...(changes.render === false && { maxLoads: undefined }),
  };
  const given = Object.entries(changes).map(([name, value]) => [name, value === false ? undefined : value]);
  return settingsFrom({ ...old, ...outdated, ...Object.fromEntries(given) });
}

export type Setting = string | number | boolean | string[] | undefined;

/** Settings under the names of their flags, which are also their keys in a watch file. */
export function settingsByFlag(settings: Settings): Record<string, Setting> {
  const options = optionsOf(settings);
  const entries = Object.entries({ ...options, every: options.cron ? undefined : options.every });
  return Object.fromEntries(
    entries.map(([name, value]) => [name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`), value]),
  );
}

/** The schedule, and the settings that are not as they would be by default. */
export function chosenSettings(settings: Settings): Record<string, Setting> {
  const usual = settingsByFlag(settingsFrom({ ...DEFAULTS, sitemap: !!settings.sitemap }));
  const isChosen = ([flag, value]: [string, Setting]): boolean =>
    value !== undefined && (flag === "every" || flag === "sitemap" || String(value) !== String(usual[flag]));
  return Object.fromEntries(Object.entries(settingsByFlag(settings)).filter(isChosen));
}
