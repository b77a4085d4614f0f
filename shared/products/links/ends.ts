import { groupedBy, once } from "../../lists.ts";
import type { Product, Side } from "../../model/catalog.ts";
import type { Watch } from "../../model/watch.ts";
import type { World } from "../../ports/world.ts";
import { readProducts } from "../../store/catalog.ts";
import { eachWatch } from "../../store/watches.ts";
import { collect } from "../../streams.ts";
import { foldedName } from "../../text.ts";
import { aliasOf, type ShopRow } from "../offers/shop-rows.ts";
import { rowsOfWatches } from "./market.ts";
import { sideOfProduct } from "./verdicts.ts";

/** One end of a link, in words that hold in any store: a product, or a row by its link and code or else by its name. */
export type End =
  { product: string } | { watch: string; url: string; code?: string | undefined } | { watch: string; name: string };

const PRODUCT_KEYS = ["sku", "gtin", "name"] as const;

const only = <Item>(items: Item[] | undefined): Item | undefined => (items?.length === 1 ? items[0] : undefined);

interface Rows {
  byId: Map<string, ShopRow>;
  byAlias: Map<string, ShopRow[]>;
  byName: Map<string, ShopRow[]>;
}

/** Turns the sides of the owner's answers into ends, and back. A watch's rows are read only if they are needed. */
export class Ends {
  private readonly byKey: Map<string, Product[]>[];
  private readonly byId: Map<string, Product>;

  private readonly rowsOf = once(async (watch: Watch): Promise<Rows> => {
    const { rows } = await rowsOfWatches(this.world, [watch]);
    const byId = new Map(rows.map((row) => [row.side.id, row]));
    return {
      byId,
      byAlias: groupedBy(rows, ({ side }) => side.alias ?? ""),
      byName: groupedBy(rows, ({ name }) => name),
    };
  });

  private constructor(
    private readonly world: World,
    private readonly watches: Watch[],
    products: Product[],
  ) {
    this.byKey = PRODUCT_KEYS.map((key) => groupedBy(products, (product) => product[key] ?? ""));
    this.byId = new Map(products.map((product) => [product.id, product]));
  }

  static async of(world: World): Promise<Ends> {
    return new Ends(world, await collect(eachWatch(world)), await readProducts(world.table));
  }

  /** Undefined for what is gone, or cannot be told from another. */
  async endOf({ id, alias }: Side): Promise<End | undefined> {
    const product = this.byId.get(id);
    const label =
      product && PRODUCT_KEYS.map((key) => product[key]).find((one) => one && this.product(one) === product);
    const watch = this.watches.find((one) => id.startsWith(`${one.id} `));
    if (!watch) return label ? { product: label } : undefined;
    const rows = alias ? undefined : await this.rowsOf(watch);
    const row = rows?.byId.get(id);
    const [, link, code] = /^\S+ (\S+) (.*)$/s.exec(alias ?? row?.side.alias ?? "") ?? [];
    if (link) return { watch: watch.name, url: link.replace(/^\/\/(?!\/)/, "https://"), code: code || undefined };
    return row && only(rows?.byName.get(row.name)) && { watch: watch.name, name: row.name };
  }

  /** A row with a link need not be there yet. */
  async sideOf(end: End): Promise<Side | undefined> {
    if ("product" in end) {
      const product = this.product(end.product);
      return product && sideOfProduct(product);
    }
    const watch = this.watches.find(({ name }) => foldedName(name) === foldedName(end.watch));
    if (!watch) return undefined;
    const { byAlias, byName } = await this.rowsOf(watch);
    if ("name" in end) return only(byName.get(end.name))?.side;
    const alias = aliasOf(watch, end.url.startsWith("///") ? end.url.slice(2) : end.url, end.code);
    return only(byAlias.get(alias))?.side ?? { id: alias, alias };
  }

  private product(label: string): Product | undefined {
    return only(this.byKey.map((products) => products.get(label)).find(Boolean));
  }
}
