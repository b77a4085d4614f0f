import { describe, expect, it } from "vitest";
import { archiveOf } from "../../shared/store/archive.ts";
import { cards, page, TEAS, told } from "../support/teas.ts";
import { ORIGIN, testWorld, withWatch } from "../support/world.ts";
import { openConsole } from "./harness.ts";

const SALE = "<del>£7.50</del> £6.00 <small>Save £1.50</small>";
const clubbed = (price = "£7.00", club = "£6.00") => `${price}</p><p>Kettle Circle ${club}`;

async function open(t) {
  const { call } = await openConsole(t.world);
  const rows = async () => (await call("/watches/w/rows")).body.rows;
  const pathOf = async (name: string) =>
    `/watches/w/rows/${(await rows()).find(({ values }) => values.name === name).ref}`;
  return {
    call,
    pathOf,
    why: async (name: string, query = "") => (await call(`${await pathOf(name)}/why${query}`)).body,
    settle: async (name: string, text: string, isConfirmed?: boolean) =>
      call(`${await pathOf(name)}/settle`, { field: "price", text, isConfirmed }),
    prices: async () =>
      Object.fromEntries(
        (await rows()).map(({ values, _unsure }) => [values.name, values.price?.text + (_unsure ? "?" : "")]),
      ),
  };
}

const rolesOf = ({ amounts }) => amounts.map(({ text, role, isRead }) => `${text} ${role}${isRead ? " *" : ""}`);

const kettle = (name: string, price: string) =>
  page(
    `<div class="product"><h1>${name}</h1><p class="price">${price}</p><p>In stock</p><button>Add to basket</button></div>`,
  );

async function kettles(...names: string[]) {
  const t = testWorld();
  for (const name of names) t.pages[`/${name}`] = kettle(name, "£40.00");
  await t.add([], { urls: names.map((name) => `${ORIGIN}/${name}`) });
  return t;
}

describe("a value's explanation", () => {
  it("has the row's own amounts, on the page of the time that is asked for", async () => {
    const t = await withWatch();
    const at = new Date(t.clock.nowMs()).toISOString();
    await t.check(cards({ ...TEAS, Sencha: SALE }));
    const { why } = await open(t);
    expect(rolesOf(await why("Sencha"))).toEqual(["£7.50 former", "£6.00 price *", "£1.50 saving"]);
    expect(rolesOf(await why("Sencha", `?at=${at}`))).toEqual(["£7.50 price *"]);
    expect(await why("Sencha", "?field=name")).toMatchObject({
      read: "Sencha",
      place: { start: expect.any(Number) },
      amounts: [],
    });
  });

  it("does not give a former price the grounds of the price", async () => {
    const t = testWorld();
    t.pages["/k"] = kettle("Kettle", "<span>£99.00</span> <span>£70.00</span>");
    await t.add([], { urls: [`${ORIGIN}/k`] });
    expect((await (await open(t)).why("Kettle")).amounts).toMatchObject([
      { text: "£99.00", role: "former", why: "" },
      { text: "£70.00", why: expect.stringContaining("the lower") },
    ]);
  });

  it("says when the page is no longer kept", async () => {
    const t = await withWatch();
    await t.world.archive.deleteFolder(archiveOf(t.world, await t.watch()).folderOf("pages"));
    expect(await (await open(t)).why("Sencha")).toMatchObject({ value: { text: "£7.50" }, isKept: false, frame: null });
  });

  it("marks the member of a record in data", async () => {
    const t = testWorld();
    t.pages["/"] = JSON.stringify(
      Object.entries(TEAS).map(([name, price]) => ({ name, cost: { now: price, trade_price: "£1.00" } })),
    );
    await t.add([
      { name: "Assam", price: "£4.20" },
      { name: "Sencha", price: "£7.50" },
    ]);
    const { members, frame } = await (await open(t)).why("Matcha");
    expect([frame, members.find(({ field }) => field === "price").text, members.length]).toEqual([null, "£15.25", 3]);
  });

  it("is on the row's own page for a value that comes from there", async () => {
    const t = testWorld();
    const names = ["Alto", "Brume", "Corvo"];
    for (const [at, name] of names.entries()) t.pages[`/${name}`] = kettle(name, `£4${at}.00`);
    t.pages["/"] = page(
      `<h1>Kettles</h1><ul>${names.map((name) => `<li><a href="/${name}">${name}</a></li>`).join("")}</ul>`,
    );
    await t.add([{ name: "Alto" }, { name: "Corvo" }], { follow: true });
    await t.check();
    const why = await (await open(t)).why("Brume");
    expect([why.url, rolesOf(why)]).toEqual([`${ORIGIN}/Brume`, ["£41.00 price *"]]);
  });

  it("is refused for a row, a column or a time that there is not", async () => {
    const { call, pathOf } = await open(await withWatch());
    const path = await pathOf("Sencha");
    const paths = [
      "/watches/w/rows/0-0/why",
      `${path}/why?at=2001-01-01T00:00:00Z`,
      `${path}/why?field=colour`,
      `${path}/why?at=soon`,
    ];
    expect(await Promise.all(paths.map(async (one) => (await call(one)).status))).toEqual([404, 404, 400, 400]);
  });
});

describe("settling a doubt", () => {
  it.each(["£7.00", "£6.00"])("for %s holds at later checks, and leaves the other rows", async (text) => {
    const t = await withWatch();
    await t.check(cards({ ...TEAS, Sencha: clubbed() }));
    const { why, settle, prices } = await open(t);
    expect(await why("Sencha")).toMatchObject({ value: { text: "£7.50" }, doubt: { isOpen: true, isOfTerms: false } });
    expect((await settle("Sencha", text)).body).toEqual({ alters: [] });
    expect(await prices()).toEqual({ ...TEAS, Sencha: text });
    expect(told(await t.changes())).toEqual([`changed Sencha £7.50 ${text}`]);
    await t.check(cards({ ...TEAS, Sencha: clubbed("£7.20", "£6.20") }));
    expect(await prices()).toEqual({ ...TEAS, Sencha: text.replace(".00", ".20") });
  });

  it("stores nothing if the page has changed since its owner saw it", async () => {
    const t = await withWatch();
    await t.check(cards({ ...TEAS, Sencha: clubbed() }));
    t.pages["/"] = cards({ ...TEAS, Sencha: clubbed("£9.00", "£8.00") });
    const { settle, prices } = await open(t);
    for (const text of ["£7.00", "£6.00", "£1.00"]) expect((await settle("Sencha", text)).status).toBe(400);
    expect((await prices()).Sencha).toBe("£7.50?");
  });

  it("asks before it alters a value that was sure, so a wrong choice can be put right", async () => {
    const t = await withWatch();
    await t.check(cards({ ...TEAS, Sencha: clubbed() }));
    const { settle, prices } = await open(t);
    await settle("Sencha", "£6.00");
    expect((await settle("Sencha", "£7.00")).body.alters).toEqual([
      { title: "Sencha", before: "£6.00", after: "£7.00" },
    ]);
    expect((await prices()).Sencha).toBe("£6.00");
    await settle("Sencha", "£7.00", true);
    expect(await prices()).toEqual({ ...TEAS, Sencha: "£7.00" });
  });

  it.each([0, 1])("on one product's page holds for the watch's others, for amount %i", async (at) => {
    const t = await kettles("Alto", "Brume");
    for (const name of ["Alto", "Brume"]) t.pages[`/${name}`] = kettle(name, clubbed("£38.00", "£35.00"));
    await t.check();
    const { settle, prices } = await open(t);
    expect(await prices()).toEqual({ Alto: "£40.00?", Brume: "£40.00?" });
    const text = ["£38.00", "£35.00"][at];
    expect((await settle("Alto", text)).body).toEqual({ alters: [] });
    await t.runOnce();
    expect(await prices()).toEqual({ Alto: text, Brume: text });
  });
});

it("accepts new terms on every page that has them, as a new stretch and no change", async () => {
  const t = await kettles("Alto", "Brume");
  for (const name of ["Alto", "Brume"]) t.pages[`/${name}`] = kettle(name, "€47.00");
  await t.check();
  const { call, pathOf, prices } = await open(t);
  const path = await pathOf("Alto");
  expect((await call(path)).body).toMatchObject({
    doubts: [{ label: "Other currency", isOfTerms: true, to: null }],
    newTerms: [],
  });
  t.clock.advance(60_000);
  expect((await call(`${path}/accept-terms`, {})).body).toEqual({ isNew: true, left: 0 });
  expect(await prices()).toEqual({ Alto: "€47.00", Brume: "€47.00" });
  expect((await call(path)).body.newTerms).toMatchObject([{ label: "Other currency" }]);
  expect(await t.changes()).toEqual([]);
  expect((await call(`${path}/accept-terms`, {})).status).toBe(400);
});

it("accepts no terms from a page that has gone back, or that fails", async () => {
  const t = await kettles("Alto");
  t.pages["/Alto"] = kettle("Alto", "€47.00");
  await t.check();
  const { call, pathOf, prices } = await open(t);
  const accept = async () => (await call(`${await pathOf("Alto")}/accept-terms`, {})).body;
  t.pages["/Alto"] = 503;
  expect((await accept()).error).toContain("503");
  t.pages["/Alto"] = kettle("Alto", "£40.00");
  expect([await accept(), await prices()]).toEqual([{ isNew: false, left: 0 }, { Alto: "£40.00" }]);
});
