import { describe, expect, it } from "vitest";
import { listingSite, tea } from "../support/listing-site.ts";
import { cards, told } from "../support/teas.ts";
import { lines } from "../support/world.ts";

describe("a watch of new rows only", () => {
  it.each([5, 20])("tells of a key once and of no removal, among %i rows", async (count) => {
    const t = await listingSite(count);
    await t.add({ newOnly: true });
    const [away] = t.shop.stock.splice(0, 1, tea(30));
    await t.check();
    await t.check();
    expect(lines(await t.rows())).toEqual(t.lines());
    t.shop.stock.push(away);
    expect(await t.check()).toMatchObject({ status: "ok", rows: count + 1, added: 0 });
    expect(told(await t.changes())).toEqual([`added ${tea(30).join(" ")}`]);
  });
});

describe("an ignored field", () => {
  it("is kept up to date, and its changes are not reported", async () => {
    const t = await listingSite(6);
    await t.add({ ignore: ["price"] });
    t.shop.stock[2] = [tea(2)[0], "£3.33"];
    t.shop.stock[4] = tea(30);
    expect(await t.check()).toMatchObject({ status: "ok", added: 1, removed: 1, changed: 0 });
    expect(lines(await t.rows())).toEqual(t.lines());
  });

  it.each([
    [{ ignore: ["cost"] }, "the fields are name, price"],
    [{ ignore: ["name"], key: ["name"] }, "tells rows apart"],
    [{ ignore: ["name"] }, "tells rows apart"],
  ])("%j is refused", async (settings, message) => {
    const t = await listingSite(6);
    await expect(t.add(settings)).rejects.toThrow(message);
  });
});

it("takes other white space and another spelling of a price for no change", async () => {
  const t = await listingSite(6);
  await t.add();
  const respelled = ([name, price]) => [name.replace(" ", "\n&nbsp;"), `${price.slice(1)} GBP`];
  t.shop.layout = (stock) => cards(Object.fromEntries(Object.entries(stock).map(respelled)));
  expect(await t.check()).toMatchObject({ status: "ok", rows: 6, added: 0, removed: 0, changed: 0 });
});
