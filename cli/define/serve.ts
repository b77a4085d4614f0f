import { type Command, InvalidArgumentError, Option } from "commander";
import { repeated } from "../input/options.ts";
import { type Define, lazily } from "./define.ts";

function port(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("Give a number from 0 to 65535.");
}

const withPort = (command: Command, usual: number): Command =>
  command.option("--port <number>", "the console's port; 0 takes a free one", port, usual);

export function defineServe(define: Define): void {
  withPort(define("serve", "Run the schedule, with a console for your browser", "serve --port 8080"), 7463)
    .option("--host <address>", "listen here instead of on this machine alone, such as 0.0.0.0")
    .addOption(new Option("--allow-host <name>", "also answer to this host name (repeatable)").argParser(repeated))
    .action(lazily(() => import("../commands/serve.ts"), "serve"));
}

export function defineDemo(define: Define): void {
  withPort(define("demo", "See the whole story on a small shop, offline", "demo --serve"), 0)
    .option("--serve", "open the console on shops with weeks of history")
    .action(lazily(() => import("../demo/demo.ts"), "demo"));
}
