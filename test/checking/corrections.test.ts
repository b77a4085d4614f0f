import { describe, expect, it } from "vitest";
import { rollBack } from "../../shared/app/manage.ts";
import { replay } from "../../shared/app/replay.ts";
import { applyTeaching, proposeTeaching } from "../../shared/app/teach.ts";
import { rowHistory, withdrawnOf } from "../../shared/history/history.ts";
import { pickRow } from "../../shared/history/pick.ts";
import { collect } from "../../shared/streams.ts";
import { memoryStore } from "../faults/memory-store.ts";
import { BACKENDS } from "../support/backends.ts";
import { dieAtCall } from "../support/dying.ts";
import { cards, page, TEAS, told } from "../support/teas.ts";
import { refusalOf, testWorld, withWatch } from "../support/world.ts";

const by = (price: string, factor: number) => `£${(Number(price.slice(1)) * factor).toFixed(2)}`;
/** Two prices for each tea, and neither is the known one: no repair can tell which is meant. */
const tiers = (stock = TEAS) =>
  page(
    `<h1>Loose teas</h1><table>${Object.entries(stock)
      .map(([name, price]) => `<tr><td>${name}</td><td><i>${by(price, 2)}</i></td><td><u>${by(price, 3)}</u></td></tr>`)
      .join("")}</table>`,
  );
const examplesBy = (factor: number) => ["Assam", "Matcha"].map((name) => ({ name, price: by(TEAS[name], factor) }));
const propose = (t, examples) => proposeTeaching(t.world, "w", { examples, notRows: [] });
const teach = async (t, factor: number) => applyTeaching(t.world, await propose(t, examplesBy(factor)));

async function historyOf(t, name = "Sencha") {
  const watch = await t.watch();
  const { ref } = await pickRow(t.world, watch, name);
  const { observations, gaps } = await rowHistory(t.world, watch, ref);
  const texts = (all) => all.map(({ row }) => row?.price.text);
  return {
    prices: [...new Set(texts(observations))],
    gaps: gaps.length,
    withdrawn: texts(await withdrawnOf(t.world, watch, ref)),
  };
}

/** A watch of the third column, in which the second was meant, through one change of Sencha. */
async function mistaken(store) {
  const t = testWorld(store);
  t.pages["/"] = tiers();
  await t.add(examplesBy(3), { notify: ["webhook:https://hooks.example/teas"], when: ["lowest price"] });
  await t.check(tiers({ ...TEAS, Sencha: "£6.00" }));
  await t.check(tiers({ ...TEAS, Sencha: "£7.00" }));
  t.sent.length = 0;
  return t;
}
const CORRECTED = ["changed Sencha £15.00 £12.00", "changed Sencha £12.00 £14.00"];

describe.each(BACKENDS)("on %s", (_, open) => {
  it("a correction withdraws what was misread, and reads those pages again", async () => {
    const t = await mistaken(await open());
    await teach(t, 2);
    expect(told(await t.changes())).toEqual(CORRECTED);
    expect(await historyOf(t)).toEqual({
      prices: ["£15.00", "£12.00", "£14.00"],
      gaps: 0,
      withdrawn: ["£22.50", "£18.00", "£21.00"],
    });
    await t.check(tiers({ ...TEAS, Sencha: "£6.50" }));
    expect(t.sent).toEqual([]);
    await t.check(tiers({ ...TEAS, Sencha: "£5.00" }));
    expect(t.sent).toHaveLength(1);
  });
});

it("leaves a gap where the mistaken version archived nothing", async () => {
  const t = await mistaken(memoryStore());
  for (let round = 0; round < 3; round++) await t.check();
  await teach(t, 2);
  expect((await historyOf(t)).gaps).toBe(1);
});

it("ends the same wherever a rollback is interrupted, once the next check has run", async () => {
  for (let fatal = 1, hasDied = true; hasDied; fatal++) {
    const t = await mistaken(memoryStore());
    await teach(t, 2);
    await teach(t, 3);
    const revive = dieAtCall(t.world, fatal);
    await rollBack(t.world, "w", 2).catch(() => {});
    hasDied = revive();
    await t.check();
    expect([told(await t.changes()), (await historyOf(t)).prices, t.sent]).toEqual([
      CORRECTED,
      ["£15.00", "£12.00", "£14.00"],
      [],
    ]);
  }
});

describe("after a redesign", () => {
  const broken = async () => {
    const t = testWorld();
    t.pages["/"] = cards(Object.fromEntries(Object.entries(TEAS).map(([name, price]) => [name, by(price, 2)])));
    await t.add(examplesBy(2));
    const halves = (stock) => tiers(stock).replace(/<td><u>/g, "<td>&nbsp;</td><td><u>");
    return { t, halves };
  };

  it("a fix with the wrong price, its correction and a replay leave the one true change", async () => {
    const { t, halves } = await broken();
    await rollBack(t.world, "w", 1);
    for (const stock of [TEAS, { ...TEAS, Sencha: "£6.00" }, { ...TEAS, Sencha: "£6.00" }])
      expect(await t.check(halves(stock))).toMatchObject({ status: "broken" });
    for (const factor of [3, 2]) await teach(t, factor);
    for (let round = 0; round < 2; round++) await replay(t.world, "w");
    expect(told(await t.changes())).toEqual(["changed Sencha £15.00 £12.00"]);
  });

  it("a fix on a page that a check has since overtaken gives one drop", async () => {
    const { t, halves } = await broken();
    await rollBack(t.world, "w", 1);
    await t.check(halves(TEAS));
    const proposal = await propose(t, examplesBy(2));
    await t.check(halves({ ...TEAS, Sencha: "£6.00" }));
    await applyTeaching(t.world, proposal);
    await replay(t.world, "w");
    await t.check();
    expect(told(await t.changes())).toEqual(["changed Sencha £15.00 £12.00"]);
  });

  it("a fix that leaves a column empty is refused", async () => {
    const t = testWorld();
    const stocked = cards().replaceAll("<button>", "<em>In stock</em><button>");
    t.pages["/"] = stocked.replace("<em>In stock</em>", "");
    await t.add([
      { name: "Assam", price: "£4.20", stock: "" },
      { name: "Sencha", price: "£7.50", stock: "In stock" },
    ]);
    t.pages["/"] = tiers();
    expect(await refusalOf(propose(t, examplesBy(2)))).toContain('"stock" would be empty');
  });
});

describe("after a repair that came with a sale on most rows", () => {
  const { Sencha: _, ...listed } = TEAS;
  const isOnSale = (name: string) => Object.keys(listed).indexOf(name) < 4;
  const twoColumns = (stock, second) =>
    page(
      `<h1>Loose teas</h1><table>${Object.entries(stock)
        .map(([name, price]) => {
          const first = by(price, isOnSale(name) ? 0.7 : 1);
          return `<tr><td>${name}</td><td><i>${first}</i></td><td>${second(name) && `<u>${second(name)}</u>`}</td></tr>`;
        })
        .join("")}</table>`,
    );

  /** Sencha leaves, the page is redesigned and repaired, and `second` gives the prices of its other column. */
  async function repaired(second) {
    const t = await withWatch({ notify: ["webhook:https://hooks.example/teas"], when: ["price changed"] });
    await t.check(cards(listed));
    const old = await collect(t.world.archive.list(`pages/${(await t.watch()).id}/`));
    expect(await t.check(twoColumns(listed, second))).toMatchObject({ status: "repaired", changed: 4 });
    t.sent.length = 0;
    const examples = Object.keys(listed).map((name) => ({ name, price: second(name) || TEAS[name] }));
    return { t, old, teachSecond: async () => applyTeaching(t.world, await propose(t, examples)) };
  }

  it("a row that returns is not compared with its price in another column", async () => {
    const second = (name: string) => by(TEAS[name], 3);
    const { t, teachSecond } = await repaired(second);
    await teachSecond();
    expect(await t.check(twoColumns(TEAS, second))).toMatchObject({ status: "ok", added: 1 });
    expect(t.sent).toEqual([]);
    await rollBack(t.world, "w", 2);
    expect((await historyOf(t, "Assam")).prices).toEqual(["£4.20", "£2.94"]);
  });

  it("what was read before it stands, if the correction agrees with that", async () => {
    const { t, old, teachSecond } = await repaired((name) => (isOnSale(name) ? by(TEAS[name], 0.9) : ""));
    expect(old).toHaveLength(2);
    await t.world.archive.delete(old.map(({ name }) => name));
    await teachSecond();
    expect(await historyOf(t, "Assam")).toEqual({ prices: ["£4.20", "£3.78"], gaps: 0, withdrawn: ["£2.94"] });
  });
});
