// The archive's files in a watch's present columns.

import { byNamesNow, type Columns, inColumns, nameNow, namesNow } from "../model/columns.ts";
import type { StoredWrapper } from "../model/reader.ts";
import type { Snapshot } from "../model/snapshot.ts";
import type { Watch } from "../model/watch.ts";
import { reshaped, traitsOf, type WithPatterns } from "../readers/traits.ts";

export type Reshaped = Partial<Pick<Watch, "columns" | "reader">> & { settings?: Partial<Watch["settings"]> };

export function wrapperInColumns(wrapper: StoredWrapper, columns: Columns | undefined): StoredWrapper {
  if (!columns) return wrapper;
  const names = wrapper.fields.map(({ name }) => name);
  const dropped = names.filter((name) => !namesNow(columns, [name]).length);
  return reshaped(
    wrapper as WithPatterns,
    Object.fromEntries(names.map((name) => [name, nameNow(columns, name)])),
    dropped,
  );
}

/** As far as what rules remember names fields. It goes by rule, then by row. */
type Marks = Record<string, Record<string, { held?: Parameters<typeof inColumns>[1] | undefined }>>;
type Judged = Snapshot & { alerting?: { marks: Marks } | undefined };

export function snapshotInColumns(snapshot: Judged, { columns, reader, settings }: Reshaped): Judged {
  if (!columns || !reader) return snapshot;
  const member = traitsOf({ reader }).memoryByField ?? "";
  const memoryNow = (memory: unknown): unknown => {
    const byField = (memory as Record<string, Record<string, unknown>> | null)?.[member];
    return byField ? { ...(memory as object), [member]: byNamesNow(columns, byField) } : memory;
  };
  const { rows, memory, pages, quiet, alerting } = snapshot;
  return {
    ...snapshot,
    rows: rows.map((one) => inColumns({ columns }, one)),
    memory: memoryNow(memory),
    pages: pages?.map((page) => ({ ...page, memory: memoryNow(page.memory) })),
    quiet: quiet && namesNow(columns, quiet),
    alerting: alerting && { ...alerting, marks: marksNow(alerting.marks, columns, settings?.when ?? []) },
  };
}

function marksNow(marks: Marks, columns: Columns, rules: string[]): Marks {
  const ofRule = (byRow: Marks[string]): Marks[string] =>
    Object.fromEntries(
      Object.entries(byRow).map(([id, mark]) => [
        id,
        { ...mark, held: mark.held && inColumns({ columns }, mark.held) },
      ]),
    );
  return Object.fromEntries(
    Object.entries(marks).map(([rule, byRow]) => [
      rules.includes(rule) ? rule : nameNow({ renamed: columns.rules }, rule),
      ofRule(byRow),
    ]),
  );
}
