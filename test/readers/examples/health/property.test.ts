import { expect, it } from "vitest";
import { testWorld } from "../../../support/world.ts";
import { liveThrough } from "./history.ts";

const SEEDS = 40;
const STEPS = 10;

it("is never healthy with wrong rows, through generated news, redesigns and outages in any order", async () => {
  const results = [];
  for (let seed = 1; seed <= SEEDS; seed++) results.push(...(await liveThrough(seed, STEPS, testWorld())));
  const ending = (end, step?) =>
    results
      .filter((one) => one.end === end && (!step || one.step === step))
      .map(({ seed, what, reason }) => ({ seed, what, reason }));

  expect(ending("wrong")).toEqual([]);
  expect(ending("flagged", "news")).toEqual([]);
  expect(ending("untaught")).toEqual([]);
  // A watch that gave up on every redesign would never be wrong either.
  expect(ending("right", "redesign").length).toBeGreaterThan(19 * ending("flagged", "redesign").length);
  expect(ending("flagged", "outage").length).toBeGreaterThan(SEEDS);
}, 180_000);

it("takes no stale copies for rows when a redesign also replaces every row", async () => {
  const ends = (await liveThrough(687, 1, testWorld())).map(({ end }) => end);
  expect(ends).toEqual(["flagged"]);
});

it.each(["name", "link"])("notices one row whose name is a neighbour's text, when the key is its %s", async (key) => {
  expect((await liveThrough(1051, STEPS, testWorld(), key)).map(({ end }) => end)).not.toContain("wrong");
});
