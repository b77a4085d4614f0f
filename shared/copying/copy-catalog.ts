import { InputError } from "../errors.ts";
import type { Catalog } from "../model/catalog.ts";
import { withSecretsIn } from "../model/secrets.ts";
import type { World } from "../ports/world.ts";
import { senderOf } from "../products/alerts.ts";
import { scheduleReport } from "../products/job.ts";
import { type Reason, reason } from "../reasons.ts";
import { CATALOG, catalogAddress, readCatalog, VERDICT } from "../store/catalog.ts";
import { all, update } from "../store/table.ts";
import type { CopyOptions } from "./copy.ts";
import { otherWatchesAt, planChannels, writeChannels } from "./copy-channels.ts";

export interface CopiedCatalog {
  hasCatalog: boolean;
  answers: number;
  isPaused: boolean;
  notes: Reason[];
}

/**
 * Copies the catalogue and the owner's answers on links. Its copy sends nothing unless it is moved or resumed, and one
 * that is in use is not replaced. Undefined if there is nothing to copy.
 */
export async function copyCatalog(from: World, to: World, options: CopyOptions): Promise<CopiedCatalog | undefined> {
  const [ours, theirs] = [await readCatalog(from.table), await readCatalog(to.table)];
  if (ours && theirs && theirs.id !== ours.id && !options.force)
    throw new InputError("The destination has a catalogue of its own.", { remedy: { do: "force-copy" } });
  const records = await all(from.table, CATALOG);
  const answers = records.filter(({ id }) => id.startsWith(VERDICT));
  const atOf = (data: unknown): number => (data as { atMs?: number } | undefined)?.atMs ?? 0;
  for (const { partition, id, data } of answers)
    await update(to.table, { partition, id }, (old) => (atOf(old) < atOf(data) ? { data } : undefined));
  if (!ours)
    return answers.length ? { hasCatalog: false, answers: answers.length, isPaused: true, notes: [] } : undefined;
  if (theirs && !theirs.paused && !options.force && (ours.paused || !options.move)) {
    const notes = [
      reason("catalog-ahead", "The destination's catalogue is in use, and is left as it is.", { do: "force-copy" }),
    ];
    return { hasCatalog: true, answers: answers.length, isPaused: false, notes };
  }
  const starts = !!(options.move || options.resume) && !ours.paused;
  const listener = senderOf({ ...ours, notify: [...ours.notify, ...(ours.schedule?.channels ?? [])] });
  const channels = await planChannels(
    { from, to, secretsIn: options.secretsIn },
    listener,
    await otherWatchesAt(to, from),
  );
  await writeChannels(to, channels.toWrite);
  // What the rules have yet to send stays with the source, as every alert does.
  for (const { partition, id, data } of records.filter((one) => one.id === "products" || one.id === "fired"))
    await update(to.table, { partition, id }, () => ({
      data: id === "fired" ? { ...(data as object), unsent: [] } : data,
    }));
  const save = async (world: World, catalog: Catalog): Promise<void> => {
    await update<Catalog>(world.table, catalogAddress("settings"), () => ({ data: catalog }));
    await scheduleReport(world, catalog);
  };
  await save(to, { ...withSecretsIn(options.secretsIn, ours), paused: !starts });
  if (starts && options.move) await save(from, { ...ours, paused: true });
  return { hasCatalog: true, answers: answers.length, isPaused: !starts, notes: channels.notes };
}
