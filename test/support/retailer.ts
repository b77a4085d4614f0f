import { deliverPending } from "../../shared/app/alerts.ts";
import { checkNow } from "../../shared/app/check.ts";
import { importCatalog, readNewPages, readProductSheet } from "../../shared/app/import-catalog.ts";
import { reportOf, requireCatalog } from "../../shared/app/report.ts";
import { lookAtPricesNow } from "../../shared/products/job.ts";
import { testWorld } from "./world.ts";

export const HOOK = "webhook:https://hooks.example/prices";

export function barcode(number: number) {
  const digits = `40063${String(number).padStart(7, "0")}`;
  const sum = [...digits].reduce((total, digit, at) => total + Number(digit) * (at % 2 ? 3 : 1), 0);
  return digits + ((10 - (sum % 10)) % 10);
}

const offerOf = ({ price, currency = "EUR", isSoldOut = false, ...rest }) => ({
  ...{ "@type": "Offer", price: Number(price).toFixed(2), priceCurrency: currency, ...rest },
  availability: `https://schema.org/${isSoldOut ? "OutOfStock" : "InStock"}`,
});

/** A product's page with its markup. `variants` are offers with names of their own. */
export function productPage({ name, gtin, variants, note = "", ...offer }) {
  const offers = variants ? variants.map(offerOf) : offerOf(offer);
  const product = { "@context": "https://schema.org", "@type": "Product", name, gtin13: gtin, offers };
  const [first] = [offers].flat();
  return `<html lang="en"><head><title>${name}</title><script type="application/ld+json">${JSON.stringify(product)}</script></head><body><nav><a href="/">Home</a> <a href="/a">Offers</a> <a href="/b">Help</a></nav><main><h1>${name}</h1><p class="price">${first.price} ${first.priceCurrency} ${note}</p></main></body></html>`;
}

export const listPage = (rows) =>
  `<html lang="en"><body><h1>Everything</h1><ul class="grid">${rows.map(([name, price], at) => `<li class="card"><a href="/item/${at}"><h2>${name}</h2></a><p class="price">${price}</p></li>`).join("")}</ul></body></html>`;

/** A retailer's store. The scripted site answers by path, so each shop's paths begin with its letter. */
export function retailer(backend?) {
  const t = testWorld(backend);
  return {
    ...t,
    async load(csv, { currency = "EUR", ...choices } = {}) {
      const sheet = await readProductSheet(Buffer.from(csv), "products.csv", { currency });
      const imported = await importCatalog(t.world, {
        sheet,
        choices: { currency, ...choices },
        settings: { delay: "0s" },
      });
      await readNewPages(t.world, imported);
      await deliverPending(t.world);
      return imported;
    },
    report: async (options?) => reportOf(t.world, await requireCatalog(t.world.table), options),
    /** Checks some watches two hours later, and gives the lines that were sent for that. */
    async round(...names) {
      const from = t.sent.length;
      t.clock.advance(2 * 3_600_000);
      for (const name of names) await checkNow(t.world, name);
      await lookAtPricesNow(t.world);
      await deliverPending(t.world);
      return t.sent.slice(from).flatMap(({ lines }) => lines);
    },
  };
}
