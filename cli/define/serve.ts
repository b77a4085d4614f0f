import { type Command, InvalidArgumentError, Option } from "commander";
import { repeated } from "../input/options.ts";
import { type Define, lazily } from "./define.ts";

function port(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("Give a number from 0 to 65535.");
}

const withPort = (command: Command, usual: number): Command =>
  command.option("--port <number>", "the console's port; 0 takes a free one", port, usual);

const withHostAndLog = (command: Command): Command =>
  command
    .option("--host <address>", "listen here instead of on this machine alone, such as 0.0.0.0")
    .addOption(
      new Option("--log-format <format>", "json writes one object a line, all to standard output")
        .choices(["text", "json"])
        .default("text")
        .env("WRAPWATCH_LOG_FORMAT"),
    );

export function defineRun(define: Define): void {
  const run = define(
    "run",
    "Check every watch on its schedule, until stopped",
    "run",
    "run --port 7463 --log-format json",
  )
    .addOption(new Option("--once", "do the checks and exports that are due now, then exit").conflicts("port"))
    .option("--port <number>", "answer /health and /metrics on this port (default: no port)", port);
  withHostAndLog(run).action(lazily(() => import("../commands/run.ts"), "run"));
}

export function defineServe(define: Define): void {
  const serve = define("serve", "Run the schedule, with a console for your browser", "serve --port 8080");
  withHostAndLog(withPort(serve, 7463))
    .addOption(new Option("--allow-host <name>", "also answer to this host name (repeatable)").argParser(repeated))
    .action(lazily(() => import("../commands/serve.ts"), "serve"));
}

export function defineDemo(define: Define): void {
  withPort(define("demo", "See the whole story on a small shop, offline", "demo --serve"), 0)
    .option("--serve", "open the console on shops with weeks of history")
    .action(lazily(() => import("../demo/demo.ts"), "demo"));
}
