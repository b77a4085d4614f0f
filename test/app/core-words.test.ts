import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { expect, it } from "vitest";

const CORE = join(import.meta.dirname, "../../shared");
const FLAG_OR_COMMAND =
  /(?<![\w!<-])--[a-z]{2,}[\w-]*|\bwrapwatch (?:add|check|teach|edit|run|show|notify|copy|list)\b/g;

it("the core names no flag or command, since each face words its own remedies", () => {
  const files = readdirSync(CORE, { recursive: true }).filter((file) => /(?<!\.d)\.ts$/.test(file));
  const found = files.flatMap((file) => {
    const { code } = transformSync(readFileSync(join(CORE, file), "utf8"), { loader: "ts", minifyWhitespace: true });
    return (code.match(FLAG_OR_COMMAND) ?? []).map((words) => `${file}: ${words}`);
  });
  expect(files.length).toBeGreaterThan(100);
  // These give flags to the browser and to V8.
  expect(found.filter((line) => !/^(web.render|scheduling.room)/.test(line))).toEqual([]);
});
