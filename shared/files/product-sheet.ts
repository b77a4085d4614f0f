import { groupedBy, shareOf } from "../lists.ts";
import type { Product, ProductPage } from "../model/catalog.ts";
import { currenciesOf } from "../values/currencies.ts";
import { gtin14 } from "../values/gtin.ts";
import { siteOf } from "../values/link.ts";
import { readMoneyColumn } from "../values/money.ts";
import type { Money } from "../values/value.ts";
import { bodyRows } from "./body.ts";
import { isDamaged } from "./cells.ts";
import { filledCells } from "./header.ts";
import { splitTable } from "./layout.ts";
import { addressesIn, folded, isOneAmount, letterOf, NOTHING, signsIn } from "./product-cells.ts";
import { type ColumnRole, datesSale, namesSum, namesVariant, taxOfHeader } from "./product-columns.ts";
import { headerOf, MONEY_ROLES, rolesNamedIn, rolesOfColumns, type SheetOptions } from "./product-header.ts";
import { decodeText, kindOfFile, quotedCell, refusalAt, type SourceRow } from "./source.ts";
import { readWorkbook } from "./workbook.ts";

export type SheetProduct = Omit<Product, "id" | "earlier"> & {
  /** Its barcode's cell cannot be used, so one that was known stands. */
  hasDamagedGtin?: boolean;
};

export interface SheetColumn {
  header: string;
  role: ColumnRole;
}

export interface ProductSheet {
  products: SheetProduct[];
  columns: SheetColumn[];
  /** What the price's header says. */
  currency: string | undefined;
  tax: "with" | "without" | undefined;
  /** The hosts of the owner's own addresses, but for those that competitors sell on too. */
  ownShops: string[];
  /** Each names a cell that could not be used, and why. */
  warnings: string[];
}

export const MAX_SHEET_MEGABYTES = 30;
export const MOST_PRODUCTS = 20_000;

/** Reads the owner's products from CSV or xlsx, with a column of addresses for each shop or a row for each address. */
export async function readProductSheet(
  bytes: Uint8Array,
  fileName: string,
  options: SheetOptions = {},
): Promise<ProductSheet> {
  return productSheetOf(await readSheetRows(bytes, fileName), fileName, options);
}

export const readSheetRows = async (bytes: Uint8Array, fileName: string): Promise<SourceRow[]> =>
  kindOfFile(bytes, fileName, MAX_SHEET_MEGABYTES) === "workbook"
    ? readWorkbook(bytes, fileName)
    : splitTable(decodeText(bytes, fileName), fileName);

export const productSheetOf = (rows: SourceRow[], fileName: string, options: SheetOptions = {}): ProductSheet =>
  new SheetReader(rows, fileName, options).read();

class SheetReader {
  private readonly header: SourceRow;
  private readonly body: SourceRow[];
  private readonly roles: ColumnRole[];
  private readonly warnings: string[] = [];

  constructor(
    rows: SourceRow[],
    private readonly fileName: string,
    private readonly options: SheetOptions,
  ) {
    const header = headerOf(rows, options);
    if (!header || !rolesNamedIn(header, options))
      throw this.refusal(header?.line, 'no row names the columns. Start with a header such as "SKU,Name,Price".');
    this.header = header;
    this.body = bodyRows(header, rows.slice(rows.indexOf(header) + 1));
    this.roles = rolesOfColumns(header, this.body, fileName, options);
    // With no regular price beside it, a sale price is simply the price.
    if (!this.roles.includes("price")) this.roles = this.roles.map((role) => (role === "sale" ? "price" : role));
  }

  private refusal(line: number | undefined, message: string): Error {
    return refusalAt(this.fileName, line, message);
  }

  read(): ProductSheet {
    const { roles, header } = this;
    if (!this.body.length) throw this.refusal(header.line, "there is no product below the header.");
    if (!roles.some((role) => role === "name" || role === "sku" || role === "gtin"))
      throw this.refusal(header.line, 'no column names the products. Head one "Name", "SKU" or "GTIN".');
    for (const { line, fault, cells } of this.body) {
      if (fault) throw this.refusal(line, fault);
      if (this.isShifted(cells))
        throw this.refusal(
          line,
          'the row has more cells than the header. Put quotation marks round a value that holds the separator, as in "12,90".',
        );
    }
    const priceHeader = header.cells[roles.indexOf("price")] ?? "";
    const saleHeader = this.cell(header, "sale");
    const saleTax = taxOfHeader(saleHeader);
    if (saleTax && saleTax !== (taxOfHeader(priceHeader) ?? "with"))
      throw this.refusal(
        header.line,
        `${quotedCell(priceHeader)} and ${quotedCell(saleHeader)} differ in tax. Rename the one that is not to be compared.`,
      );
    const products = this.products();
    const rivals = this.hostsIn("url");
    if (!products.length) throw this.refusal(header.line, "there is no product below the header.");
    if (products.length > MOST_PRODUCTS)
      throw this.refusal(undefined, `it has ${products.length} products, and a catalogue holds ${MOST_PRODUCTS}.`);
    return {
      products,
      columns: header.cells.flatMap((name, at) =>
        name || roles[at] !== "other" ? { header: name, role: roles[at] as ColumnRole } : [],
      ),
      currency: this.currencyOf(priceHeader),
      tax: taxOfHeader(priceHeader),
      ownShops: [...this.hostsIn("own")].filter((host) => !rivals.has(host)),
      warnings: this.warnings,
    };
  }

  /** An empty cell too many is harmless, unless a figure has been pushed among the addresses. */
  private isShifted(cells: string[]): boolean {
    const extra = cells.slice(this.header.cells.length);
    const isFigure = (column: number): boolean => /^[\d.,]+$/.test(cells[column] ?? "") && cells[column] !== "0";
    return extra.some(Boolean) || (extra.length > 0 && this.columnsOf("url").some(isFigure));
  }

  private currencyOf(text: string): string | undefined {
    const codes = signsIn(text).flatMap((sign) => currenciesOf(sign));
    return codes.length === 1 ? codes[0] : this.options.currency;
  }

  private cell(row: SourceRow, role: ColumnRole): string {
    return row.cells[this.roles.indexOf(role)] ?? "";
  }

  private warn(row: SourceRow, column: number, problem: string): void {
    this.warnings.push(`Cell ${letterOf(column)}${row.line}, ${quotedCell(row.cells[column] ?? "")}: ${problem}`);
  }

  /** Rows of one SKU are one product, and so is a row of addresses alone with the one above, as merged cells leave it. */
  private products(): SheetProduct[] {
    const [amounts, shops] = [this.amounts(), this.shops()];
    const variantColumns = this.columnsOf("other").filter((column) => namesVariant(this.header.cells[column] ?? ""));
    const products = new Map<string, { product: SheetProduct; line: number }>();
    const areCoded = shareOf(this.body, (row) => !!(this.cell(row, "sku") || this.cell(row, "gtin"))) > 0.5;
    let last: SheetProduct | undefined;
    for (const row of this.body) {
      const pages = this.pagesOf(row, shops);
      const product = this.productOf(row, amounts);
      if (this.header.cells.length > 2 && filledCells(row).length === 1 && !pages.length) {
        const name = this.cell(row, "name");
        if (name && areCoded)
          this.warn(row, this.roles.indexOf("name"), "this is taken for a heading, and is left out.");
        if (name ? areCoded : this.roles.indexOf("name") > 0) continue;
      }
      if (!product) {
        if (last && !this.cell(row, "price")) last.pages.push(...pages);
        else this.warnings.push(`Row ${row.line} has no name, SKU or barcode, and is left out.`);
        continue;
      }
      if (isSum(product) && !pages.length) {
        this.warnings.push(`Row ${row.line} is taken for a total, and is left out.`);
        continue;
      }
      const variant = variantColumns.map((column) => folded(row.cells[column] ?? ""));
      const key = product.sku ? `sku ${product.sku}` : `name ${product.gtin} ${folded(product.name)} ${variant}`;
      const earlier = products.get(key);
      last = earlier ? this.merged(earlier, product, row) : product;
      last.pages.push(...pages);
      products.set(key, { product: last, line: earlier?.line ?? row.line });
    }
    return [...products.values()].map(({ product }) => ({
      ...product,
      name: product.name || product.sku || (product.gtin as string),
      pages: [...new Map(product.pages.map((page) => [page.url, page])).values()],
    }));
  }

  private merged(
    { product, line }: { product: SheetProduct; line: number },
    next: SheetProduct,
    row: SourceRow,
  ): SheetProduct {
    const valueIn = (one: SheetProduct, role: "name" | "gtin" | "price" | "cost" | "map"): unknown => {
      const value = one[role];
      return typeof value === "string" ? folded(value) : value && Number(value.amount);
    };
    for (const role of ["name", "gtin", "price", "cost", "map"] as const)
      if (valueIn(product, role) && valueIn(next, role) && valueIn(product, role) !== valueIn(next, role))
        throw this.refusal(
          row.line,
          `${quotedCell(next.sku ?? next.name)} has another ${role} than in row ${line}. Make them agree, or give each product its own SKU.`,
        );
    const filled = Object.entries(product).filter(([, value]) => value);
    return { ...next, ...Object.fromEntries(filled), other: { ...next.other, ...product.other } };
  }

  private productOf(row: SourceRow, amounts: Map<string, Money | null>): SheetProduct | undefined {
    const text = (role: ColumnRole): string | null => this.cell(row, role).replace(/\s+/g, " ") || null;
    if (!text("name") && !text("sku") && !text("gtin")) return undefined;
    if (isDamaged(text("sku") ?? ""))
      throw this.refusal(
        row.line,
        `a spreadsheet has put ${quotedCell(text("sku") ?? "")} in place of the SKU in cell ${letterOf(this.roles.indexOf("sku"))}${row.line}. Format the column as text, and enter it again.`,
      );
    const [regular = null, sale, cost = null, map = null] = MONEY_ROLES.map((role) =>
      amounts.get(`${row.line} ${role}`),
    );
    const price = sale ?? regular;
    if (sale && this.header.cells.some((name, at) => row.cells[at] && datesSale(name)))
      this.warn(row, this.roles.indexOf("sale"), "this is taken for today's price, whatever the sale's dates.");
    const other = this.header.cells.flatMap((name, at) =>
      name && (this.roles[at] === "other" || this.roles[at] === "own") && row.cells[at] ? [[name, row.cells[at]]] : [],
    );
    const barcode = this.barcodeOf(row);
    if (!text("name") && !text("sku") && !barcode.gtin) return undefined;
    return {
      ...{ sku: text("sku"), name: text("name") ?? "", brand: text("brand"), model: text("model"), ...barcode },
      ...{ price, cost, map, other: Object.fromEntries(other), pages: [] },
    };
  }

  private barcodeOf(row: SourceRow): Pick<SheetProduct, "gtin" | "hasDamagedGtin"> {
    const cell = this.cell(row, "gtin");
    if (NOTHING.test(cell)) return { gtin: null };
    const digits = cell.replace(/[.,]0+$/, "").replace(/(?<=\d)[.,](?=\d{3}\b)/g, "");
    const isRounded = /^\d(?:[.,]\d+)?e\+?\d+$/i.test(cell) || /^\d{6,8}0{6,}$/.test(digits);
    const gtin = isRounded ? undefined : gtin14(digits);
    if (gtin) return { gtin };
    const problem = isRounded
      ? "a spreadsheet has rounded this barcode. Format the column as text, and enter it again."
      : "this is no barcode, or a digit of it is wrong.";
    this.warn(row, this.roles.indexOf("gtin"), problem);
    return { gtin: null, hasDamagedGtin: true };
  }

  /** By line and role. The amounts of one currency are read together, so that they settle each other's decimal mark. */
  private amounts(): Map<string, Money | null> {
    const cells = this.body.flatMap((row) =>
      MONEY_ROLES.flatMap((role) => {
        const [column, text] = [this.roles.indexOf(role), this.cell(row, role)];
        const currency = this.currencyOf(this.cell(row, "currency").toUpperCase() || this.headerOf(role));
        return NOTHING.test(text) ? [] : { row, role, column, text, currency };
      }),
    );
    const amounts = new Map<string, Money | null>();
    for (const [currency, group] of groupedBy(cells, (one) => one.currency ?? "")) {
      const read = readMoneyColumn(
        group.map(({ text }) => text),
        { currency: currency || undefined },
      );
      for (const [at, { row, role, column, text }] of group.entries()) {
        const money = isOneAmount(text) ? (read[at] ?? null) : null;
        if (!money) this.warn(row, column, "this is no price, and is left empty.");
        amounts.set(`${row.line} ${role}`, money && Number(money.amount) ? money : null);
      }
    }
    return amounts;
  }

  /** A cost's or a minimum's currency is the price's, unless its own header names one. */
  private headerOf(role: ColumnRole): string {
    const own = this.cell(this.header, role);
    return signsIn(own).length ? own : this.cell(this.header, "price");
  }

  /** A shop is named by its host. Where several share a host, each has its column's header or its row's name. */
  private shops(): (row: SourceRow, column: number, url: string) => string {
    const labelOf = (row: SourceRow, column: number): string =>
      this.cell(row, "shop") || (this.header.cells[column] ?? "").replace(/[\s_-]*\b(?:url|link|address)$/i, "");
    const named = this.columnsOf("url").flatMap((column) =>
      this.body.flatMap((row) =>
        addressesIn(row.cells[column]).map((url) => ({ host: siteOf(url), label: labelOf(row, column) })),
      ),
    );
    const ofOneHost = [...groupedBy(named, ({ label }) => label).values()].flatMap((pages) =>
      pages.every(({ host }) => host === pages[0]?.host) ? pages.slice(0, 1) : [],
    );
    const shared = [...groupedBy(ofOneHost, ({ host }) => host).values()].filter(({ length }) => length > 1);
    const sharing = new Set(shared.flat().flatMap(({ label }) => label || []));
    return (row, column, url) => (sharing.has(labelOf(row, column)) ? labelOf(row, column) : siteOf(url));
  }

  private columnsOf(role: ColumnRole): number[] {
    return [...this.roles.keys()].filter((column) => this.roles[column] === role);
  }

  private hostsIn(role: ColumnRole): Set<string> {
    const cells = this.columnsOf(role).flatMap((column) => this.body.map((row) => row.cells[column]));
    return new Set(cells.flatMap((cell) => addressesIn(cell)).map(siteOf));
  }

  private pagesOf(row: SourceRow, shopOf: ReturnType<SheetReader["shops"]>): ProductPage[] {
    return this.columnsOf("url").flatMap((column) => {
      const urls = addressesIn(row.cells[column]);
      if (!urls.length && !NOTHING.test(row.cells[column] ?? ""))
        this.warn(row, column, "this is no web address, and is not watched.");
      return urls.map((url) => ({ shop: shopOf(row, column, url), url }));
    });
  }
}

const isSum = ({ sku, name, gtin }: SheetProduct): boolean =>
  !gtin && [sku, name].every((cell) => !cell || namesSum(cell));
