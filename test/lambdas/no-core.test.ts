import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { withoutCoreDumps } from "../../lambdas/no-core.ts";
import { temporaryFolder } from "../support/world.ts";

it.skipIf(process.platform === "win32")("runs the browser with its arguments and no room for a core", async () => {
  const browser = join(temporaryFolder(), "it's a $browser");
  writeFileSync(browser, '#!/bin/sh\nulimit -Hc\necho "$2"\n', { mode: 0o700 });
  const script = await withoutCoreDumps(browser);
  onTestFinished(() => rmSync(dirname(script), { recursive: true }));

  expect(execFileSync(script, ["--a", "--rules=MAP * ~X"], { encoding: "utf8" })).toBe("0\n--rules=MAP * ~X\n");
});
