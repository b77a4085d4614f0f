import type { Target } from "../model/job.ts";
import type { Address, Range } from "../ports/storage.ts";
import { foldedName } from "../text.ts";

// The table's partitions. ID is a watch's.
//
// names                       A watch's id by its name
// watch#ID                    The watch with its wrapper versions; its open incidents; the ledger of its copies
// targets#ID, finder#ID       Each target's last check and its state; the same for a shop's finder
// rows#ID, changes#ID         Rows, with tombstones for removed ones; changes
// checks#ID, history#ID       The checks that found a change, failed or recovered; the same by row
// alerts#ID, failures         The outbox, in which a sent alert is marked; the messages that were given up
// cookies#ID, journal#ID      A cookie jar for each origin; a copy that is being applied
// host#NAME                   The lease, the pace, the back-off and robots.txt. With a slash, other leased work
// accounts                    For each login: its sign-ins, a refusal, and the session that its watches share
// channels, outlets, digests  Named channels, the state of each one's delivery, and its digest's
// catalog, alerts#catalog     Its settings, products, rates, due work, rules' memory and answers on links; its outbox
// exports, alerts#exports     Scheduled exports; their outbox
// scheduler, sweep, exported  The last tick and the health probe; the sweep's progress; the files that exports wrote
//
// The archive has pages/, snapshots/ (a check's rows), wrappers/ and cursors/ (what is put aside half read), each with
// a folder for a watch. A sweep deletes by way of aside/. On AWS, a record too large for the table goes to overflow/.

export const NAMES = "names";
export const FAILURES = "failures";
export const targetsOf = (watchId: string): string => `targets#${watchId}`;
export const rowsOf = (watchId: string): string => `rows#${watchId}`;
export const changesOf = (watchId: string): string => `changes#${watchId}`;
export const checksOf = (watchId: string): string => `checks#${watchId}`;
/** It indexes a watch's past three ways: `n-REF`, `o-REF-CHECK` and `t-TARGET-CHECK`. `w-` has what was withdrawn. */
export const historyOf = (watchId: string): string => `history#${watchId}`;
export const alertsOf = (watchId: string): string => `alerts#${watchId}`;
export const jarsOf = (watchId: string): string => `cookies#${watchId}`;

export const watchAddress = (watchId: string): Address => ({ partition: `watch#${watchId}`, id: "watch" });
export const healthAddress = (watchId: string): Address => ({ ...watchAddress(watchId), id: "health" });
export const ledgerAddress = (watchId: string): Address => ({ ...watchAddress(watchId), id: "copy" });
export const finderAddress = (watchId: string): Address => ({ partition: `finder#${watchId}`, id: "finder" });
export const targetAddress = ({ watchId, id }: Pick<Target, "watchId" | "id">): Address => ({
  partition: targetsOf(watchId),
  id,
});

export const nameAddress = (name: string): Address => ({
  partition: NAMES,
  id: encodeURIComponent(foldedName(name)),
});

/** Of a record in one of a watch's partitions. */
export const watchIdOf = ({ partition }: Address): string => partition.split("#")[1] as string;

export const isJobAddress = ({ partition }: Address): boolean => /^(targets|finder)#/.test(partition);

/** The lane of the due index that holds a host's work. */
export const laneOf = (host: string): string => `work#${host}`;

export interface PartPlace {
  partition: string;
  range?: Range;
}

/**
 * Every place in the table that holds a watch's records, in the order in which they are discarded. `copy` does not
 * compile without a rule for each, and a test fails for a partition that is in neither this list nor the store's own.
 */
export const PARTS = {
  finder: (id) => ({ partition: finderAddress(id).partition }),
  targets: (id) => ({ partition: targetsOf(id) }),
  watch: (id) => ({ partition: watchAddress(id).partition }),
  cookies: (id) => ({ partition: jarsOf(id) }),
  rows: (id) => ({ partition: rowsOf(id) }),
  changes: (id) => ({ partition: changesOf(id) }),
  checks: (id) => ({ partition: checksOf(id) }),
  history: (id) => ({ partition: historyOf(id) }),
  alerts: (id) => ({ partition: alertsOf(id) }),
  failures: (id) => ({ partition: FAILURES, range: { prefix: `${id}-` } }),
  journal: (id) => ({ partition: `journal#${id}` }),
} satisfies Record<string, (watchId: string) => PartPlace>;

export type Part = keyof typeof PARTS;
