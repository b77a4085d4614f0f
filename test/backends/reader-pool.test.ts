import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it, onTestFinished } from "vitest";
import { readerPool } from "../../shared/backends/local/reader-pool.ts";
import { PageError } from "../../shared/errors.ts";
import { temporaryFolder } from "../support/world.ts";

const THREAD = `import { threadId } from "node:worker_threads";
export default ({ name }) => {
  const held = [];
  while (name === "hangs");
  while (name === "grows") held.push(new Array(1000).fill(held.length));
  if (name === "throws") throw new TypeError("A fault of ours.");
  return threadId;
};`;

function pool(options = {}) {
  const file = join(temporaryFolder(), "thread.mjs");
  writeFileSync(file, THREAD);
  const opened = readerPool({ file: pathToFileURL(file), ...options });
  onTestFinished(opened.close);
  return (name, { bytes = 1000, learns = false } = {}) =>
    opened.run({ name, input: { pages: [{ bytes: new Uint8Array(bytes) }] }, learns });
}

it.each([
  ["hangs", { readMs: 5000, sharedMs: 500 }, "Reading the page took over 5 s, which is the limit of time."],
  ["grows", { memoryMb: 32 }, "Reading the page needed more memory than a reader may have, which is 32 MB at most."],
])("fails only the job that %s, and goes on", async (name, limits, message) => {
  const run = pool({ limits });

  const ends = await Promise.allSettled([run("reads"), run(name), run("reads"), run("reads")]);

  expect(ends.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "fulfilled", "fulfilled"]);
  expect(ends[1].reason).toEqual(new PageError(message));
  expect(await run("reads")).toBeGreaterThan(0);
});

it("hands on a fault that is no limit", async () => {
  await expect(pool()("throws")).rejects.toThrow("A fault of ours.");
});

it("reads pages while a repair has a thread of its own", async () => {
  const run = pool();
  void run("hangs", { learns: true }).catch(() => {});

  expect(await run("reads")).toBeGreaterThan(0);
});

it("leaves a brief command its first small pages, but no large one", async () => {
  const run = pool({ firstLeft: 2 });

  expect(await run("reads", { bytes: 10_000_000 })).toBeGreaterThan(0);
  expect([run("reads"), run("reads")]).toEqual([undefined, undefined]);
  expect(await run("reads")).toBeGreaterThan(0);
});
