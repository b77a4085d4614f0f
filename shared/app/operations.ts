// Status, copies and the sweep.

export { abandonCopies, alertsLeftAt, type Copied, type CopyOptions, copyWatches } from "../copying/copy.ts";
export { type CopiedCatalog, copyCatalog } from "../copying/copy-catalog.ts";
export { type CopiedExports, copyExports } from "../copying/copy-exports.ts";
export { type Swept, sweepAll } from "../retention/sweep.ts";
export { GRACE_MS, type Tally } from "../retention/sweep-watch.ts";
export { type StoreStatus, statusOf } from "./status.ts";
