import { MOST_CHANNELS } from "../../alerts/validate.ts";
import { checkedTag } from "../../model/settings.ts";
import type { Channels } from "./channels.ts";
import type { Draft } from "./draft.ts";
import type { Note } from "./fields.ts";
import { nameFrom } from "./names.ts";
import type { FoundSecrets } from "./secrets.ts";

/** What the jobs of one import share. */
export interface Import {
  secrets: FoundSecrets;
  channels: Channels;
  /** For what belongs to no one job. */
  note: Note;
}

/** Above the largest installations that their owners report, and within what a watch file may hold. */
export const MOST_JOBS = 30_000;

export function carryTags(draft: Draft, titles: string[]): void {
  const tags = titles.map(nameFrom);
  if (tags.includes("")) draft.note("tags", "A tag without a letter or a digit is left out.");
  draft.settings.tag = [...new Set(tags.filter(Boolean).map(checkedTag))];
}

export function carryChannels(draft: Draft, key: string, names: string[]): void {
  const distinct = [...new Set(names)];
  if (distinct.length > MOST_CHANNELS) draft.note(key, `A watch tells only its first ${MOST_CHANNELS} channels.`);
  draft.settings.notify = distinct.slice(0, MOST_CHANNELS);
}

/** Neither tool scrolls or presses "load more" unless it is told to. */
export function carryRendering(draft: Draft): void {
  Object.assign(draft.settings, { render: true, maxLoads: 0 });
}
