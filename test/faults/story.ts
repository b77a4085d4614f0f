import { addWatch } from "../../shared/app/add.ts";
import { DAY, MINUTE } from "../support/clock.ts";
import { numbered, tea } from "../support/listing-site.ts";
import { generatedShop, itemOf, LAYOUTS } from "../support/sitemap-shop.ts";
import { cards, EXAMPLES, priceless, TEAS, table } from "../support/teas.ts";
import { SETTINGS } from "../support/world.ts";

export const NAMES = ["list", "paged", "w"];
export const CHANNEL = "webhook:https://hooks.example/prices";

const { Assam: _, ...REST } = TEAS;
const CHEAPER = { ...REST, Sencha: "£5.95", Lapsang: "£6.30" };
const CHEAPEST = { ...CHEAPER, Sencha: "£5.50", Oolong: "£9.90" };
const LONG = Array.from({ length: 15 }, (_, n) => tea(n));
const LONGER = [...LONG.toSpliced(8, 1).with(1, [LONG[1][0], "£3.00"]).with(13, [LONG[14][0], "£3.10"]), tea(20)];

/** What the three sites show on each day. The watches are added on the first. */
export const DAYS = [
  { list: cards(), paged: LONG, shop: { 0: {}, 1: {}, 2: {} } },
  // Changes everywhere. A row leaves the long list, and a product the shop.
  { list: cards(CHEAPER), paged: LONGER, shop: { 0: { price: "9.99" }, 2: {}, 3: {} } },
  // Redesigns. The missing row is removed at its second pass, and the product's target is retired.
  { list: table(CHEAPEST), paged: LONGER, shop: { 0: { price: "8.99" }, 2: {}, 3: {} }, layout: LAYOUTS.redesigned },
  // A change that no repair can follow. The product comes back at another price.
  {
    list: priceless(),
    paged: LONGER,
    layout: LAYOUTS.redesigned,
    shop: { 0: { price: "8.99" }, 1: { price: "14.50" }, 2: {}, 3: {} },
  },
  // The list recovers, and the product goes again.
  { list: table(CHEAPER), paged: LONGER, shop: { 0: { price: "8.99" }, 2: {}, 3: {} }, layout: LAYOUTS.redesigned },
];

/** The story's sites and channels, on `store`. Three pages of the long list do not fit in one invocation. */
export function storyOn(store) {
  const t = generatedShop(0, store);
  const { fetcher } = t.world;
  const site = { day: DAYS[0], pageMs: 0 };
  t.world.fetcher = {
    async fetchPage(request) {
      const url = new URL(request.url);
      if (url.host === "shop.example") return fetcher.fetchPage(request);
      if (url.host === "paged.example") t.clock.advance(site.pageMs);
      const page = url.host === "list.example" ? site.day.list : pageOf(site.day.paged, url);
      return { ok: true, url: url.href, bytes: Buffer.from(page) };
    },
  };
  const show = (day: number) => {
    Object.assign(site, { day: DAYS[day], pageMs: day && 2 * MINUTE });
    t.items.clear();
    for (const [n, change] of Object.entries(site.day.shop)) t.items.set(+n, { ...itemOf(+n), ...change });
    t.publish(site.day.layout);
    t.pages["/index.xml"] = t.pages["/index.xml"].replace(/<sitemap><loc>[^<]*pages.xml.*?<\/sitemap>/, "");
  };
  return { ...t, show };
}

function pageOf(stock, url: URL) {
  const at = Number(url.searchParams.get("page") ?? 1);
  return cards(Object.fromEntries(stock.slice((at - 1) * 6, at * 6))).replace("</main>", `${numbered(at, 3)}</main>`);
}

export async function addWatches(t) {
  const settings = { everyMs: DAY, notify: [CHANNEL] };
  const add = (name, examples, when = []) =>
    addWatch(t.world, {
      name,
      urls: [`https://${name}.example/teas`],
      teaching: { examples },
      settings: { ...SETTINGS, ...settings, when },
    });
  t.show(0);
  await add("list", EXAMPLES, ["price below 7", "lowest price"]);
  await add(
    "paged",
    [1, 3].map((n) => ({ name: LONG[n][0], price: LONG[n][1] })),
  );
  await t.add(settings);
}
