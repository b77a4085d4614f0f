import { expect, it, onTestFinished, vi } from "vitest";
import { WatchArchive } from "../../shared/store/archive.ts";
import { cards, linesOf, TEAS, told } from "../support/teas.ts";
import { lines, withWatch } from "../support/world.ts";

/** A watch whose rows were read by earlier rules, which took Assam's price for £420. */
async function misread() {
  const t = await withWatch();
  const { putSnapshot, snapshot } = WatchArchive.prototype;
  const spy = vi.spyOn(WatchArchive.prototype, "snapshot").mockImplementation(async function (hash) {
    const stored = await snapshot.call(this, hash);
    return stored && JSON.parse(JSON.stringify({ ...stored, rules: undefined }).replaceAll("4.20", "420"));
  });
  vi.spyOn(WatchArchive.prototype, "putSnapshot").mockImplementation(function (next) {
    spy.mockRestore();
    return putSnapshot.call(this, next);
  });
  onTestFinished(() => void vi.restoreAllMocks());
  expect(lines(await t.rows())[0]).toBe("Assam|£420");
  return t;
}

it("reports no change for an unchanged page that is now read better", async () => {
  const t = await misread();
  expect(await t.check()).toMatchObject({ status: "ok", changed: 0 });
  expect([lines(await t.rows()), await t.changes()]).toEqual([linesOf(), []]);
});

it("reports what the site did change meanwhile, from the price as it is now read", async () => {
  const t = await misread();
  await t.check(cards({ ...TEAS, Assam: "£4.00" }));
  expect(told(await t.changes())).toEqual(["changed Assam £4.20 £4.00"]);
});
