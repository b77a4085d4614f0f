import type { Check } from "../../model/check.ts";
import type { Target } from "../../model/job.ts";
import type { Table } from "../../ports/storage.ts";
import { historyOf, targetAddress } from "../../store/addresses.ts";
import {
  partsOfCheck,
  partsOfObservation,
  rowIdOf,
  versionOfCheck,
  WITHDRAWN,
  type WithdrawnObservation,
} from "../../store/history-records.ts";
import { each, read } from "../../store/table.ts";

/** From a withdrawn observation to the correction that withdrew it, in versions of the target's record. */
interface Span {
  rowId: string;
  from: number;
  to: number;
}

/** Which rows' history corrections have rewritten. A target's records are read again only if it has moved since. */
export class WithdrawnRows {
  private readonly byTarget = new Map<string, { version: number | undefined; spans: Span[] }>();

  constructor(
    private readonly table: Table,
    private readonly watchId: string,
  ) {}

  /** The ids of the rows whose values at this check were withdrawn. */
  async at(check: Check): Promise<Set<string>> {
    const { targetId, version } = partsOfCheck(check.id);
    const spans = await this.spansOf(targetId);
    return new Set(spans.filter(({ from, to }) => from <= version && version <= to).map(({ rowId }) => rowId));
  }

  private async spansOf(targetId: string): Promise<Span[]> {
    const { table, watchId } = this;
    const record = await read<Target>(table, targetAddress({ watchId, id: targetId }));
    const known = this.byTarget.get(targetId);
    if (known && known.version === record?.version && !record?.data.withdrawing) return known.spans;
    const spans: Span[] = [];
    const range = { prefix: `${WITHDRAWN}${targetId}-` };
    for await (const { id, data } of each<WithdrawnObservation>(table, historyOf(watchId), range)) {
      const { ref, checkId } = partsOfObservation(id);
      spans.push({ rowId: rowIdOf(ref), from: versionOfCheck(checkId), to: data.withdrawnBy ?? 0 });
    }
    this.byTarget.set(targetId, { version: record?.version, spans });
    return spans;
  }
}
