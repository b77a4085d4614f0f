import { STORE_FORMAT, type Target, type Watch } from "../../model/records.ts";
import type { World } from "../../ports/world.ts";
import { WatchArchive } from "../../store/archive.ts";
import { moveTarget, type TargetRecord } from "../../store/table.ts";
import { HOUR_MS } from "../../time.ts";
import type { ListProgress } from "./pass.ts";

interface Cursor {
  format: typeof STORE_FORMAT;
  /** A pass holds only for the terms that it was begun on. */
  terms: string;
  atMs: number;
  pass: ListProgress;
}

/** After a longer rest, such as a laptop's night, the pages already read are no longer the list. */
const LONGEST_REST_MS = HOUR_MS;

const termsOf = (watch: Watch, { url, last }: Target): string =>
  JSON.stringify([url, last?.id, watch.wrapperVersion, watch.key, watch.maxPages, watch.pageTemplate, watch.render]);

/** Saves a listing that is half read. Its target stays due, and nothing is committed. */
export async function saveCursor(
  world: World,
  watch: Watch,
  head: TargetRecord,
  pass: ListProgress,
): Promise<TargetRecord | undefined> {
  const saved: Cursor = { format: STORE_FORMAT, terms: termsOf(watch, head.data), atMs: world.clock.nowMs(), pass };
  const cursor = await new WatchArchive(world.archive, watch.id).putJson("cursors", saved);
  return moveTarget(world.table, head, { ...head.data, cursor, attempts: undefined });
}

export async function loadCursor(world: World, watch: Watch, target: Target): Promise<ListProgress | undefined> {
  if (!target.cursor) return undefined;
  const saved = await new WatchArchive(world.archive, watch.id).json<Cursor>("cursors", target.cursor);
  const holds = saved.terms === termsOf(watch, target) && world.clock.nowMs() - saved.atMs < LONGEST_REST_MS;
  return holds ? saved.pass : undefined;
}
