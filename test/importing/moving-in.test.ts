import { text as textOf } from "node:stream/consumers";
import { describe, expect, it, onTestFinished } from "vitest";
import { createCourier } from "../../shared/alerts/channels/courier.ts";
import { applyPlan, hasWork, planApply } from "../../shared/app/apply.ts";
import { importWatches } from "../../shared/app/import-watches.ts";
import { localSecrets } from "../../shared/backends/local/kept-secrets.ts";
import { BACKENDS } from "../support/backends.ts";
import { fetcherFor } from "../support/fetcher.ts";
import { paragraphs, sitePage, TERMS } from "../support/prose.ts";
import { startServer } from "../support/server.ts";
import { temporaryFolder, testWorld } from "../support/world.ts";
import { indexOf, readText, zipOf } from "./support.ts";

/** A site that serves `pages` to requests that `admits` lets in, and takes alerts at any path with `hook` in it. */
async function setUp(open, admits = (_request, _body: string) => true) {
  const backend = await open();
  const t = testWorld(backend);
  const [pages, alerts]: [Record<string, string>, string[]] = [{}, []];
  const site = await startServer(async (request, response) => {
    const [body, path] = [await textOf(request), request.url?.split("?")[0] as string];
    if (path.includes("hook")) alerts.push(body);
    response.statusCode = path.includes("hook") || (pages[path] && admits(request, body)) ? 200 : 404;
    response.end(pages[path] ?? "ok");
  });
  const secrets = backend?.secrets ?? localSecrets({}, temporaryFolder());
  const courier = createCourier({ allowPrivate: ["127.0.0.1"], secrets, clock: t.clock });
  onTestFinished(() => courier.close());
  Object.assign(t.world, { secrets, courier, defaultChannels: [], fetcher: fetcherFor(site, { clock: t.clock }) });
  return {
    pages,
    host: `127.0.0.1:${site.port}`,
    /** Imports and applies, and then once more, which must change nothing. */
    async moveIn(file, config?) {
      const planned = async () => {
        const { text } = await importWatches(Buffer.from(file), { config, keeper: secrets.keeper });
        return planApply(t.world, await readText(text));
      };
      expect((await applyPlan(await planned())).outcomes.filter(({ status }) => status !== "done")).toEqual([]);
      expect(hasWork(await planned())).toBe(false);
    },
    /** What is sent once a page has changed. */
    async after(name: string, page: string) {
      pages[`/${name}`] = page;
      expect(await t.check(undefined, name)).toMatchObject({ status: "ok" });
      return alerts.splice(0).join();
    },
  };
}

const fees = ({ fee = 30, hours = 9, day = 1, advert = "tea", aside = "News" }) =>
  sitePage(
    `${paragraphs()}<div id="fees"><p>Fee: £${fee} <span class="ad">Try ${advert}</span></p><p>Open at ${hours}</p><p>Fee list of May ${day}</p></div>`,
    { below: `<aside>${aside}</aside>` },
  );

const kettle = (price: number, stock = "InStock") =>
  sitePage(
    `<p>£${price}.00</p><script type="application/ld+json">${JSON.stringify({
      "@type": "Product",
      name: "Kettle",
      offers: { "@type": "Offer", price, priceCurrency: "GBP", availability: `https://schema.org/${stock}` },
    })}</script>`,
    { heading: "Kettle" },
  );

describe.each(BACKENDS)("on %s", (_, open) => {
  it("sends what urlwatch would have, with the secrets that its jobs had", async () => {
    const { pages, host, moveIn, after } = await setUp(
      open,
      ({ url, headers }, body) =>
        url !== "/stock?shop=1" &&
        (!url.startsWith("/stock") ||
          [url, headers.authorization, headers.cookie, body].join(" ") ===
            `/stock?shop=1&key=k%2B3y Basic ${btoa("ann:p@ss")} sid=s1d q=tea&token=t%260k`),
    );
    Object.assign(pages, { "/fees": fees({}), "/stock": '{"tea": 4}' });
    await moveIn(
      `name: Fees\nurl: http://${host}/fees
filter: [{xpath: {path: '//div[@id="fees"]', exclude: '//span[@class="ad"]'}}, html2text, {grep: Fee}, {grepi: 'May \\d'}]
---\nname: Stock\nurl: http://ann:p%40ss@${host}/stock?shop=1&key=k%2B3y\ncookies: {sid: s1d}\ndata: q=tea&token=t%260k`,
      Buffer.from(`report: {slack: {enabled: true, webhook_url: "http://${host}/hook/k3y"}}`),
    );
    expect(await after("fees", fees({ hours: 8, day: 2, advert: "cake", aside: "More" }))).toBe("");
    const alert = await after("fees", fees({ fee: 35, day: 3 }));
    expect(alert).toContain("£35");
    expect(alert).not.toMatch(/May|Open|Try/);
    expect(await after("stock", '{"tea": 3}')).toMatch(/^(?!.*3y).*4.*→.*3/);
  });

  it("sends what changedetection.io would have", async () => {
    const { pages, host, moveIn, after } = await setUp(open);
    const show = (...lines: string[]) => sitePage(paragraphs([...TERMS, ...lines]));
    Object.assign(pages, {
      "/page": fees({}),
      "/tickets": show("Soon"),
      "/hall": show("Sold out"),
      "/kettle": kettle(30),
    });
    pages["/api"] = '{"asOf":1,"teas":[{"name":"a, {b}","left":4}]}';
    const watches = [
      { title: "page", ignore_text: ["OPEN AT", "/may \\d/"], subtractive_selectors: [".ad"] },
      { title: "api", ignore_text: ["asOf"] },
      { title: "tickets", trigger_text: ["on sale"] },
      { title: "hall", text_should_not_be_present: ["sold out"] },
      { title: "kettle", processor: "restock_diff", restock_settings: { price_change_min: 25 } },
    ].map((watch) => ({ ...watch, url: `http://${host}/${watch.title}` }));
    await moveIn(zipOf({ "url-watches.json": indexOf(watches, { notification_urls: [`json://${host}/hook`] }) }));

    expect(await after("page", fees({ hours: 8, day: 2, advert: "cake" }))).toBe("");
    expect(await after("page", fees({ aside: "News: we have moved" }))).toContain("we have moved");

    expect(await after("api", '{"asOf":2,"teas":[{"name":"a, {b}","left":4}]}')).toBe("");
    expect(await after("api", '{"asOf":3,"teas":[{"name":"a, {b}","left":7}]}')).toMatch(/left.{2}: 7/);

    expect(await after("tickets", show("Very soon"))).toBe("");
    expect(await after("tickets", show("Now on sale"))).toContain("Now on sale");
    expect(await after("tickets", show("Now on sale", "Second night added"))).toContain("Second night");
    expect(await after("tickets", show("Over"))).toBe("");

    expect(await after("hall", show("Sold out", "Join the list"))).toBe("");
    expect(await after("hall", show("Join the list"))).toContain("Sold out");

    expect(await after("kettle", kettle(28))).toBe("");
    expect(await after("kettle", kettle(24))).toContain("24.00");
    expect(await after("kettle", kettle(24, "OutOfStock"))).toBe("");
    expect(await after("kettle", kettle(24))).toContain("back in stock");
  });
});

it("never prunes a secret that only a file refers to", async () => {
  const secrets = localSecrets({}, temporaryFolder());
  const imported = await importWatches(Buffer.from("url: https://a.example/?key=k3y"), { keeper: secrets.keeper });
  await secrets.keeper.prune(async () => new Set(), -1000);
  expect(await secrets.read("env", Object.keys(imported.secrets)[0])).toBe("k3y");
});
