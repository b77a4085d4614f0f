import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { expect, it } from "vitest";
import { threadedMatcher } from "../../shared/backends/local/match-thread.ts";
import { matchItems } from "../../shared/matching/match.ts";
import { remembering } from "../../shared/products/links/matcher.ts";
import { temporaryFolder } from "../support/world.ts";

const kettles = (suffix: string) =>
  [...Array(600).keys()].map((n) => ({ name: `Brume kettle KT-${7000 + n}${suffix}` }));

it("matches in a thread as it does without one, and says if the thread fails", async () => {
  const outfile = join(temporaryFolder(), "worker.mjs");
  await build({
    entryPoints: ["shared/backends/local/match-worker.ts"],
    bundle: true,
    platform: "node",
    format: "esm",
    outfile,
  });
  const tables = [kettles(""), kettles(", steel")] as const;
  const matches = await threadedMatcher(pathToFileURL(outfile))(...tables);
  expect([matches.length >= 600, matches]).toEqual([true, matchItems(...tables)]);
  await expect(threadedMatcher(pathToFileURL(`${outfile}.missing.mjs`))(...tables)).rejects.toThrow();
});

it("matches the same names once, also when they are asked for together, and remembers no failure", async () => {
  let calls = 0;
  const match = remembering(async () => (calls++ ? [] : Promise.reject(new Error("No memory."))));
  const ask = (name: string) => match([{ name }], [{ name: "Mug" }]);
  await expect(ask("Cup")).rejects.toThrow("No memory.");
  await Promise.all([ask("Cup"), ask("Cup")]);
  await ask("Cup");
  await ask("Jug");
  expect(calls).toBe(3);
});
