import { worded } from "../../../shared/app/alerts.ts";
import { type Change, type Check, type Field, isoOf, type Watch, type World } from "../../../shared/app/basics.ts";
import {
  type ChangeFilter,
  changePage,
  columnsOf,
  partsOfChange,
  recentChecks,
  titleOfChange,
} from "../../../shared/app/history.ts";
import { CONSOLE } from "../http/wording.ts";
import { type ToldMoves, toldMoves } from "./moves.ts";
import { rolesOf } from "./roles.ts";

export interface Paging {
  limit: number;
  /** From the page before. */
  cursor?: string | undefined;
}

export interface ToldChange extends ToldMoves, Pick<Change, "id" | "at" | "kind" | "key" | "url" | "before" | "after"> {
  watch: string;
  ref: string;
  title: string;
  /** The field that its watch's charts show. */
  figure: string | null;
  /** Its row is a block of a running text. */
  isProse: boolean;
}

export type ToldCheck = { at: string; reason: string | null } & Pick<
  Check,
  "id" | "url" | "status" | "wrapperVersion" | "rows" | "added" | "removed" | "changed"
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
  for (const { watch } of page.changes) if (!fields.has(watch)) fields.set(watch, await columnsOf(world, watch));
  return { ...page, changes: page.changes.map(({ watch, change }) => told(change, watch, fields.get(watch) ?? [])) };
}

function told(change: Change, watch: Watch, fields: Field[]): ToldChange {
  const { id, at, kind, key, url, before, after } = change;
  const [ref, title] = [partsOfChange(id)?.ref ?? "", titleOfChange(change, fields) || key];
  const [{ figure }, moves] = [rolesOf(watch, fields), toldMoves(before, after, fields)];
  return {
    id,
    at,
    kind,
    key,
    url,
    before,
    after,
    watch: watch.name,
    ref,
    title,
    figure,
    isProse: !!fields[0]?.prose,
    ...moves,
  };
}

/** The checks that found a change, failed or recovered, newest first. */
export async function checkFeed(world: World, watch: Watch, { limit, cursor }: Paging): Promise<CheckFeed> {
  const items = await recentChecks(world, watch, limit + 1, cursor);
  const checks = items.slice(0, limit).map((data) => {
    const { id, atMs, url, status, reason, wrapperVersion, rows, added, removed, changed } = worded(CONSOLE, data);
    return { id, at: isoOf(atMs), url, status, reason, wrapperVersion, rows, added, removed, changed };
  });
  return { checks, cursor: items.length > limit ? (checks.at(-1)?.id ?? null) : null };
}
