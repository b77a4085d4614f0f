// What unattended work has done, as plain fields for a log or a meter. They hold no secret.
import type { Attempt } from "../alerts/outbox/sender.ts";
import { hostOf } from "../model/address.ts";
import { type Check, hasRows } from "../model/check.ts";
import type { Watch } from "../model/watch.ts";
import { reasonText, type Wording } from "../reasons.ts";
import type { ExportOutcome } from "../scheduling/exports.ts";

export interface LogEvent {
  level: "INFO" | "WARN" | "ERROR";
  event: string;
  [field: string]: unknown;
}

/** Only the host of the address is given, since its query may hold a key. */
export function checkEvent(wording: Wording, watch: Watch, check: Check): LogEvent {
  const { id: checkId, targetId, url, status, reasons, rows, unsure, added, removed, changed } = check;
  return {
    ...{ level: hasRows(status) ? "INFO" : "WARN", event: "check" },
    ...{ watch: watch.name, watchId: watch.id, targetId, checkId, host: hostOf(url), status },
    ...(hasRows(status) && { rows, unsure, added, removed, changed }),
    ...(reasons[0] && { rule: reasons[0].rule, reason: reasonText(wording, ...reasons) }),
  };
}

const LEVEL_BY_RESULT = { sent: "INFO", skipped: "INFO", postponed: "WARN", failed: "ERROR" } as const;

export const alertEvent = ({ channel, message, result, reason }: Attempt): LogEvent => ({
  ...{ level: LEVEL_BY_RESULT[result], event: "alert" },
  ...{ channel, alertId: message.id, kind: message.event, watches: message.watches, result, reason },
});

export function exportEvent({ name, place, files, records, stale, error }: ExportOutcome): LogEvent {
  const named = { event: "scheduled-export", export: name, place };
  return error === null
    ? { level: stale.length ? "WARN" : "INFO", ...named, result: "written", files, records, stale }
    : { level: "ERROR", ...named, result: "failed", reason: error };
}
