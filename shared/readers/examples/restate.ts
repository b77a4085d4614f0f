import { pageOf } from "../../html/encode.ts";
import { maxBy, spread } from "../../lists.ts";
import type { RawPage, Restated } from "../../model/reader.ts";
import { fingerprint } from "../../rows/key.ts";
import { type Row, textOf } from "../../values/value.ts";
import { extractRows } from "./match/extract.ts";
import { isDetail, typesOf, type Wrapper } from "./wrapper/wrapper.ts";

interface Candidate {
  row: Row;
  pattern?: number;
}

const ENOUGH = 3;
/** As many addresses as are searched for a new watch's examples. */
const MOST = 10;

/** With no rows, there are only the examples that the wrapper was taught. */
export function restate(wrapper: Wrapper, rows: Row[], page: RawPage | undefined): Restated {
  const chosen = telling(isDetail(wrapper) ? rows.map((row) => ({ row })) : onFirstPage(wrapper, rows, page));
  const examples = (chosen.length ? chosen : (wrapper.examples as Row[])).map((row) =>
    Object.fromEntries(wrapper.fields.map(({ name }) => [name, textOf(row[name])])),
  );
  const kind = isDetail(wrapper) ? "detail" : "listing";
  return { teaching: { kind, types: typesOf(wrapper), examples }, chosen, isPartial: wrapper.notRows.length > 0 };
}

/** A new watch learns from the first page of a list, so rows of later pages would not be found. */
function onFirstPage(wrapper: Wrapper, standing: Row[], page: RawPage | undefined): Candidate[] {
  const byPrint = new Map(standing.map((row) => [fingerprint(row, wrapper.fields), row]));
  const { rows = [], matches = [] } = page ? extractRows(wrapper, pageOf(page)) : {};
  const found = matches.flatMap(({ pattern }, index) => {
    const row = byPrint.get(fingerprint(rows[index] as Row, wrapper.fields));
    return row ? { row, pattern: wrapper.patterns.indexOf(pattern) } : [];
  });
  return found.length ? found : standing.slice(0, MOST).map((row) => ({ row }));
}

/** A few rows spread over the list, and further ones until each pattern is shown, and each field filled and empty. */
function telling(candidates: Candidate[]): Row[] {
  const looksOf = ({ row, pattern }: Candidate): string[] => [
    `pattern ${pattern}`,
    ...Object.entries(row).map(([name, value]) => `${value ? "with" : "without"} ${name}`),
  ];
  const chosen = new Set(spread(candidates, ENOUGH));
  while (chosen.size < MOST) {
    const shown = new Set([...chosen].flatMap(looksOf));
    const gain = (one: Candidate): number => looksOf(one).filter((look) => !shown.has(look)).length;
    const best = maxBy(candidates, gain);
    if (!best || !gain(best)) break;
    chosen.add(best);
  }
  return candidates.filter((one) => chosen.has(one)).map(({ row }) => row);
}
