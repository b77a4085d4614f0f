import { movesOf, titleOfChange } from "../../../shared/alerts/messages/moves.ts";
import { type ChangeFilter, changePage, partsOfChange } from "../../../shared/history/changes.ts";
import type { Move } from "../../../shared/model/message.ts";
import { type Change, type Check, checksOf, type Watch } from "../../../shared/model/records.ts";
import type { World } from "../../../shared/ports/world.ts";
import { wrapperOf } from "../../../shared/store/archive.ts";
import { all } from "../../../shared/store/table.ts";
import { isoOf } from "../../../shared/time.ts";
import type { Field } from "../../../shared/values/value.ts";
import { rolesOf } from "./roles.ts";

export interface Paging {
  limit: number;
  /** From the page before. */
  cursor?: string | undefined;
}

export interface ToldChange extends Pick<Change, "id" | "at" | "kind" | "key" | "url" | "before" | "after"> {
  watch: string;
  ref: string;
  title: string;
  /** The field that its watch's charts show. */
  figure: string | null;
  moves: Move[];
}

export type ToldCheck = { at: string } & Pick<
  Check,
  "id" | "url" | "status" | "reason" | "wrapperVersion" | "rows" | "added" | "removed" | "changed"
>;

export interface ChangeFeed {
  changes: ToldChange[];
  cursor: string | null;
}

export interface CheckFeed {
  checks: ToldCheck[];
  cursor: string | null;
}

/** Newest first. */
export async function changeFeed(
  world: World,
  watches: Watch[],
  filter: ChangeFilter,
  paging: Paging,
): Promise<ChangeFeed> {
  const page = await changePage(world, watches, filter, paging);
  const fields = new Map<Watch, Field[]>();
  for (const { watch } of page.changes)
    if (!fields.has(watch)) fields.set(watch, (await wrapperOf(world, watch)).fields);
  return { ...page, changes: page.changes.map(({ watch, change }) => told(change, watch, fields.get(watch) ?? [])) };
}

function told(change: Change, watch: Watch, fields: Field[]): ToldChange {
  const { id, at, kind, key, url, before, after } = change;
  const [ref, title] = [partsOfChange(id)?.ref ?? "", titleOfChange(change, fields) || key];
  const [{ figure }, moves] = [rolesOf(watch, fields), movesOf(change, fields)];
  return { id, at, kind, key, url, before, after, watch: watch.name, ref, title, figure, moves };
}

/** The checks that found a change, failed or recovered, newest first. */
export async function checkFeed({ table }: World, watch: Watch, { limit, cursor }: Paging): Promise<CheckFeed> {
  const items = await all<Check>(table, checksOf(watch.id), { descending: true, after: cursor, limit: limit + 1 });
  const checks = items.slice(0, limit).map(({ data }) => {
    const { id, atMs, url, status, reason, wrapperVersion, rows, added, removed, changed } = data;
    return { id, at: isoOf(atMs), url, status, reason, wrapperVersion, rows, added, removed, changed };
  });
  return { checks, cursor: items.length > limit ? (checks.at(-1)?.id ?? null) : null };
}
