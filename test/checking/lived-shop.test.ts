import { expect, it } from "vitest";
import { faultsOfLife } from "./lived-shop.ts";

const [FIRST, LAST] = (process.env.SEEDS ?? "1-30").split("-").map(Number);

it("stores and tells just what a shop did, through sales, terms, redirects, absences, mistakes and rollbacks", async () => {
  const faults = [];
  for (let seed = FIRST; seed <= LAST; seed++) faults.push(...(await faultsOfLife(seed)).slice(0, 1));
  expect(faults).toEqual([]);
}, 900_000);

it.each([
  ["a check that sends a notice after its alert", 7457],
  ["a mistake after a repair that changed most rows", 10179],
  ["a row that returns at a price that a mistake hid", 11040],
])("is true through %s", async (_, seed) => {
  expect(await faultsOfLife(seed)).toEqual([]);
});
