// Status, copies and the sweep.

export { abandonCopies, alertsLeftAt, type Copied, copyWatches } from "../copying/copy.ts";
export { type Swept, sweep } from "../retention/sweep.ts";
export { GRACE_MS, type Tally } from "../retention/sweep-watch.ts";
export { type StoreStatus, statusOf } from "./status.ts";
