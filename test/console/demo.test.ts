import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { livePast } from "../../cli/demo/town/past.ts";
import { withTown } from "../../cli/demo/town/town.ts";
import { checkNow } from "../../shared/app/check.ts";
import { applyTeaching, proposeTeaching } from "../../shared/app/teach.ts";
import { openLocal } from "../../shared/backends/local/open.ts";
import type { World } from "../../shared/ports/world.ts";
import { testWorld } from "../support/world.ts";
import { describeInBrowser, openConsole, violationsOf } from "./harness.ts";

let world: World;

beforeAll(async () => {
  const home = mkdtempSync(join(tmpdir(), "wrapwatch-test-"));
  const store = openLocal(home);
  const present = { ...testWorld(store).world, defaultChannels: [] };
  await livePast(present, present.clock.nowMs());
  world = withTown(present, present.clock.nowMs());
  return () => {
    store.close();
    rmSync(home, { recursive: true });
  };
});

it("has an outage, a repair, a breakage, a doubt, new terms, failed messages and one product in several shops", async () => {
  const { call } = await openConsole(world);
  const statuses = async (name) => (await call(`/watches/${name}/checks`)).body.checks.map(({ status }) => status);
  expect(await statuses("brewhouse")).toContain("unavailable");
  expect(await statuses("coffee-beans")).toContain("repaired");
  const { watches, totals } = (await call("/watches")).body;
  expect([watches[0].name, watches[0].status, totals.attention]).toEqual(["loose-teas", "broken", 2]);
  expect(watches[1]).toMatchObject({ name: "used-machines", problem: { unsure: { field: "price" } } });
  const { sole } = watches.find(({ name }) => name === "subscription");
  expect((await call(`/watches/subscription/rows/${sole.ref}`)).body.newTerms).toHaveLength(1);
  expect((await call("/deliveries")).body.total).toBe(2);
  expect((await call("/watches/brewhouse/rows?only=sold-out")).body.total).toBe(1);
  expect((await call("/products?search=espresso")).body.products[0].quotes).toHaveLength(4);
});

/** Each with what shows that it has loaded, and what to click. */
const SCREENS = [
  ["/", ".change"],
  ["/watches/brewhouse", ".sparkline", "text=Alto Burr Grinder >> nth=0", ".steps"],
  ["/watches/loose-teas", ".sparkline", "button:has-text('Download')", "dialog"],
  ["/watches/espresso-machine", ".steps"],
  ["/watches/used-machines", ".sparkline", "text=Settle it", ".page-pane[data-ready]"],
  ["/watches/subscription", ".terms text"],
  ["/watches/returns-policy/changes", ".words"],
  ["/watches/coffee-beans/checks", ".checks li"],
  ["/watches/brewhouse/settings", ".would-send li"],
  ["/changes", ".change"],
  ["/compare", ".matrix", ".matrix .name >> nth=0", ".steps >> nth=0"],
  ["/products", ".matrix", ".matrix .name >> nth=0", ".steps >> nth=0"],
  ["/products/matches", ".pair"],
  ["/products/settings", ".would-send li"],
  ["/products/import", ".own-shop"],
  ["/alerts", "text=Send a test", "text=Add a channel", "dialog"],
];

describeInBrowser("every screen", () => {
  it.each([1280, 360])(
    "passes axe, fits %i pixels and loads nothing from elsewhere",
    { timeout: 240_000 },
    async (width) => {
      const { visit, origin } = await openConsole(world);
      const page = await visit("/", { viewport: { width, height: 800 }, reducedMotion: "reduce" });
      const faults: string[] = [];
      page.on("request", (request) => request.url().startsWith(origin) || faults.push(request.url()));
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      for (const [path, loaded, button, opened] of SCREENS) {
        await page.goto(origin + path);
        await page.locator(loaded).first().waitFor({ state: "attached" });
        faults.push(...(await violationsOf(page)));
        if (await page.evaluate("document.documentElement.scrollWidth > innerWidth"))
          faults.push(`${path} is too wide`);
        if (!button) continue;
        await page.click(button);
        await page.locator(opened).waitFor();
        faults.push(...(await violationsOf(page)));
      }
      expect(faults).toEqual([]);
    },
  );
});

it("has a broken watch that two examples fix", async () => {
  const examples = [
    { name: "Jasmine Pearls", kind: "Green", price: "£9.60" },
    { name: "Vanilla Rooibos", kind: "Herbal", price: "£3.10" },
  ];
  await applyTeaching(world, await proposeTeaching(world, "loose-teas", { examples, notRows: [] }));
  expect((await checkNow(world, "loose-teas")).checks).toMatchObject([{ status: "ok", rows: 8 }]);
});
