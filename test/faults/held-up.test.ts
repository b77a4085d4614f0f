import { expect, it } from "vitest";
import { applyEdit, planEdit } from "../../shared/app/edit.ts";
import { reschedule } from "../../shared/store/jobs.ts";
import { DAY, HOUR, MINUTE } from "../support/clock.ts";
import { generatedShop, itemOf, LAYOUTS } from "../support/sitemap-shop.ts";
import { cards, TEAS } from "../support/teas.ts";
import { listingWatch } from "../support/watches.ts";
import { memoryStore } from "./memory-store.ts";
import { type Call, simulatedStack } from "./stack.ts";
import { CHANNEL } from "./story.ts";

// Races that need a longer or a narrower coincidence than the story's faults make.

/** A shop whose worker is held up before the first call that `fits`, until `wake`. */
async function heldUpShop(fits: (call: Call) => boolean, shop = generatedShop(2, memoryStore())) {
  await shop.add({ everyMs: DAY, notify: [CHANNEL] });
  let resume: () => void;
  const intercept = (call: Call) =>
    !resume && fits(call) ? call.abandon(new Promise<void>((done) => (resume = done))).then(call.run) : call.run();
  const stack = simulatedStack(shop.world, { intercept });
  return {
    ...shop,
    async day(change = () => {}, layout = LAYOUTS.usual) {
      change();
      shop.publish(layout);
      shop.clock.advance(DAY);
      await stack.runFor(40 * MINUTE);
    },
    async wake() {
      resume();
      await new Promise(setImmediate);
    },
    prices: () =>
      [...new Map(shop.sent.map((one) => [one.id, one])).values()].flatMap(({ lines }) =>
        lines.map(({ moves }) => moves[0].after),
      ),
  };
}

it("keeps a product that has come back, when its old tombstone is written late", async () => {
  const shop = await heldUpShop(({ name, at }) => name === "put" && at.startsWith("rows#"));
  await shop.day(() => shop.items.delete(1));
  await shop.day();
  await shop.day(() => shop.items.set(1, itemOf(1)));
  await shop.wake();
  expect((await shop.rows()).map(({ sku }) => sku).sort()).toEqual(["SKU-0", "SKU-1"]);
});

it("does not gather an alert again that another sender has sent", async () => {
  const shop = await heldUpShop(({ name, at }) => name === "get" && at.includes(" tray-"));
  for (const price of ["9.99", "8.99"]) await shop.day(() => shop.change(0, { price }));
  await shop.wake();
  await shop.day(() => shop.change(0, { price: "7.99" }));
  expect(shop.prices()).toEqual(["£9.99", "£8.99", "£7.99"]);
});

it("does not take a later message for the one that it has sent", async () => {
  const shop = await heldUpShop(({ name }) => name === "deliver");
  await shop.day(() => shop.change(0, { price: "9.99" }));
  shop.answers[CHANNEL] = { ok: false, isFinal: false, reason: "The service answered 503." };
  await shop.day(() => shop.change(0, { price: "8.99" }));
  delete shop.answers[CHANNEL];
  await shop.wake();
  await shop.day();
  expect(shop.prices()).toEqual(["£9.99", "£8.99"]);
});

it("reads a misread page again, although the check that learned how died before it said so", async () => {
  const blank = generatedShop(1, memoryStore());
  blank.change(0, { markup: false });
  blank.publish(LAYOUTS.obscure);
  let hasLearned = false;
  const shop = await heldUpShop(({ name, at }) => {
    hasLearned ||= name === "archive" && at.startsWith("wrappers/");
    return hasLearned && name === "list" && at.startsWith("targets#");
  }, blank);
  await reschedule(shop.world, (await shop.watch()).id, shop.clock.nowMs() + 30 * DAY, ({ last }) => last.rows > 0);
  await shop.day(() => shop.items.set(1, itemOf(1)), LAYOUTS.obscure);
  expect((await shop.rows()).map(({ price }) => price.amount).sort()).toEqual(["12.00", "13.07"]);
});

it("does not check on the old terms when an edit falls between its reads of the watch and the head", async () => {
  const t = await listingWatch();
  t.pages["/"] = cards({ ...TEAS, Sencha: "£5.95" });
  t.clock.advance(HOUR);
  let isEdited = false;
  const intercept = async (call: Call) => {
    if (!isEdited && call.name === "get" && call.at.startsWith("targets#")) {
      isEdited = true;
      const watch = await t.watch();
      await applyEdit(t.world, await planEdit(t.world, watch, { settings: { ...watch.settings, ignore: ["price"] } }));
    }
    return call.run();
  };
  await simulatedStack(t.world, { intercept }).runFor(5 * MINUTE);
  expect([t.requests.length, await t.changes()]).toEqual([1, []]);
});
