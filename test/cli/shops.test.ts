import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { CatalogueShop } from "../support/catalogue-shop.ts";
import { commandLine } from "../support/command.ts";
import { startServer } from "../support/server.ts";

const saying = (text: string) => expect.stringContaining(text);

async function served() {
  const shop = new CatalogueShop("Shopify", 12);
  const server = await startServer(shop.listener);
  onTestFinished(() => server.close());
  return { shop, server, ...commandLine() };
}

it("says where a shop's rows come from, in add, show and source", { timeout: 120_000 }, async () => {
  const { shop, server, run, records } = await served();
  const why = "12 products are read from the shop's Shopify catalogue, which agreed with 3 pages.";
  expect(await run("add", "shop", server.origin, "--sitemap", "--delay", "0")).toMatchObject({
    status: 0,
    out: saying(why),
    err: saying(`Looking for the products of 127.0.0.1:${server.port}.`),
  });
  expect(server.requests).toHaveLength(6);
  expect((await run("show", "shop")).out).toContain(`Source      ${why}`);
  expect(await records("show", "shop")).toMatchObject([{ source: { kind: "catalogue", why } }]);

  shop.products[0].variants[0].cents = 999;
  await run("check", "shop");
  const [{ id }] = await records("changes", "shop");
  expect((await run("source", id)).out).toContain("its entry in the shop's catalogue");
  expect((await run("export", "shop", "--format", "csv", "--out", "-")).out).toContain("9.99,GBP");
});

it("takes a shop's source from a watch file, and a change of it is no news", { timeout: 120_000 }, async () => {
  const { server, folder, run, records } = await served();
  const apply = (source: string) => {
    const watch = `{name: shop, url: "${server.origin}", sitemap: true, delay: 0, source: ${source}}`;
    writeFileSync(join(folder, "watches.yaml"), `watches: [${watch}]`);
    return run("apply", "watches.yaml");
  };
  await apply("pages");
  expect(await records("show", "shop")).toMatchObject([{ source: { kind: "pages" } }]);
  expect((await apply("catalogue")).out).toContain("source: pages → catalogue");
  expect((await run("check", "shop")).out).toContain("ok, 16 rows, no change");
  expect(await records("show", "shop")).toMatchObject([{ source: { kind: "catalogue" } }]);
  expect((await run("list", "--format", "yaml")).out).toContain("source: catalogue");
});
