import { describe, expect, it } from "vitest";
import { rollBack } from "../../../shared/app/manage.ts";
import { replay } from "../../../shared/app/replay.ts";
import { applyTeaching, proposeTeaching } from "../../../shared/app/teach.ts";
import { sweep } from "../../../shared/retention/sweep.ts";
import { updateWatch } from "../../../shared/store/watches.ts";
import { copy, elsewhere } from "../../copying/stores.ts";
import { memoryStore } from "../../faults/memory-store.ts";
import { simulatedStack } from "../../faults/stack.ts";
import { BACKENDS, onStandIns } from "../../support/backends.ts";
import { productOf } from "../../support/catalogue-shop.ts";
import { addedShop, expectTold, PLATFORMS, reprice, restore, withdraw } from "../../support/catalogue-watch.ts";
import { DAY, HOUR, MINUTE } from "../../support/clock.ts";

it.each(BACKENDS)(
  "keeps to its schedule through a withdrawn catalogue and a sweep, on %s",
  { timeout: 240_000 },
  async (_, open) => {
    const t = await addedShop("Shopify", await open())(10, { keep: "1d" });
    const refs = await t.refs();
    const scheduled = async (count: number) => {
      t.clock.advance(HOUR + MINUTE);
      t.server.requests.length = 0;
      await t.runOnce();
      await expectTold(t, count);
    };
    await scheduled(0);
    reprice([t.shop.products[4]]);
    await scheduled(3);
    expect(t.pagesAsked()).toHaveLength(3);
    withdraw(t.shop);
    reprice([t.shop.products[0]]);
    await scheduled(1);
    restore(t.shop);
    await scheduled(0);

    // The archive dates its files by the real clock, which is years behind the test's.
    for (let day = 0; day < 2; day++) {
      t.clock.advance(2 * DAY);
      expect(await sweep(t.world, { budgetMs: HOUR })).toMatchObject({ isDone: true, faults: [] });
    }
    t.shop.products.splice(1, 1, productOf(50));
    await scheduled(2);
    expect((await t.refs()).filter((ref) => refs.includes(ref))).toHaveLength(refs.length - 1);
    expect((await t.source()).kind).toBe("catalogue");
  },
);

it("is copied to a stack, and goes on there from its catalogue", { timeout: 240_000 }, async () => {
  const t = await addedShop("WooCommerce")(5);
  await t.round();
  const backend = await onStandIns();
  const there = elsewhere(backend);
  Object.assign(there.world, { secrets: backend.secrets, fetcher: t.world.fetcher });
  expect(await copy(t, there)).not.toHaveProperty("refusal");
  expect(await there.rows()).toEqual(await t.rows());
  reprice([t.shop.products[0]]);
  there.clock.advance(DAY / 2);
  t.server.requests.length = 0;
  expect(await there.check()).toMatchObject({ status: "ok", added: 0, removed: 0, changed: 1 });
  expect(t.pagesAsked()).toHaveLength(3);
});

describe.each(PLATFORMS)("a watch of a %s catalogue", (platform) => {
  const added = addedShop(platform);

  it("is taught a price, rolled back and replayed, and none of that is news", async () => {
    const t = await added(10);
    const [refs, [product]] = [await t.refs(), t.shop.products];
    const examples = [{ price: `£${(product.variants[0].cents / 100).toFixed(2)}` }];
    const url = t.server.origin + t.shop.pathOf(product);
    await applyTeaching(t.world, await proposeTeaching(t.world, "w", { url, examples, notRows: [] }));
    expect((await t.watch()).wrapperVersion).toBe(2);
    await t.round();
    await expectTold(t, 0);
    reprice(t.shop.products.slice(0, 2));
    await t.round();
    await expectTold(t, 2);

    await rollBack(t.world, "w");
    await t.round();
    await expectTold(t, 0);
    const changes = await t.changes();
    expect(changes).toHaveLength(2);
    await replay(t.world, "w");
    expect(await t.changes()).toEqual(changes);
    expect([await t.refs(), (await t.source()).kind]).toEqual([refs, "catalogue"]);
  });

  it("is replayed across a time when its variants were unsure", async () => {
    const t = await added(5, {}, (shop) => Object.assign(shop, { pages: "whole" }));
    withdraw(t.shop);
    expect((await t.round()).status).toBe("partial");
    restore(t.shop);
    t.shop.products[4].variants[1].cents++;
    await t.round();
    await expectTold(t, 1);
    const changes = await t.changes();
    await replay(t.world, "w");
    expect(await t.changes()).toEqual(changes);
  });

  it("stays on its pages if it was added before catalogues were read", async () => {
    const t = await added(6, { source: "pages" });
    await updateWatch(t.world.table, (await t.watch()).id, (watch) => ({
      ...watch,
      settings: { ...watch.settings, source: undefined },
      site: { ...watch.site, source: undefined },
    }));
    await t.edit({ every: "2h" });
    await t.round(2 * DAY);
    expect(t.asked().filter((path) => /json/.test(path))).toEqual([]);
    expect(await t.source()).toEqual({ kind: "pages", why: expect.stringContaining("as before") });
  });

  it("is read by several workers in turn where each has time for little, and no page of it twice", async () => {
    const t = await addedShop(platform, memoryStore())(20, { every: "12h" }, (shop) =>
      Object.assign(shop, { pageSize: 4 }),
    );
    reprice([t.shop.products[0], t.shop.products[19]]);
    t.clock.advance(12 * HOUR);
    t.server.requests.length = 0;
    const stack = simulatedStack(t.world, {
      intercept(call) {
        if (call.name === "fetch") t.clock.advance(25_000);
        return call.run();
      },
    });
    await stack.runFor(HOUR);
    expect(stack.timeouts).toEqual([]);
    expect(t.asked()).toEqual([...new Set(t.asked())]);
    await expectTold(t, 4);
  });
});
