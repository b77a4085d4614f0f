import { describe, expect, it } from "vitest";
import writeXlsxFile from "write-excel-file/node";
import { readProductSheet } from "../../shared/files/product-sheet.ts";
import { readRates } from "../../shared/files/rates.ts";
import { refusalOf } from "../support/world.ts";

const read = (text, options?) => readProductSheet(Buffer.from(text), "products.csv", options);
const gist = ({ products }) =>
  products.map(({ sku, name, gtin, price, cost, pages }) =>
    [sku, name, gtin, Number(price?.amount), Number(cost?.amount), ...pages.map(({ shop }) => shop)].join("|"),
  );

const CLEAN = [
  "K1|Kettle|04006381333931|1299.5|800|a.example|b.example",
  "T2|Toaster|00036000291452|24.9|12|a.example",
];

describe("a sheet of products", () => {
  it.each([
    [
      "with a column for each shop",
      "SKU,Name,EAN,Price,Cost,Shop A,Shop B\nK1,Kettle,4006381333931,1299.50,800,https://a.example/k,https://www.b.example/k\nT2,Toaster,036000291452,24.90,12,https://a.example/t,-",
    ],
    [
      "with a row for each address",
      "sku,product name,barcode,our price,unit cost,competitor,url\nK1,Kettle,4006381333931,1299.50,800,A,https://a.example/k\nT2,Toaster,036000291452,24.90,12,A,https://a.example/t\nK1,Kettle,4006381333931,1299.5,800,B,https://b.example/k",
    ],
    [
      "with merged cells",
      "SKU,Name,GTIN,Price,Cost,URL\nK1,Kettle,4006381333931,1299.50,800,https://a.example/k\n,,,,,b.example/k\nT2,Toaster,36000291452,24.90,12,https://a.example/t",
    ],
    [
      "under a title, in German, with decimal commas",
      "Preisliste Herbst;;;;;\nStand: 1.10.;;;;;\n\nArtikelnummer;Bezeichnung;EAN-Code;VK brutto;EK netto;Links\nK1;Kettle;4006381333931;1.299,50 €;800;https://a.example/k https://b.example/k\n;;;;;\nT2;Toaster;'036000291452;24,90 €;12,00;https://a.example/t",
    ],
    [
      "with pictures, the owner's own pages and a competitor's price",
      "SKU\tTitle\tUPC\tPrice (EUR)\tPrice (Shop A)\tCost\tImage\tOur page\tA\tB\nK1\tKettle\t4006381333931.0\t1,299.50\t9\t800\thttps://c.example/k.jpg\thttps://me.example/k\thttps://a.example/k\thttps://b.example/k\nT2\tToaster\t036000291452\t24.90\t9\t12\thttps://c.example/t.jpg\thttps://me.example/t\thttps://a.example/t\t",
    ],
  ])("reads the same %s", async (_, text) => {
    const sheet = await read(text);
    expect([gist(sheet), sheet.warnings]).toEqual([CLEAN, []]);
  });

  it("reads the same from a workbook with numbers for barcodes", async () => {
    const rows = [
      ["Our range"],
      [],
      ["SKU", "Name", "EAN", "Price", "Cost", "A", "B"],
      ["K1", "Kettle", 4006381333931, 1299.5, 800, "https://a.example/k", "https://b.example/k"],
      ["T2", "Toaster", 36000291452, 24.9, 12, "https://a.example/t"],
    ];
    expect(gist(await readProductSheet(await writeXlsxFile(rows).toBuffer(), "products.xlsx"))).toEqual(CLEAN);
  });

  it("names each cell that it cannot use, and keeps the product", async () => {
    const { products, warnings } = await read(
      "Name,EAN,Price,Shop\nKettle,4.00638E+12,on request,https://a.example/k\nToaster,4006381333932,5,see mail",
    );
    expect(products.map(({ gtin, price }) => [gtin, price?.amount])).toEqual([
      [null, undefined],
      [null, "5"],
    ]);
    expect(warnings.join("\n")).toMatch(
      /Cell C2.*no price.*Cell B2.*rounded.*Cell D3.*no web address.*Cell B3.*no barcode/s,
    );
  });

  it("takes currency and tax from the header, and keeps other columns", async () => {
    const sheet = await read("Name,Price £ ex VAT,MAP,Buyer\nKettle,10,9,Team 4");
    expect(sheet).toMatchObject({ currency: "GBP", tax: "without" });
    expect(sheet.products).toMatchObject([{ map: { amount: "9", currency: "GBP" }, other: { Buyer: "Team 4" } }]);
  });

  it("leaves out a heading among the names, and says so", async () => {
    const { products, warnings } = await read("SKU,Name,Price\n,Kitchen,\nK1,Kettle,5\nT2,Toaster,6");
    expect(products.map(({ name }) => name)).toEqual(["Kettle", "Toaster"]);
    expect(warnings).toEqual([expect.stringMatching(/Cell B2.*heading/)]);
    expect((await read("Name,Brand,Price\nKettle,,\nToaster,Acme,6")).products).toHaveLength(2);
  });

  it("names shops by their columns where they share a host", async () => {
    const { products } = await read(
      "Name,North URL,South URL\nKettle,https://mall.example/n/k,https://mall.example/s/k",
    );
    expect(products[0].pages.map(({ shop }) => shop)).toEqual(["North", "South"]);
  });

  it("takes the owner's word on a column", async () => {
    const { products } = await read("What,How much\nKettle,5", { roles: { what: "name", "How much": "price" } });
    expect(products).toMatchObject([{ name: "Kettle", price: { amount: "5" } }]);
  });

  it.each([
    ["Kettle,5\nToaster,6", "no row names the columns"],
    ["SKU,Name,Price\nK1,Kettle,5\nK1,Kettle,6", "another price than in row 2"],
    ["Name,Price,price\nKettle,5,6", "columns B and C could both be the price"],
    ["SKU,Name,Price\nK1,Kettle,12,90", "more cells than the header"],
    ["SKU,Name\n1.23457E+13,Kettle", "cell A2"],
  ])("refuses %j", async (text, cause) => expect(await refusalOf(read(text))).toContain(cause));
});

describe("exchange rates", () => {
  const rates = (text) => readRates(Buffer.from(text), "rates");

  it("are read from the ECB's file, for its newest day", async () => {
    const day = (time, rate) => `<Cube time='${time}'><Cube currency='GBP' rate='${rate}'/></Cube>`;
    const xml = `<?xml version="1.0"?><gesmes:Envelope><Cube>${day("2030-01-02", "0.85")}${day("2029-12-31", "0.9")}</Cube></gesmes:Envelope>`;
    expect(await rates(xml)).toMatchObject({ day: "2030-01-02", perUnit: { EUR: "1", GBP: "0.85" } });
  });

  it.each(["currency,rate\nEUR,1\nGBP,0.85", "Our rates\n\nWährung;Kurs\neur;1\ngbp;0,85"])(
    "are read from %j",
    async (text) => expect((await rates(text)).perUnit).toEqual({ EUR: "1", GBP: "0.85" }),
  );

  it.each(["GBP,0.85\nUSD,1.1", "EUR,1\nGBP,0,85", "EUR,1\nGBP,0.85\nGBP,0.9", "<html></html>"])(
    "are refused as %j",
    async (text) => expect(await refusalOf(rates(text))).toContain("rates"),
  );
});

describe("a sheet that a shop has exported, or a person has kept", () => {
  const prices = ({ products }) => products.map(({ price }) => price && Number(price.amount));

  it.each([
    ["Regular price,Sale price", "60,50", "20,"],
    ["sale_price,price", "50,60", ",20"],
    ["Old price,New price", "60,50", "25,20"],
    ["Sale price", "50", "20"],
  ])("gives the price that is asked today under %s", async (header, first, second) => {
    expect(prices(await read(`SKU,${header}\nK1,${first}\nK2,${second}`))).toEqual([50, 20]);
  });

  it("says that it does not read a sale's dates", async () => {
    const { warnings } = await read("SKU,Price,Sale price,Date sale price ends\nK1,60,50,2020-01-01");
    expect(warnings).toEqual([expect.stringContaining("Cell C2")]);
  });

  it("takes no price from a cell with two figures", async () => {
    const sheet = await read("SKU;Price\nK1;10-12\nK2;2 for 5\nK3;1 299,50 €");
    expect([prices(sheet), sheet.warnings.length]).toEqual([[null, null, 1299.5], 2]);
  });

  it("finds a column whose cells each have several addresses", async () => {
    const { products } = await read('SKU,Rivals\nK1,"https://a.example/k, https://b.example/k"');
    expect(products[0].pages.map(({ shop }) => shop)).toEqual(["a.example", "b.example"]);
  });

  it("takes the link of a product feed for the owner's own", async () => {
    const sheet = await read("id,link,image_link\nK1,https://me.example/k,https://cdn.example/k.jpg");
    expect(sheet).toMatchObject({ ownShops: ["me.example"], products: [{ pages: [] }] });
  });

  it("refuses a row that a bare comma has shifted, even into an empty last cell", async () => {
    const sheet = "Name,Price,Cost,A\nKettle,50,30,https://a.example/k\nMugs, 6,20,10,";
    expect(await refusalOf(read(sheet))).toContain("more cells than the header");
  });

  it("keeps the sizes of one name apart", async () => {
    const { products } = await read("Name,Size,Price\nShirt,M,20\nShirt,XL,22");
    expect(prices({ products })).toEqual([20, 22]);
  });
});

it("refuses a rate whose comma is no decimal mark", async () => {
  expect(await refusalOf(readRates(Buffer.from('EUR,1\nGBP,0.85\nKRW,"1,450"'), "rates.csv"))).toContain("line 3");
});

it("leaves out a row of totals, and keeps a product that is named like one", async () => {
  const sheet = await read("SKU,Name,Price\nK1,Kettle,20\nY1,Total,2\n,Subtotal:,22\nTOTAL,,22");

  expect(sheet.products.map(({ sku }) => sku)).toEqual(["K1", "Y1"]);
  expect(sheet.warnings).toEqual([4, 5].map((row) => `Row ${row} is taken for a total, and is left out.`));
});
