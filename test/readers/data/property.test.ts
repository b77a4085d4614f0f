import { expect, it } from "vitest";
import { lifeOfApi } from "./changing-api.ts";

const [FIRST, LAST] = (process.env.SEEDS ?? "1-40").split("-").map(Number);

it("gives the right rows of an API whose shape and values change, or says that it cannot", async () => {
  const lives = [];
  for (let seed = FIRST; seed <= LAST; seed++) lives.push(await lifeOfApi(seed));
  const sum = (name) => lives.reduce((total, life) => total + life[name], 0);
  expect(lives.flatMap(({ faults }) => faults)).toEqual([]);
  expect(sum("flagged") / (sum("right") + sum("flagged"))).toBeLessThan(0.05);
}, 900_000);
