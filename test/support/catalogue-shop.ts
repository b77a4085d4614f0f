import type { RequestListener } from "node:http";
import { frame, itemOf, linkedData } from "./sitemap-shop.ts";

// A shop that answers as Shopify or WooCommerce do, with a page for each product and a sitemap.

export type Platform = "Shopify" | "WooCommerce";

export interface Variant {
  id: number;
  option?: string;
  sku: string;
  gtin: string;
  cents: number;
  was?: number;
  soldOut?: boolean;
}

export interface Product {
  id: number;
  handle: string;
  title: string;
  variants: Variant[];
}

const SIZES = ["Small", "Extra Large", "Medium"];

/** Every fifth has variants, and every other one of those has no SKUs. */
export function productOf(n: number): Product {
  const { name, sku, price } = itemOf(n);
  const options = n % 5 === 4 ? SIZES : [undefined];
  const variants = options.map((option, at) => ({
    ...{ id: 1_000_000 + n * 10 + at, option },
    sku: n % 10 === 9 ? "" : option ? `${sku}-${at}` : sku,
    gtin: String(5_000_000_000_000 + n * 10 + at),
    cents: Math.round(Number(price) * 100) + at * 150,
  }));
  return { id: n + 1, handle: `item-${n}`, title: name, variants };
}

const decimal = (cents: number) => (cents / 100).toFixed(2);
const slugOf = (option = "") => option.toLowerCase().replaceAll(" ", "-");
const escaped = (text: string) => text.replaceAll("&", "&#038;").replaceAll("<", "&lt;");
const SIGNS = { GBP: "£", EUR: "€" };

/** An answer whose connection breaks. */
export const CUT = "cut";

export class CatalogueShop {
  products: Product[];
  /** What the catalogue gives, if not the products as they are. */
  listed: Product[] | undefined;
  currency = "GBP";
  taxNote = "";
  /** `whole`: one offer for all variants. `empty`: a script draws the product. */
  pages: "variants" | "whole" | "empty" = "variants";
  robots = "";
  hasSitemap = true;
  otherPaths = ["/about"];
  /** The most products on one page of the catalogue, if fewer than were asked for. */
  pageSize = Infinity;
  /** Answers in the shop's place with a status or a body, where it gives one. */
  intercept: (url: URL) => number | string | undefined = () => undefined;
  readonly moved = new Map<string, string>();
  readonly folder: string;

  constructor(
    readonly platform: Platform,
    size: number,
  ) {
    this.products = Array.from({ length: size }, (_, n) => productOf(n));
    this.folder = platform === "Shopify" ? "/products/" : "/product/";
  }

  isCatalogue = ({ pathname }: URL) =>
    pathname === (this.platform === "Shopify" ? "/products.json" : "/wp-json/wc/store/v1/products");

  pathOf = ({ handle }: Pick<Product, "handle">) => this.folder + handle + (this.platform === "Shopify" ? "" : "/");

  freeze(): Product[] {
    this.listed = structuredClone(this.products);
    return this.listed;
  }

  listener: RequestListener = (request, response) => {
    const url = new URL(request.url ?? "", `http://${request.headers.host}`);
    const location = this.moved.get(url.pathname);
    const answer = location ? 301 : (this.intercept(url) ?? this.answer(url));
    const type = /^[[{]/.test(String(answer)) ? "application/json" : "text/html";
    if (answer === CUT) response.writeHead(200, { "content-length": 9999 }).write("[{", () => response.destroy());
    else if (typeof answer === "number") response.writeHead(answer, location ? { location } : {}).end();
    else response.writeHead(200, { "content-type": `${type}; charset=utf-8` }).end(answer);
  };

  answer(url: URL): number | string {
    if (url.pathname === "/robots.txt") return `User-agent: *\n${this.robots}\n`;
    if (this.isCatalogue(url)) return JSON.stringify(this.platform === "Shopify" ? this.shopify(url) : this.woo(url));
    if (url.pathname === "/sitemap.xml" && this.hasSitemap) {
      const paths = [...this.products.map(this.pathOf), ...this.otherPaths];
      return `<urlset>${paths.map((path) => `<url><loc>${url.origin}${path}</loc></url>`).join("")}</urlset>`;
    }
    const product = this.products.find((one) => url.pathname.endsWith(this.pathOf(one)));
    if (product) return this.page(product, url.origin);
    return ["/", "/about"].includes(url.pathname) ? frame("About", "<h1>About</h1><p>We keep a small shop.</p>") : 404;
  }

  private paged<Item>(items: Item[], url: URL, name: string, usual: number, most: number): Item[] {
    const size = Math.min(Number(url.searchParams.get(name) ?? usual), most, this.pageSize);
    const page = Number(url.searchParams.get("page") ?? 1);
    return items.slice((page - 1) * size, page * size);
  }

  private shopify(url: URL) {
    const products = this.paged(this.listed ?? this.products, url, "limit", 30, 250).map((product) => ({
      ...{ id: product.id, handle: product.handle, title: product.title, vendor: "Harbour" },
      ...{ body_html: "<p>Made to last.</p>", updated_at: String(Math.random()) },
      variants: product.variants.map(({ id, option, sku, cents, was, soldOut }) => ({
        ...{ id, title: option ?? "Default Title", sku, available: !soldOut },
        ...{ price: decimal(cents), compare_at_price: was ? decimal(was) : null },
      })),
    }));
    return { products };
  }

  private linkOf(product: Product, { id, option }: Variant, origin: string): string {
    const query = this.platform === "Shopify" ? `?variant=${id}` : `?attribute_pa_size=${slugOf(option)}`;
    return origin + this.pathOf(product) + (option ? query : "");
  }

  private woo(url: URL) {
    const itemOf = (product: Product, variant: Variant) => ({
      ...{ id: variant.id, name: escaped(product.title), sku: variant.sku, type: "variation", parent: product.id },
      ...{ permalink: this.linkOf(product, variant, url.origin), on_sale: !!variant.was, variations: [] },
      ...{ is_in_stock: !variant.soldOut, is_on_backorder: false },
      prices: {
        ...{ price: String(variant.cents), sale_price: String(variant.cents), price_range: null },
        ...{
          regular_price: String(variant.was ?? variant.cents),
          currency_code: this.currency,
          currency_minor_unit: 2,
        },
      },
    });
    const parentOf = (product: Product) => {
      const { id, variants } = product;
      const own = { ...itemOf(product, variants[0]), id, parent: 0, permalink: url.origin + this.pathOf(product) };
      if (!variants[0].option) return { ...own, type: "simple" };
      return {
        ...{ ...own, type: "variable", sku: "" },
        attributes: [{ name: "Size", terms: variants.map(({ option }) => ({ name: option, slug: slugOf(option) })) }],
        variations: variants.map((one) => ({ id: one.id, attributes: [{ name: "Size", value: slugOf(one.option) }] })),
      };
    };
    const products = this.listed ?? this.products;
    const items =
      url.searchParams.get("type") === "variation"
        ? products.flatMap((product) => product.variants.flatMap((one) => (one.option ? itemOf(product, one) : [])))
        : products.map(parentOf);
    return this.paged(items, url, "per_page", 10, 100);
  }

  private page(product: Product, origin: string): string {
    const { title, variants } = product;
    if (this.pages === "empty") return frame("Shop", "<h1>Shop</h1><p>Our goods are on their way to your screen.</p>");
    const offerOf = ({ cents, soldOut }: Variant) => ({
      ...{ "@type": "Offer", price: decimal(cents), priceCurrency: this.currency },
      availability: `https://schema.org/${soldOut ? "OutOfStock" : "InStock"}`,
    });
    const coded = (one: Variant) => ({
      ...{ ...offerOf(one), sku: one.sku || undefined, gtin13: one.gtin },
      ...(one.option && { name: `${title} - ${one.option}`, url: this.linkOf(product, one, origin) }),
    });
    const first = variants.find(({ soldOut }) => !soldOut) ?? variants[0];
    const offers = this.pages === "whole" && first.option ? offerOf(first) : variants.map(coded);
    const sign = SIGNS[this.currency];
    const main = `<div class="product"><h1>${escaped(title)}</h1><p class="cost">
${first.was ? `<del>${sign}${decimal(first.was)}</del> ` : ""}<span class="now">${sign}${decimal(first.cents)}</span> ${this.taxNote}</p>
${first.soldOut ? "<p>Sold out</p>" : "<p>In stock</p><button>Add to basket</button>"}</div>`;
    return frame(escaped(title), main, linkedData({ "@type": "Product", name: title, offers }));
  }
}
