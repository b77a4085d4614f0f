import type { TypedSettings } from "../../../../shared/app/settings.ts";
import type { WatchDetail } from "../../../server/api/watches.ts";

/** The form's fields, as they are typed. */
export interface Draft {
  name: string;
  tags: string;
  /** A duration, or `cron`. */
  every: string;
  cron: string;
  timezone: string;
  when: string;
  notify: string[];
  ignore: string[];
  newOnly: boolean;
  render: boolean;
  delay: string;
  maxPages: string;
  maxLoads: string;
  pageTemplate: string;
  currency: string;
  ignoreRobots: boolean;
  match: string;
  keep: string;
}

export function draftOf({ name, settings }: WatchDetail): Draft {
  const { every = "cron", cron = "", timezone = Intl.DateTimeFormat().resolvedOptions().timeZone } = settings;
  const { tag = [], when = [], notify = [], ignore = [], delay = "" } = settings;
  return {
    ...{ name, every, cron, timezone, notify, ignore, delay },
    tags: tag.join(", "),
    when: when.join("\n"),
    newOnly: !!settings.newOnly,
    render: !!settings.render,
    maxPages: String(settings.maxPages || ""),
    maxLoads: String(settings.maxLoads ?? ""),
    pageTemplate: settings.pageTemplate || "",
    currency: settings.currency || "",
    ignoreRobots: !!settings.ignoreRobots,
    match: (settings.match || []).join("\n"),
    keep: settings.keep || "",
  };
}

const parts = (text: string, between: RegExp): string[] => text.split(between).flatMap((part) => part.trim() || []);

function settingsOf(draft: Draft): TypedSettings {
  const { every, cron, timezone, notify, ignore, newOnly, render, delay } = draft;
  const match = parts(draft.match, /\n/);
  return {
    ...(every === "cron" ? { cron, timezone } : { every }),
    ...{ notify, ignore, newOnly, render, delay },
    tag: parts(draft.tags, /[,\s]/),
    when: parts(draft.when, /\n/),
    maxPages: draft.maxPages.trim() ? Number(draft.maxPages) : false,
    ...(render && draft.maxLoads.trim() && { maxLoads: Number(draft.maxLoads) }),
    pageTemplate: draft.pageTemplate.trim() || false,
    currency: draft.currency.trim() || false,
    ignoreRobots: draft.ignoreRobots,
    match: match.length > 0 && match,
    keep: draft.keep.trim() || false,
  };
}

/** Only what the form changed, so that what someone else has changed meanwhile stands. */
export function editOf(before: Draft, after: Draft): { name?: string; settings: TypedSettings } {
  const old: Record<string, unknown> = { ...settingsOf(before) };
  const changed = Object.entries(settingsOf(after)).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(old[name]),
  );
  return {
    name: after.name.trim() === before.name ? undefined : after.name.trim(),
    settings: Object.fromEntries(changed),
  };
}
