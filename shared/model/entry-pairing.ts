import { groupedBy, sharedBy } from "../lists.ts";
import type { Pairing } from "../rows/pair.ts";
import { tokensOf } from "../rows/spelling.ts";
import { comparable } from "../values/compare.ts";
import { type Row, textOf } from "../values/value.ts";

// A catalogue and a page name one product's variants each in its own way.

/** Gives each of a product's rows a name. An empty one is no name. */
type Naming = (rows: Row[]) => string[];

const byQuery: Naming = (rows) =>
  rows.map(({ url }) =>
    [...(URL.parse(textOf(url))?.searchParams ?? [])]
      .filter(([name]) => /^(variant|variation|attribute_)/.test(name))
      .map(String)
      .sort()
      .join(),
  );

const byCode =
  (code: string): Naming =>
  (rows) =>
    rows.map((row) => comparable(row[code], "text"));

const byName: Naming = (rows) => rows.map(({ name }) => tokensOf(textOf(name)).join(" "));

/** The words of a name that the other variants do not all have, in any order. */
const byOptions: Naming = (rows) => {
  const names = rows.map(({ name }) => tokensOf(textOf(name)));
  const common = new Set(sharedBy(names));
  return names.map((words) => String(words.filter((word) => !common.has(word)).sort()));
};

/** For each of `rows`, the place among `known` of the same variant, or -1. Both are of one product. */
export function pairVariants(known: Row[], rows: Row[]): Pairing {
  if (known.length === 1 && rows.length === 1) return [0];
  const pairing: Pairing = rows.map(() => -1);
  const open = new Set(known.keys());
  const [oldSkus, skus] = [byCode("sku")(known), byCode("sku")(rows)];
  for (const naming of [byQuery, byCode("sku"), byCode("gtin"), byName, byOptions]) {
    const olds = placesByName(naming(known));
    for (const [name, [at = 0, twin]] of placesByName(naming(rows))) {
      const [old = -1, oldTwin] = olds.get(name) ?? [];
      const isOtherSku = naming !== byQuery && oldSkus[old] && skus[at] && oldSkus[old] !== skus[at];
      if (name && !twin && !oldTwin && !isOtherSku && pairing[at] === -1 && open.delete(old)) pairing[at] = old;
    }
  }
  return pairing;
}

const placesByName = (names: string[]): Map<string, number[]> =>
  groupedBy([...names.keys()], (at) => names[at] as string);
