import { hostOf, type Target, targetAddress } from "../../model/records.ts";
import type { Fetched } from "../../ports/fetcher.ts";
import type { World } from "../../ports/world.ts";
import { moveTarget, read, type TargetRecord, updateWatch } from "../../store/table.ts";
import { idForAddress } from "./reconcile.ts";

/** The listed page that an unlisted one now leads to, as when a shop renames a product. */
export async function successorOf(
  { table }: World,
  target: Target,
  fetched: Fetched,
): Promise<TargetRecord | undefined> {
  if (!fetched.ok || !target.entry?.isUnlisted || hostOf(fetched.url) !== hostOf(target.url)) return undefined;
  const id = idForAddress(fetched.url);
  const other = id === target.id ? undefined : await read<Target>(table, targetAddress({ ...target, id }));
  return other?.data.entry?.isUnlisted ? undefined : other;
}

/** Gives a target the address of a successor that has not been read yet, so that the product keeps its rows and history. */
export async function takeOver(
  { table }: World,
  head: TargetRecord,
  successor: TargetRecord,
): Promise<TargetRecord | undefined> {
  if (!(await moveTarget(table, successor, successor.data))) return undefined;
  await table.delete([targetAddress(successor.data)]);
  await updateWatch(table, head.data.watchId, (watch) => ({ ...watch, targetCount: watch.targetCount - 1 }));
  const { url, entry } = successor.data;
  return moveTarget(table, head, { ...head.data, url, entry: { lastmod: entry?.lastmod } });
}
