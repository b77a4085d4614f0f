import { randomUUID } from "node:crypto";
import { InputError } from "../errors.ts";
import type { Table } from "../ports/storage.ts";
import { ledgerAddress } from "../store/addresses.ts";
import { read, update } from "../store/table.ts";

/** What one store knows of the copies of a watch. */
export interface Ledger {
  format: typeof LEDGER_FORMAT;
  /** Tells this store's copy from the others. */
  id: string;
  name: string;
  /** By copy, the prints of states that it has had and that this one descends from. Those may be overwritten. */
  ancestors: Record<string, string[]>;
  /** Set by a migration: while the watch has this essence, its prints begin with this text, as they did before. */
  printStart?: { essence: string; text: string } | undefined;
  /** While the watch's record has this version, it is paused only because it is checked elsewhere. */
  standbyVersion?: number | undefined;
  /**
   * A copy that has not ended. `staging` has changed nothing that shows. `applying` has all that it needs in the
   * journal, and hides the watch. `leaving` has paused the watch here, and may not have started it there.
   */
  stage?: "staging" | "applying" | "leaving" | undefined;
  /** The name to free while applying. */
  oldName?: string | undefined;
}

const LEDGER_FORMAT = 1;
const UNFINISHED = "copies";
const MOST_PRINTS = 8;

function checked(ledger: Ledger | undefined): Ledger | undefined {
  if (!ledger || ledger.format <= LEDGER_FORMAT) return ledger;
  throw new InputError(`"${ledger.name}" was last copied by a newer wrapwatch. Upgrade this one to copy it.`);
}

export async function readLedger(table: Table, watchId: string): Promise<Ledger | undefined> {
  return checked((await read<Ledger>(table, ledgerAddress(watchId)))?.data);
}

/** Writes only if that changes something. */
export async function amendLedger(
  table: Table,
  { id, name }: { id: string; name: string },
  change: (ledger: Ledger) => Partial<Ledger>,
): Promise<Ledger> {
  let data: Ledger = { format: LEDGER_FORMAT, id: randomUUID(), name, ancestors: {} };
  const fresh = data;
  await update<Ledger>(table, ledgerAddress(id), (old) => {
    const base = checked(old) ?? fresh;
    data = { ...base, name, ...change(base) };
    if (JSON.stringify(data) === JSON.stringify(old)) return undefined;
    return { data, due: data.stage && { lane: UNFINISHED, atMs: 0 } };
  });
  return data;
}

export const descendsFrom = ({ ancestors }: Ledger, print: string): boolean =>
  Object.values(ancestors).some((prints) => prints.includes(print));

/** A copy that is passed on, as from a laptop to a disk, knows of copies that its own source does not. */
export function joinedAncestors(source: Ledger, destination: Ledger): Ledger["ancestors"] {
  const joined = { ...source.ancestors };
  for (const [id, prints] of Object.entries(destination.ancestors))
    joined[id] = [...new Set([...(joined[id] ?? []), ...prints.slice(-2)])].slice(-MOST_PRINTS);
  return joined;
}

export async function unfinishedCopies(table: Table): Promise<(Ledger & { watchId: string })[]> {
  const found: (Ledger & { watchId: string })[] = [];
  for (const address of await table.due(UNFINISHED, 0, Number.MAX_SAFE_INTEGER)) {
    const ledger = (await read<Ledger>(table, address))?.data;
    if (ledger?.stage) found.push({ ...ledger, watchId: address.partition.split("#")[1] as string });
  }
  return found;
}
