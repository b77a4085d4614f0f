import { InputError } from "../errors.ts";
import { ABSENT, type Address, type Condition, type Item, type Table } from "../ports/storage.ts";
import { nameAddress, PARTS } from "../store/addresses.ts";
import { each } from "../store/table.ts";
import { clear, idIfNamed } from "../store/watches.ts";
import { amendLedger, type Ledger } from "./ledger.ts";

/** A record to write, or the address of one to delete. */
export type JournalEntry = Item | Address;

const BATCH = 500;
const ANY_VERSION: Condition = { versionBelow: Number.MAX_SAFE_INTEGER };

/** Takes steps a batch at a time. */
export class Writer {
  private readonly steps: JournalEntry[] = [];

  constructor(private readonly table: Table) {}

  async take(step: JournalEntry): Promise<void> {
    if (this.steps.push(step) === BATCH) await this.flush();
  }

  async flush(): Promise<void> {
    const steps = this.steps.splice(0);
    const writes = steps.flatMap((item) => ("version" in item ? [{ item, condition: ANY_VERSION }] : []));
    if (writes.length) await this.table.putEach(writes);
    if (writes.length < steps.length) await this.table.delete(steps.filter((step) => !("version" in step)));
  }
}

/** Steps that are put off, so that a copy which is there already stays whole until the next has all arrived. */
export class Journal {
  length = 0;

  constructor(
    private readonly writer: Writer,
    private readonly watchId: string,
  ) {}

  take(step: JournalEntry): Promise<void> {
    const { partition } = PARTS.journal(this.watchId);
    return this.writer.take({ partition, id: String(this.length++).padStart(12, "0"), version: 1, data: step });
  }
}

/** Takes the journal's steps while the watch has no name. It needs no source, and is safe to repeat. */
export async function applyJournal(
  table: Table,
  id: string,
  { name, oldName }: Ledger,
  tick: () => Promise<void>,
): Promise<void> {
  const isOurs = async (one: string): Promise<boolean> => (await idIfNamed(table, one)) === id;
  if (oldName && (await isOurs(oldName))) await table.delete([nameAddress(oldName)]);
  const writer = new Writer(table);
  for await (const { data } of each<JournalEntry>(table, PARTS.journal(id).partition)) {
    await tick();
    await writer.take(data);
  }
  await writer.flush();
  await table.put({ ...nameAddress(name), version: 1, data: id }, ABSENT);
  if (!(await isOurs(name)))
    throw new InputError(`Another watch has taken the name "${name}" meanwhile. Rename that one, and copy again.`);
  await amendLedger(table, { id, name }, () => ({ stage: undefined, oldName: undefined }));
  await clear(table, PARTS.journal(id));
}
