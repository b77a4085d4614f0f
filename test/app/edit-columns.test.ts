import { describe, expect, it } from "vitest";
import { applyEdit, type Edit, planEdit, restorableColumns } from "../../shared/app/edit.ts";
import { rollBack } from "../../shared/app/manage.ts";
import { applyTeaching, proposeTeaching } from "../../shared/app/teach.ts";
import { rowHistory } from "../../shared/history/history.ts";
import { listedRows } from "../../shared/history/rows.ts";
import { collect } from "../../shared/streams.ts";
import { BACKENDS } from "../support/backends.ts";
import { page, TEAS } from "../support/teas.ts";
import { ORIGIN, refusalOf, testWorld } from "../support/world.ts";

const ORIGINS = ["India", "Ceylon", "Japan", "China", "Africa", "Bengal", "Taiwan", "Kyoto"];
const teas = (changes = {}) =>
  Object.entries(TEAS).map(([name, price], at) => ({ name, price, origin: ORIGINS[at], ...changes[name] }));

const listed = (changes?) =>
  page(
    `<h1>Teas</h1><ul>${teas(changes)
      .map(
        (one) =>
          `<li class="card"><h2>${one.name}</h2><i class="from">${one.origin}</i><p class="price">${one.price}</p></li>`,
      )
      .join("")}</ul>`,
  );
const redesigned = (changes?) =>
  page(
    `<h1>Teas</h1><table>${teas(changes)
      .map((one) => `<tr><td><b>${one.price}</b></td><td>${one.name}</td><td><em>${one.origin}</em></td></tr>`)
      .join("")}</table>`,
  );
const asData = (changes?) => JSON.stringify(teas(changes));

async function open(settings = {}, pageOf = listed, backend?) {
  const t = testWorld(backend);
  t.pages["/"] = t.pages["/more"] = pageOf();
  await t.add([teas()[1], teas()[4]], { key: ["name"], ...settings });
  const edit = async (changes: Edit) => applyEdit(t.world, await planEdit(t.world, await t.watch(), changes));
  return { ...t, edit };
}

const SENCHA = (price: string) => ({ Sencha: { price } });
const QUIET = { status: "ok", added: 0, removed: 0, changed: 0 };

describe.each([
  ["a page", listed],
  ["data", asData],
])("the columns of %s", (_, pageOf) => {
  it("are renamed in rows, history, the key and rules, with no change", async () => {
    const t = await open({ when: ["lowest price", "origin contains origin"], ignore: [] }, pageOf);
    await t.check(pageOf(SENCHA("£6.00")));
    await t.check(pageOf(SENCHA("£7.00")));
    const watch = await t.edit({ rename: { name: "tea", price: "cost", origin: "grown in" } });
    expect(watch.key).toEqual(["tea"]);
    expect(watch.settings.when).toEqual(["lowest cost", '"grown in" contains origin']);
    expect(await t.check()).toMatchObject(QUIET);
    t.notices.length = 0;
    expect(await t.check(pageOf(SENCHA("£6.50")))).toMatchObject({ ...QUIET, changed: 1 });
    expect(t.notices).toEqual([]);
    await t.check(pageOf(SENCHA("£5.50")));
    expect(t.notices).toHaveLength(1);
    const { ref } = (await collect(listedRows(t.world, watch)))[2];
    const { observations } = await rowHistory(t.world, watch, ref);
    expect(observations.map(({ row }) => row.cost.text)).toEqual(["£7.50", "£6.00", "£7.00", "£6.50", "£5.50"]);
    expect((await t.changes()).map(({ before }) => Object.keys(before).join())).toEqual(
      Array(4).fill("tea,cost,grown in"),
    );
  });

  it("are dropped with their changes, and come back with them", async () => {
    const t = await open({}, pageOf);
    const moved = { Assam: { origin: "Kenya" } };
    await t.check(pageOf(moved));
    await t.edit({ drop: ["origin"] });
    expect(await t.changes()).toEqual([]);
    expect(await t.check(pageOf({ Assam: { origin: "Nepal" }, ...SENCHA("£6.00") }))).toMatchObject({
      ...QUIET,
      changed: 1,
    });
    expect(Object.keys((await t.rows())[0])).toEqual(["name", "price"]);
    await t.edit({ restore: ["origin"] });
    expect(await t.check()).toMatchObject(QUIET);
    expect((await t.rows())[0].origin).toBe("Nepal");
    expect(await t.changes()).toHaveLength(2);
  });
});

describe("a renamed column", () => {
  it.each(BACKENDS)("is so in every page's rows, on %s", async (_, opening) => {
    const t = await open({ urls: [`${ORIGIN}/`, `${ORIGIN}/more`] }, listed, await opening());
    await t.edit({ rename: { price: "cost" } });
    await t.check(listed(SENCHA("£6.00")));
    expect(new Set((await t.rows()).map((row) => Object.keys(row).join()))).toEqual(new Set(["name,cost,origin"]));
  });

  it("keeps the peak that a rule measures from", async () => {
    const t = await open({ when: ["price down 10%"] });
    await t.check(listed(SENCHA("£7.00")));
    await t.edit({ rename: { price: "cost" } });
    await t.check(listed(SENCHA("£6.60")));
    expect(t.notices).toHaveLength(1);
  });

  it("outlasts a repair and a rollback, and can have its old name again", async () => {
    const t = await open();
    await t.edit({ rename: { price: "cost" }, drop: ["origin"] });
    expect(await t.check(redesigned())).toMatchObject({ ...QUIET, status: "repaired" });
    expect(await restorableColumns(t.world, await t.watch())).toEqual([]);
    await t.edit({ rename: { cost: "price" } });
    expect(await t.check()).toMatchObject(QUIET);
    t.pages["/"] = listed();
    await rollBack(t.world, "w", 1);
    expect(await t.check()).toMatchObject(QUIET);
    expect(Object.keys((await t.rows())[0])).toEqual(["name", "price"]);
    expect(await t.changes()).toEqual([]);
  });

  it("leaves a rule alone in which its name is only a part of a phrase", async () => {
    const t = await open();
    await t.edit({ rename: { origin: "stock" } });
    await t.edit({ settings: { ...(await t.watch()).settings, when: ["back in stock"] } });
    expect((await t.edit({ rename: { stock: "state" } })).settings.when).toEqual(["back in stock"]);
  });

  it("is taught under its new name", async () => {
    const t = await open();
    await t.edit({ rename: { price: "cost" } });
    const examples = [{ name: "Assam", cost: "£4.20", origin: "India" }];
    await applyTeaching(t.world, await proposeTeaching(t.world, "w", { examples, notRows: [] }));
    expect(await t.check()).toMatchObject(QUIET);
  });
});

it("refuses what would mix histories, or lose the key or a rule", async () => {
  const t = await open({ when: ["origin is Japan"] });
  await t.edit({ rename: { price: "cost" } });
  const before = await t.watch();
  expect(await refusalOf(t.edit({ rename: { origin: "price" } }))).toContain("histories would be mixed");
  expect(await refusalOf(t.edit({ rename: { origin: "name", name: "origin" } }))).toContain("histories would be mixed");
  expect(await refusalOf(t.edit({ drop: ["name"] }))).toContain("tells rows apart");
  expect(await refusalOf(t.edit({ drop: ["origin"] }))).toContain('"origin is Japan" needs');
  expect(await refusalOf(t.edit({ drop: ["colour"] }))).toContain("There is no column");
  expect(await refusalOf(t.edit({ rename: { origin: "a=b" } }))).toContain("A column's name");
  expect(await t.watch()).toEqual(before);
});
