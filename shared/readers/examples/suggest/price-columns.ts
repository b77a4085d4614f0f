import type { Resolved } from "../../../prices/resolve.ts";
import type { PageRecord } from "../contexts/spots.ts";
import { overlaps, pricesAt } from "../match/prices.ts";
import type { Cell, Column } from "./columns.ts";

export interface PriceColumns {
  price: Column;
  former: Column;
  /** Whether a cell holds an amount that the resolver has accounted for, or a piece of one. */
  isAmount(cell: Cell): boolean;
}

/**
 * One column of prices and one of former prices, however the records lay them out. `ranked` are the columns of amounts,
 * the likeliest price first.
 */
export function priceColumnsOf(records: PageRecord[], ranked: Column[]): PriceColumns {
  const cellsIn = (record: PageRecord): Cell[] => ranked.flatMap(({ cells }) => cells.get(record) ?? []);
  const priced = records.filter((record) => cellsIn(record).length);
  const reads = priced.length
    ? pricesAt(priced.map((record) => ({ record, anchor: cellsIn(record)[0], taken: [] })))
    : [];
  const [price, former] = [new Map<PageRecord, Cell>(), new Map<PageRecord, Cell>()];
  const amounts = new Map<PageRecord, Resolved[]>();
  for (const [at, record] of priced.entries()) {
    const [read, cells] = [reads[at], cellsIn(record)];
    const cellOf = (amount: Resolved | undefined): Cell | undefined =>
      amount &&
      cells.find((cell) =>
        read?.amounts.some((one) => one.size === amount.size && one.role === amount.role && overlaps(one, cell)),
      );
    const own =
      cellOf(read?.price) ?? (ranked[0]?.cells.get(record) && read?.read?.role !== "former" ? cells[0] : undefined);
    const earlier = cellOf(read?.former);
    if (own) price.set(record, own);
    if (own && earlier) former.set(record, earlier);
    amounts.set(
      record,
      read?.amounts.filter(({ role }) => role === "price" || role === "former" || role === "hidden") ?? [],
    );
  }
  return {
    price: { type: "money", cells: price },
    former: { type: "money", cells: former },
    isAmount: (cell) => !!amounts.get(cell.record)?.some((one) => overlaps(one, cell)),
  };
}
