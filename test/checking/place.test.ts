import { expect, it } from "vitest";
import { addWatch } from "../../shared/app/add.ts";
import { checkNow } from "../../shared/app/check.ts";
import { beat } from "../../shared/store/heartbeat.ts";
import { HOUR, MINUTE } from "../support/clock.ts";
import { cards, EXAMPLES, linesOf, TEAS, told } from "../support/teas.ts";
import { lines, ORIGIN, refusalOf, SETTINGS, testWorld } from "../support/world.ts";

const ABROAD = { ...TEAS, Assam: "£5.20", Sencha: "£8.50" };

/** A running stack, and a watch that was added to it from a machine to which the site shows the usual prices. */
async function addedFromAway() {
  const t = testWorld();
  const fetcher = { fetchPage: async ({ url }) => ({ ok: true, url, bytes: Buffer.from(cards()) }) };
  const away = { ...t.world, fetcher, isAway: true };
  await beat(t.world);
  const settings = { ...SETTINGS, when: ["any change"] };
  await addWatch(away, { name: "w", urls: [`${ORIGIN}/`], teaching: { examples: EXAMPLES }, settings });
  return { ...t, away };
}

it("takes the stack's own prices as the baseline at its next tick, and tells its changes from then on", async () => {
  const t = await addedFromAway();
  t.pages["/"] = cards(ABROAD);
  t.clock.advance(MINUTE);

  const [first] = await t.runOnce();

  expect(first).toMatchObject({ status: "ok", changed: 0, reason: expect.stringContaining("shown other rows") });
  expect(lines(await t.rows()).sort()).toEqual(linesOf(ABROAD).sort());
  expect([await t.changes(), t.notices]).toEqual([[], []]);
  await t.check(cards({ ...ABROAD, Assam: "£5.00" }));
  expect(told(await t.changes())).toEqual(["changed Assam £5.20 £5.00"]);
});

it("leaves such a page to the stack", async () => {
  const t = await addedFromAway();
  await t.check(cards(ABROAD));

  expect(await refusalOf(checkNow(t.away, "w"))).toContain("only the stack checks it");
  expect(await t.changes()).toEqual([]);
});

it("lets either machine check a page that both see alike", async () => {
  const t = await addedFromAway();
  await t.check(cards());
  await t.check(cards(ABROAD));

  expect(await t.changes()).toHaveLength(2);
  expect((await checkNow(t.away, "w")).checks).toMatchObject([{ status: "ok", changed: 2 }]);
});

it("hides no change from a stack that is late for its baseline", async () => {
  const t = await addedFromAway();
  t.clock.advance(HOUR);

  expect(await t.check(cards(ABROAD))).toMatchObject({ changed: 2 });
});
