import type { ScheduledExport } from "../model/export.ts";
import { isInS3 } from "../ports/destination.ts";
import type { World } from "../ports/world.ts";
import { type Reason, reason } from "../reasons.ts";
import { EXPORTED, exportRecords, readExport, saveExport } from "../store/exports.ts";
import { each, update } from "../store/table.ts";
import type { CopyOptions } from "./copy.ts";

export interface CopiedExports {
  copied: number;
  /** Of those, the ones that now run at the destination. */
  started: number;
  notes: Reason[];
}

/** Copies the scheduled exports. A copy stands by unless it is moved or resumed, and one that runs is not replaced. */
export async function copyExports(from: World, to: World, options: CopyOptions): Promise<CopiedExports> {
  const result: CopiedExports = { copied: 0, started: 0, notes: [] };
  for (const { data: ours } of await exportRecords(from.table)) {
    const { name, choices } = ours;
    const isMoving = !!options.move && ours.state === "active";
    if ((await readExport(to.table, name))?.state === "active" && !options.force && !isMoving) {
      const kept = `The destination's export "${name}" is in use, and is left as it is.`;
      result.notes.push(reason("export-ahead", kept, { do: "force-copy" }));
      continue;
    }
    const isWanted = !!(options.move || options.resume) && ours.state !== "paused";
    const starts = isWanted && (!to.isAway || isInS3(choices.out));
    if (isWanted && !starts)
      result.notes.push(reason("export-paused", `The export "${name}" is paused there, since a stack has no folders.`));
    const state = starts ? "active" : ours.state === "paused" ? "paused" : "standby";
    await saveExport(to, name, (): ScheduledExport => ({ ...ours, state, failing: undefined, begun: undefined }));
    if (isMoving) await saveExport(from, name, (old) => old && { ...old, state: "standby" });
    result.copied++;
    result.started += Number(starts);
  }
  if (result.copied) await copyStamps(from, to);
  return result;
}

/** Without them, a copy would take its original's files for someone else's, and not replace them. */
async function copyStamps(from: World, to: World): Promise<void> {
  for await (const { partition, id, data } of each<string>(from.table, EXPORTED))
    await update<string>(to.table, { partition, id }, (old) => (old === data ? undefined : { data }));
}
