import { chmodSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { settingsParameter } from "../../shared/backends/aws/settings.ts";
import { DAY_MS } from "../../shared/time.ts";
import { commandLine, MAIN } from "../support/command.ts";
import { startLine } from "../support/shell.ts";
import { startStandIns } from "../support/stand-ins.ts";
import { temporaryFolder } from "../support/world.ts";
import { isLeftOut } from "./left-out.ts";
import { PAGES, textOf } from "./pages.ts";
import { isShown, stepsOf } from "./steps.ts";
import { startWeb } from "./web.ts";

const FIRST_DAY_MS = Date.parse("2030-03-04T09:00Z");
const USUAL_ORIGIN = "http://127.0.0.1:7463";

function binFolder() {
  const folder = temporaryFolder();
  writeFileSync(join(folder, "wrapwatch"), `#!/bin/sh\nexec '${process.execPath}' '${MAIN}' "$@"\n`);
  chmodSync(join(folder, "wrapwatch"), 0o755);
  return folder;
}

async function stackNamed(name: string) {
  const { env, parameters, settings, close } = await startStandIns();
  onTestFinished(close);
  parameters.set(settingsParameter(name), JSON.stringify(settings));
  return env;
}

/** Someone at a shell, with a new store, to whom the guides' sites are the web. */
async function reader(hasStack: boolean) {
  const web = await startWeb();
  const { folder, env } = commandLine({
    ...(hasStack && (await stackNamed("wrapwatch"))),
    PATH: binFolder() + delimiter + process.env.PATH,
    COLUMNS: "100",
    NODE_EXTRA_CA_CERTS: web.certificate,
    NODE_OPTIONS: `--require "${join(import.meta.dirname, "stand-in-web.cjs")}"`,
  });
  const aheadMs = hasStack ? 0 : FIRST_DAY_MS - Date.now();
  const [exports, running] = [[], []];
  let origin = USUAL_ORIGIN;

  /** One that runs until stopped goes on for the rest of its block, on a free port. */
  async function run(line: string) {
    if (line.startsWith("export ")) exports.push(line);
    const local = line.replace(/^wrapwatch serve\b/, "$& --port 0").replace(USUAL_ORIGIN, origin);
    const GUIDE = JSON.stringify({ ports: web.ports, aheadMs: aheadMs + web.day * DAY_MS });
    const command = startLine([...exports, "exec 2>&1", local].join("\n"), folder, { ...env, GUIDE });
    if (await command.says(/Ctrl-C stops/)) {
      running.push(command);
      if (local !== line) [origin] = await command.says(/http:\/\/[\d.:]+(?=\/)/);
    } else expect(await command.ended, `${line}\n${command.output()}`).toBe(0);
    return command.output().replace(origin, USUAL_ORIGIN);
  }
  const stop = () => Promise.all(running.splice(0).map((command) => command.stop()));
  return { web, folder, run, stop };
}

const GUIDES = PAGES.filter((page) => page === "README.md" || page.startsWith("docs/guides/"));

it.each(GUIDES)("%s does what it shows", { timeout: 300_000 }, async (page) => {
  const { web, folder, run, stop } = await reader(page.includes("aws"));
  let commands = 0;
  const expectShown = (what: string, output: string, shown: string[]) => {
    console.log(`${what}\n${output}`);
    expect.soft(isShown(output, shown), `${what} gave\n${output}`).toBe(true);
  };

  for (const step of stepsOf(textOf(page))) {
    if (step.do === "wait") web.day += step.days;
    if (step.do === "save") writeFileSync(join(folder, step.file), step.text);
    if (step.do === "hear") expectShown("The channel", web.heard.at(-1) ?? "", step.shown);
    if (step.do === "stop") for (const status of await stop()) expect(status).toBe(0);
    if (step.do !== "run" || isLeftOut(step.line)) continue;
    expectShown(`$ ${step.line}`, await run(step.line), step.shown);
    commands++;
  }

  expect(commands).toBeGreaterThan(1);
});
