import { addWatch } from "../../../shared/app/add.ts";
import { deliverPending } from "../../../shared/app/alerts.ts";
import { DAY_MS, type Teaching, type Watch, type World } from "../../../shared/app/basics.ts";
import { addChannel } from "../../../shared/app/channels.ts";
import { checkSomeNow } from "../../../shared/app/check.ts";
import { settingsFrom, type TypedSettings } from "../../../shared/app/settings.ts";
import { addCatalog } from "./catalog.ts";
import { TODAY } from "./site.ts";
import { isWorthChecking } from "./small-print.ts";
import { answerOf, CHANNELS, withTown } from "./town.ts";

const SHOPS: Record<string, TypedSettings> = {
  brewhouse: { every: "6h", notify: ["phone"], when: ["price down 10%", "back in stock"] },
  "crema-supply": { every: "12h" },
  "kitchen-depot": { every: "1d" },
};

// biome-ignore format: a line for each part
const LISTS: { name: string; url: string; note: string; rows: string[][]; typed: TypedSettings }[] = [
  {
    name: "coffee-beans", url: "https://northbank-roasters.example/coffee", note: "origin",
    rows: [["Huila Reserve", "Colombia", "£11.50"], ["Nyeri Peaberry", "Kenya", "£14.50"]],
    typed: { every: "3h", notify: ["team"] },
  },
  {
    name: "used-machines", url: "https://second-pour.example/machines", note: "town",
    rows: [["Lever machine from 1978", "Bristol", "£540.00"], ["Sample roaster, 500 g", "York", "£380.00"]],
    typed: { every: "30m", notify: ["phone", "team"], when: ["new", "price down"] },
  },
  {
    name: "loose-teas", url: "https://leaf-and-tin.example/teas", note: "kind",
    rows: [["Earl Grey Cream", "Black", "£4.80"], ["Vanilla Rooibos", "Herbal", "£3.90"]],
    typed: { every: "6h" },
  },
];

const PRODUCT = "https://barista-outlet.example/products/corvo-espresso-machine";

const SINGLE_PAGES: [name: string, url: string, teaching: Teaching][] = [
  ["subscription", "https://morning-post.example/subscription", {}],
  ["returns-policy", "https://morning-post.example/returns", { kind: "text" }],
];

const STEP_DAYS = 0.5;
const MINUTE_MS = 60_000;

/** Six weeks of the real core on a moved clock, up to a few minutes before `openedAtMs`. */
export async function livePast(present: World, openedAtMs: number): Promise<void> {
  let nowMs = 0;
  const moveTo = (day: number): void => {
    nowMs = openedAtMs - (TODAY - day) * DAY_MS;
  };
  const sleep = async (ms: number): Promise<void> => {
    nowMs += ms;
  };
  const world = withTown({ ...present, clock: { nowMs: () => nowMs, sleep } }, openedAtMs);
  moveTo(0);
  const watches = await addWatches(world);
  for (let day = STEP_DAYS; day <= TODAY; day += STEP_DAYS) {
    for (const [turn, watch] of watches.entries()) {
      moveTo(day);
      nowMs += (day < TODAY ? 7 + turn * 37 : turn * 3 - 28) * MINUTE_MS;
      await checkChanged(world, watch, day);
    }
    await deliverPending(world);
  }
  await addCatalog(world);
  await deliverPending(world);
}

async function addWatches(world: World): Promise<Watch[]> {
  await addChannel(world, "phone", { address: CHANNELS.phone, isDefault: true });
  await addChannel(world, "team", { address: CHANNELS.team });
  const watches: Watch[] = [];
  for (const [name, typed] of Object.entries(SHOPS)) {
    const settings = settingsFrom({ ...typed, sitemap: true, tag: ["gear"] });
    watches.push((await addWatch(world, { name, urls: [`https://${name}.example/`], teaching: {}, settings })).watch);
  }
  const settings = settingsFrom({ every: "1h", notify: ["phone"], when: ["price below 600"] });
  watches.push((await addWatch(world, { name: "espresso-machine", urls: [PRODUCT], teaching: {}, settings })).watch);
  for (const [name, url, teaching] of SINGLE_PAGES)
    watches.push(
      (
        await addWatch(world, {
          name,
          urls: [url],
          teaching,
          settings: settingsFrom({ every: "1d", notify: ["phone"] }),
        })
      ).watch,
    );
  for (const { name, url, note, rows, typed } of LISTS) {
    const examples = rows.map(([name = "", text = "", price = ""]) => ({ name, [note]: text, price }));
    const settings = settingsFrom(typed);
    watches.push((await addWatch(world, { name, urls: [url], teaching: { examples }, settings })).watch);
  }
  return watches;
}

/** A check that finds nothing new leaves no record, so those are skipped until the last round. */
async function checkChanged(world: World, watch: Watch, day: number): Promise<void> {
  await checkSomeNow(
    world,
    watch,
    (url) => day === TODAY || isWorthChecking(url, day) || answerOf(url, day) !== answerOf(url, day - STEP_DAYS),
  );
}
