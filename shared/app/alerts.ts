// What became of a watch's checks and alerts.

export { heldNews } from "../alerts/outbox/batches.ts";
export { deliverPending } from "../alerts/outbox/deliver.ts";
export {
  type Dismissed,
  dismissFailed,
  type FailedDelivery,
  failedDeliveries,
  type Outage,
  outages,
  resendFailed,
  restoreFailed,
  takeFailed,
} from "../alerts/outbox/failures.ts";
export { type Digest, labelOf, listenersOf, type NamedChannel } from "../alerts/outbox/named-channels.ts";
export type { Attempt } from "../alerts/outbox/sender.ts";
export { explainCheck, type Summary, type Worded, worded } from "../alerts/summary.ts";
