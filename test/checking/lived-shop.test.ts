import { expect, it } from "vitest";
import { faultsOfLife } from "./lived-shop.ts";

const [FIRST, LAST] = (process.env.SEEDS ?? "1-30").split("-").map(Number);

it("stores and tells just what a shop did, through sales, terms, redirects, absences, mistakes and rollbacks", async () => {
  const faults = [];
  for (let seed = FIRST; seed <= LAST; seed++) faults.push(...(await faultsOfLife(seed)).slice(0, 1));
  expect(faults).toEqual([]);
}, 900_000);

it("dates a change by its page, though the check goes on to send a notice as well as the alert", async () => {
  expect(await faultsOfLife(7457)).toEqual([]);
});
