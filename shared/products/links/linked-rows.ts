import { InputError } from "../../errors.ts";
import { fieldNamed } from "../../history/trend.ts";
import { groupedBy } from "../../lists.ts";
import type { Watch } from "../../model/watch.ts";
import type { World } from "../../ports/world.ts";
import { readCatalog } from "../../store/catalog.ts";
import { comparable } from "../../values/compare.ts";
import { fieldFor } from "../../values/roles.ts";
import { type Field, textOf } from "../../values/value.ts";
import { distinctOffers, GTIN_FIELD, offerKeyOf, type PricedWatch, type ShopRow } from "../offers/shop-rows.ts";
import { groupsOf, linksByKey, linksByName, linksByOwner, type RowLink, shopKeyOf } from "./between-rows.ts";
import { type Known, marketOf, rowsOfWatches } from "./market.ts";
import { Verdicts } from "./verdicts.ts";

export interface LinkOptions extends Known {
  /** The field that names a product in every shop. By default rows are linked by barcodes, names and the owner's word. */
  by?: string | undefined;
  /** The field with the price. */
  field?: string | undefined;
  /** Otherwise it is refused that no watch has a price and the field. */
  mayBeEmpty?: boolean;
}

/** Some watches' rows as products. */
export interface LinkedRows {
  rows: ShopRow[];
  groups: ShopRow[][];
  /** The sure links, and the likely ones that would join two groups. */
  links: RowLink[];
  codeOf(row: ShopRow): string | undefined;
  /** Its value of the field that links rows, unless that is the barcode. */
  labelOf(row: ShopRow): string | undefined;
  leftOut: string[];
  verdicts: Verdicts;
}

/** A product's name is its title, whatever a watch calls that. */
function fieldBy({ fields }: PricedWatch, by: string): Field | undefined {
  if (GTIN_FIELD.test(by)) return fields.find(({ name }) => GTIN_FIELD.test(name));
  return fieldNamed(fields, by) ?? (/^(name|title|product)$/i.test(by) ? fieldFor("title", fields) : undefined);
}

export async function linkedRows(
  world: World,
  watches: Watch[],
  { by, field, read, match, mayBeEmpty }: LinkOptions = {},
): Promise<LinkedRows> {
  const found = read ?? (await rowsOfWatches(world, watches, field));
  const fields = new Map(found.priced.map((one) => [one.watch, by ? fieldBy(one, by) : undefined]));
  const lacking = found.priced.filter(({ watch }) => by && !fields.get(watch));
  const leftOut = [
    ...lacking.map(
      ({ watch, fields: own }) => `"${watch.name}" has no field ${by}, only ${own.map(({ name }) => name).join(", ")}.`,
    ),
    ...found.leftOut,
  ];
  if (!mayBeEmpty && lacking.length === found.priced.length)
    throw new InputError(leftOut[0] ?? "There is no watch.", { remedy: { do: "name-fields" } });
  const rows = distinctOffers(found.rows.filter(({ watch }) => !by || fields.get(watch)));
  const naming = new Map([...fields].filter(([, own]) => own && !GTIN_FIELD.test(own.name)));
  const codeOf = ({ watch, row, gtin }: ShopRow): string | undefined => {
    const own = naming.get(watch);
    return own ? comparable(row[own.name], own.type).toLowerCase() : gtin;
  };
  const labelOf = ({ watch, row, name }: ShopRow): string | undefined => {
    const own = naming.get(watch);
    return own && (textOf(row[own.name]) || name);
  };
  const verdicts = await Verdicts.of(world);
  const links = by
    ? linksByKey(rows, codeOf, GTIN_FIELD.test(by) ? "gtin" : "name")
    : [
        ...linksByOwner(rows, verdicts),
        ...linksByKey(rows, codeOf, "gtin"),
        ...(await linksByCatalog(world, rows, { read: found, match })),
        ...(await linksByName(rows, verdicts, match)),
      ];
  // Two things of one name that have the same barcode are one, whatever a third of that name is.
  const sameBarcode = by
    ? linksByKey(rows, (row) => codeOf(row) && row.gtin && `${row.gtin} ${codeOf(row)}`, "gtin")
    : [];
  const groups = groupsOf(rows, [...sameBarcode, ...links], verdicts);
  const groupOf = new Map(groups.flatMap((group) => group.map((row) => [row, group])));
  const shopsOf = (row: ShopRow): string[] => (groupOf.get(row) ?? []).map(shopKeyOf);
  const isKept = ({ rows: [a, b], isSure }: RowLink): boolean =>
    isSure ? groupOf.get(a) === groupOf.get(b) : !shopsOf(a).some((shop) => shopsOf(b).includes(shop));
  const byPair = groupedBy(links.filter(isKept), ({ rows: pair, isSure }) =>
    pair
      .map((row) => (isSure ? row : groupOf.get(row)?.[0])?.side.id)
      .sort()
      .join(),
  );
  return {
    rows,
    groups,
    links: [...byPair.values()].map(([first]) => first as RowLink),
    codeOf,
    labelOf,
    leftOut,
    verdicts,
  };
}

/** Rows that are offers of one product of the catalogue. */
async function linksByCatalog(world: World, rows: ShopRow[], known: Known): Promise<RowLink[]> {
  const catalog = await readCatalog(world.table);
  if (!catalog || catalog.ownWatchId) return [];
  const { links } = await marketOf(world, catalog, known);
  const productOf = new Map(
    links.filter(({ isSure }) => isSure).map(({ row, product }) => [offerKeyOf(row), product.id]),
  );
  return linksByKey(rows, (row) => productOf.get(offerKeyOf(row)), "name");
}
