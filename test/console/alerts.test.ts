import { describe, expect, it } from "vitest";
import { addChannel } from "../../shared/app/channels.ts";
import { cards, EXAMPLES, TEAS } from "../support/teas.ts";
import { testWorld } from "../support/world.ts";
import { describeInBrowser, openConsole, violationsOf } from "./harness.ts";

const HOOK = "webhook:https://hooks.example/a";
const DOWN = { ok: false, isFinal: false, reason: "The service answered 503." };
const GONE = { ok: false, isFinal: true, reason: "The service answered 404." };

/** A default channel that gave this answer to three price drops. */
async function afterDrops(answer) {
  const t = testWorld();
  t.world.defaultChannels = [];
  await addChannel(t.world, "phone", { address: HOOK, isDefault: true });
  t.pages["/"] = cards();
  await t.add(EXAMPLES, { when: ["price down"] });
  t.answers[HOOK] = answer;
  for (const Assam of ["£4.00", "£3.50", "£3.00"]) await t.check(cards({ ...TEAS, Assam }));
  const served = await openConsole(t.world);
  return { ...t, ...served, deliveries: async () => (await served.call("/deliveries")).body };
}

describe("a channel that is down", () => {
  it("lists what waits, and is tried on request", async () => {
    const t = await afterDrops(DOWN);
    const [{ waiting, hasMore }] = (await t.deliveries()).outages;
    expect([waiting.length, hasMore]).toEqual([3, false]);
    const retry = async () => (await t.call("/deliveries/retry", { channel: "phone" })).body;
    expect(await retry()).toEqual({ sent: 0, reason: DOWN.reason });
    delete t.answers[HOOK];
    expect(await retry()).toEqual({ sent: 3, reason: null });
    expect(t.sent.map(({ id }) => id)).toEqual(waiting.map(({ id }) => id));
  });

  it("is up again after a good test", async () => {
    const t = await afterDrops(DOWN);
    delete t.answers[HOOK];
    await t.call("/channels/phone/test", {});
    expect([(await t.deliveries()).outages, t.sent.length]).toEqual([[], 4]);
  });

  it("leaves its messages as failed when it is removed", async () => {
    const t = await afterDrops(DOWN);
    await t.call("/channels/phone", undefined, "DELETE");
    expect(await t.deliveries()).toMatchObject({ outages: [], total: 3 });
  });
});

describeInBrowser("the alerts screen", () => {
  it("dismisses one message for a double click, and brings it back", async () => {
    const t = await afterDrops(GONE);
    const before = await t.deliveries();
    const page = await t.visit("/alerts");
    await page.getByRole("button", { name: "Dismiss" }).first().click();
    await page.getByText("2 failed deliveries").waitFor();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await page.getByRole("button", { name: "Undo" }).click();
    await page.getByText("3 failed deliveries").waitFor();
    expect(await t.deliveries()).toEqual(before);
  });

  it("tries a channel now, and warns of who would go unheard without it", async () => {
    const t = await afterDrops(DOWN);
    const page = await t.visit("/alerts");
    await page.locator(".waiting li").nth(2).waitFor();
    expect(await violationsOf(page)).toEqual([]);
    delete t.answers[HOOK];
    await page.getByRole("button", { name: "Try now" }).click();
    await page.getByText("has been down").waitFor({ state: "detached" });

    const asked = new Promise((resolve) =>
      page.once("dialog", (one) => one.dismiss().then(() => resolve(one.message()))),
    );
    await page.getByRole("button", { name: "Remove" }).click();
    expect(await asked).toBe("Remove the channel phone? Nobody will then be told of changes in w.");
  });
});
