import { keyText } from "../rows/key.ts";
import { type Row, textOf } from "../values/value.ts";
import type { Watch } from "./records.ts";

type Keyed = Pick<Watch, "key" | "readsOffers">;

/** What tells a row from the others of its page. An offer's key is the first of its key fields that it has. */
export const keyOfRow = (row: Row, { key, readsOffers }: Keyed): string =>
  readsOffers ? (key.map((name) => textOf(row[name])).find(Boolean) ?? "") : keyText(row, key);
