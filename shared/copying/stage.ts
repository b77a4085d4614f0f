import { createHash, type Hash } from "node:crypto";
import type { Target } from "../model/job.ts";
import { type SecretSource, withSecretsIn } from "../model/secrets.ts";
import { essenceOf, type Watch } from "../model/watch.ts";
import type { Item } from "../ports/storage.ts";
import type { World } from "../ports/world.ts";
import { healthAddress, PARTS, type Part } from "../store/addresses.ts";
import { each, read } from "../store/table.ts";
import { clear } from "../store/watches.ts";
import { paired } from "../streams.ts";
import type { Checkpoint } from "./checkpoint.ts";
import { Journal, Writer } from "./journal.ts";
import type { Ledger } from "./ledger.ts";
import { PART_READERS, SourceAt } from "./records-at.ts";

export interface CopyJob {
  from: World;
  to: World;
  /** Where the copy's references to secrets are to point. Without it they stay as they are. */
  secretsIn?: SecretSource | undefined;
  withoutCookies?: boolean | undefined;
  /** Called for each piece of work. */
  tick(): Promise<void>;
}

export interface Staged {
  /** How many records differ. */
  records: number;
  hasCookies: boolean;
  /** Of the watch's record at the destination, once the journal is applied. */
  watchVersion: number | undefined;
  /** Equal prints mean equal settings, addresses, checks and changes. A check that finds nothing new changes none. */
  ourPrint: string;
  theirPrint: string | undefined;
}

/** The rest of a watch follows from these. */
const PRINTED: Partial<Record<Part, (item: Item) => string>> = {
  targets: ({ id, data }) => `${id} ${(data as Target).url}`,
  checks: ({ id }) => id,
  changes: ({ id, version }) => `${id} ${version}`,
};

function printFrom(watch: Watch, { printStart }: Ledger): Hash {
  const essence = essenceOf(watch);
  return createHash("sha256").update(printStart?.essence === essence ? printStart.text : essence);
}
const contentOf = (item: Item | undefined): string => JSON.stringify([item?.version, item?.due, item?.data]);

/** Brings over the records that differ, where nobody sees them: in place for a new watch, else in the journal. */
export async function stage(
  job: CopyJob,
  checkpoint: Checkpoint,
  theirs: Item<Watch> | undefined,
  [ourLedger, theirLedger]: [Ledger, Ledger],
): Promise<Staged> {
  const { from, to, tick } = job;
  const { id } = checkpoint.watch.data;
  await clear(to.table, PARTS.journal(id));
  const writer = new Writer(to.table);
  const journal = new Journal(writer, id);
  const [ourPrint, theirPrint] = [
    printFrom(checkpoint.watch.data, ourLedger),
    theirs && printFrom(theirs.data, theirLedger),
  ];
  const source = new SourceAt(from, checkpoint);
  let [records, hasCookies] = [0, false];
  for (const [part, reader] of Object.entries(PART_READERS) as [Part, (typeof PART_READERS)[Part]][]) {
    if (typeof reader === "string" || (part === "cookies" && job.withoutCookies)) continue;
    const { partition } = PARTS[part](id);
    const lineOf = PRINTED[part];
    for await (const [ours, old] of paired(reader(source), each(to.table, partition), (item) => item.id)) {
      await tick();
      if (ours && lineOf) ourPrint.update(`${part} ${lineOf(ours)}\n`);
      if (old && lineOf) theirPrint?.update(`${part} ${lineOf(old)}\n`);
      // The destination's own alerts may be waiting.
      if (contentOf(ours) === contentOf(old) || (part === "alerts" && old)) continue;
      await (theirs ? journal : writer).take(ours ?? { partition, id: (old as Item).id });
      records++;
      hasCookies ||= part === "cookies" && !!ours;
    }
  }
  const last = await ownRecords(job, checkpoint, theirs);
  for (const step of last) await journal.take(step);
  await writer.flush();
  const short = (hash: Hash): string => hash.digest("hex").slice(0, 24);
  records += last.length;
  const watchVersion = (last.find((item) => item.id === checkpoint.watch.id) ?? theirs)?.version;
  return { records, hasCookies, watchVersion, ourPrint: short(ourPrint), theirPrint: theirPrint && short(theirPrint) };
}

async function ownRecords(
  { to, secretsIn }: CopyJob,
  checkpoint: Checkpoint,
  theirs: Item<Watch> | undefined,
): Promise<Item[]> {
  const { id } = checkpoint.watch.data;
  const settings = withSecretsIn(secretsIn, checkpoint.watch.data.settings);
  const data: Watch = {
    ...checkpoint.watch.data,
    settings,
    paused: true,
    repairingUntilMs: undefined,
    repairingProcess: undefined,
  };
  const old = await read<{ notices: number }>(to.table, healthAddress(id));
  // Notices are numbered, and one whose number this store has used would never be sent.
  const notices = Math.max(checkpoint.health?.data.notices ?? 0, old?.data.notices ?? 0);
  const told = checkpoint.health ?? old;
  const health = told && { ...healthAddress(id), data: { ...told.data, notices, unsent: [] } };
  return [...replacing(old, health), ...replacing(theirs, { ...checkpoint.watch, data })];
}

function replacing(old: Item | undefined, next: Omit<Item, "version"> | undefined): Item[] {
  if (!next || JSON.stringify(old?.data) === JSON.stringify(next.data)) return [];
  return [{ ...next, version: (old?.version ?? 0) + 1 }];
}
