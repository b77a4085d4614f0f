import type { Page } from "../page/page.ts";
import { type Layout, layoutOf } from "../rows/key.ts";
import { type Pairing, pairRespelled } from "../rows/pair.ts";
import type { Row } from "../values/value.ts";
import { type Extraction, extractRows } from "../wrapper/extract.ts";
import type { Match } from "../wrapper/match-page.ts";
import { isDetail, type Wrapper } from "../wrapper/wrapper.ts";
import type { Memory } from "./memory.ts";

/** What the last healthy check left: the known instances, and what their page was like. */
export interface Known {
  rows: Row[];
  memory: Memory;
  /** They are of one page of several, and may have moved to another. */
  isPart?: boolean | undefined;
}

/** A row that was known and is extracted again. */
export interface Survivor {
  old: Row;
  row: Row;
  match: Match;
}

/** A page through a wrapper, set beside what is known. */
export interface View extends Extraction {
  page: Page;
  wrapper: Wrapper;
  layout: Layout;
  pairing: Pairing;
  /** The wrapper is not the one that read the known rows. */
  redesigned: boolean;
  survivors: Survivor[];
  /** Known rows that were not extracted. */
  missing: Row[];
}

/** A detail page is about one thing, whatever it calls it today. A list's rows are paired by their keys. */
export function pairingOf(wrapper: Wrapper, known: Row[], rows: Row[], layout: Layout, redesigned: boolean): Pairing {
  return isDetail(wrapper)
    ? rows.map((_, index) => (known[index] ? index : -1))
    : pairRespelled(known, rows, layout, redesigned);
}

export function viewOf(page: Page, wrapper: Wrapper, key: string[], known: Row[], redesigned = false): View {
  const extraction = extractRows(wrapper, page);
  const { rows, matches } = extraction;
  const layout = layoutOf(wrapper.fields, key);
  const pairing = pairingOf(wrapper, known, rows, layout, redesigned);
  const survivors = rows.flatMap((row, index) => {
    const old = known[pairing[index] as number];
    return old ? [{ old, row, match: matches[index] as Match }] : [];
  });
  const continued = new Set(pairing);
  return {
    ...extraction,
    page,
    wrapper,
    layout,
    pairing,
    redesigned,
    survivors,
    missing: known.filter((_, index) => !continued.has(index)),
  };
}
