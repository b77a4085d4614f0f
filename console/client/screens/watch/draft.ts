import type { TypedSettings } from "../../../../shared/app/settings.ts";
import type { WatchDetail, WatchEdit, WatchSetup } from "../../../server/api/watches.ts";
import { type AccessDraft, accessDraftOf, accessSettingsOf, countOf, linesOf } from "../../settings/access-draft.ts";

/** The form's fields, as they are typed. */
export interface Draft extends AccessDraft {
  name: string;
  urls: string;
  key: string[];
  /** New names by present ones. */
  renamed: Record<string, string>;
  dropped: string[];
  tags: string;
  /** A duration, or `cron`. */
  every: string;
  cron: string;
  timezone: string;
  when: string;
  notify: string[];
  ignore: string[];
  newOnly: boolean;
  delay: string;
  maxPages: string;
  maxLoads: string;
  pageTemplate: string;
  match: string;
  source: string;
  keep: string;
}

export type Bind = <Name extends keyof Draft>(name: Name) => { value: Draft[Name]; onChange(value: Draft[Name]): void };

export interface FormProps {
  bind: Bind;
  watch: WatchDetail;
  setup: WatchSetup;
}

export function draftOf({ name, key, settings, source }: WatchDetail, { urls, restorable }: WatchSetup): Draft {
  const { every = "cron", cron = "", timezone = Intl.DateTimeFormat().resolvedOptions().timeZone } = settings;
  const { tag = [], when = [], notify = [], ignore = [], delay = "" } = settings;
  return {
    ...accessDraftOf(settings),
    ...{ urls: urls.join("\n"), key, renamed: {}, dropped: restorable },
    ...{ name, every, cron, timezone, notify, ignore, delay },
    tags: tag.join(", "),
    when: when.join("\n"),
    newOnly: !!settings.newOnly,
    maxPages: String(settings.maxPages || ""),
    maxLoads: String(settings.maxLoads ?? ""),
    pageTemplate: settings.pageTemplate || "",
    match: (settings.match || []).join("\n"),
    source: settings.source ?? (source?.kind === "catalogue" ? "catalogue" : "pages"),
    keep: settings.keep || "",
  };
}

const parts = (text: string, between: RegExp): string[] => text.split(between).flatMap((part) => part.trim() || []);

function settingsOf(draft: Draft): TypedSettings {
  const { every, cron, timezone, notify, ignore, newOnly, render, delay } = draft;
  const match = parts(draft.match, /\n/);
  return {
    ...(every === "cron" ? { cron, timezone } : { every }),
    ...accessSettingsOf(draft),
    ...{ notify, ignore, newOnly, delay },
    tag: parts(draft.tags, /[,\s]/),
    when: parts(draft.when, /\n/),
    maxPages: countOf(draft.maxPages),
    ...(render && draft.maxLoads.trim() && { maxLoads: Number(draft.maxLoads) }),
    pageTemplate: draft.pageTemplate.trim() || false,
    match: match.length > 0 && match,
    source: draft.source,
    keep: draft.keep.trim() || false,
  };
}

const without = (items: string[], others: string[]): string[] | undefined => {
  const known = new Set(others);
  const rest = items.filter((item) => !known.has(item));
  return rest.length ? rest : undefined;
};

export function addressEditOf(before: string, after: string): Pick<WatchEdit, "addUrls" | "dropUrls"> {
  const [old, now] = [linesOf(before), linesOf(after)];
  return { addUrls: without(now, old), dropUrls: without(old, now) };
}

/** Only what the form changed, so that what someone else has changed meanwhile stands. */
export function editOf(before: Draft, after: Draft): WatchEdit {
  const old: Record<string, unknown> = { ...settingsOf(before) };
  const changed = Object.entries(settingsOf(after)).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(old[name]),
  );
  const renamed = Object.entries(after.renamed).filter(([name]) => !after.dropped.includes(name));
  return {
    name: after.name.trim() === before.name ? undefined : after.name.trim(),
    settings: Object.fromEntries(changed),
    ...addressEditOf(before.urls, after.urls),
    key: after.key.join() === before.key.join() ? undefined : after.key,
    rename: Object.fromEntries(renamed.map(([from, to]) => [from, to.trim()])),
    drop: without(after.dropped, before.dropped),
    restore: without(before.dropped, after.dropped),
  };
}

/** What takes an edit back, which led from one draft to the other. */
export function undoOf({ rename = {}, drop, restore }: WatchEdit, before: Draft, after: Draft): WatchEdit {
  const back = Object.fromEntries(Object.entries(rename).map(([from, to]) => [to, from]));
  return { ...editOf(after, before), rename: back, drop: restore, restore: drop, keepsAccess: true };
}
