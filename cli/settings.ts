import { InputError } from "../shared/errors.ts";
import type { Settings } from "../shared/pipeline/records.ts";
import { cronSchedule, everySchedule, type Schedule } from "../shared/pipeline/schedule.ts";
import { DEFAULT_MAX_PAGES, MOST_PAGES } from "../shared/pipeline/settings.ts";
import { type AccessOptions, accessFrom } from "./access.ts";
import { delayMsOf } from "./fetching.ts";
import type { FetchOptions } from "./options.ts";
import { type RenderOptions, renderingFrom } from "./rendering.ts";

export interface SettingsOptions extends FetchOptions, AccessOptions, RenderOptions {
  every: string;
  cron?: string | undefined;
  timezone?: string | undefined;
  maxPages?: number | undefined;
  pageTemplate?: string | undefined;
  newOnly?: boolean | undefined;
  ignore?: string[] | undefined;
}

export function settingsFrom(options: SettingsOptions): Settings {
  const { maxPages = DEFAULT_MAX_PAGES, pageTemplate } = options;
  if (maxPages > MOST_PAGES)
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
  };
}

function scheduleOf({ every, cron, timezone }: SettingsOptions): Schedule {
  if (cron !== undefined) return cronSchedule(cron, timezone ?? Intl.DateTimeFormat().resolvedOptions().timeZone);
  if (timezone !== undefined) throw new InputError("--timezone goes with --cron. An interval needs none.");
  return everySchedule(every);
}
