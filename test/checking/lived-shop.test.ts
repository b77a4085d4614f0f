import { expect, it } from "vitest";
import { faultsOfLife } from "./lived-shop.ts";

const [FIRST, LAST] = (process.env.SEEDS ?? "1-30").split("-").map(Number);

it("stores and tells just what a shop did, through sales, terms, redirects, absences, mistakes and rollbacks", async () => {
  const faults = [];
  for (let seed = FIRST; seed <= LAST; seed++) faults.push(...(await faultsOfLife(seed)).slice(0, 1));
  expect(faults).toEqual([]);
}, 900_000);
