import { Command, Option } from "commander";
import { VERSION } from "../shared/app/about.ts";
import { defineAlerts } from "./define/alerts.ts";
import { defineCoverage } from "./define/coverage.ts";
import { type Define, examplesText } from "./define/define.ts";
import { defineDiscover } from "./define/discover.ts";
import { defineExport } from "./define/export.ts";
import { defineEditing, defineManaging } from "./define/managing.ts";
import { defineOperating } from "./define/operating.ts";
import { defineProducts } from "./define/products.ts";
import { defineReading } from "./define/reading.ts";
import { defineDemo, defineServe } from "./define/serve.ts";
import { defineStoreless } from "./define/storeless.ts";
import { defineWatching } from "./define/watching.ts";

export function program(): Command {
  const root = new Command("wrapwatch")
    .description("Tracks prices and listings on the web from a few example rows, and says so when it cannot.")
    .version(VERSION)
    .addOption(
      new Option("--stack <name>", "use a stack on AWS instead of this machine's store").env("WRAPWATCH_STACK"),
    )
    .configureHelp({
      showGlobalOptions: true,
      // Short terms leave room for the descriptions in 80 columns.
      subcommandTerm: (command) => `${command.name()} ${command.usage().replace("[options]", "").trim()}`.trim(),
    })
    .configureOutput({
      outputError: (text, write) => write(text.replace(/^error: (.)/, (_, first: string) => first.toUpperCase())),
    })
    .showHelpAfterError("Add --help for the usage and an example.")
    .exitOverride();
  const define: Define = (usage, description, ...examples) =>
    root.command(usage).description(description).addHelpText("after", examplesText("wrapwatch", examples));
  root.commandsGroup("Watch a page:");
  defineWatching(define);
  defineServe(define);
  root.commandsGroup("Get alerts and data:");
  defineAlerts(define);
  defineReading(define);
  defineExport(define);
  root.commandsGroup("Watch competitors:");
  defineProducts(define);
  root.commandsGroup("Manage and teach watches:");
  defineEditing(define);
  defineManaging(define);
  defineOperating(define);
  root.commandsGroup("Without storage:");
  defineStoreless(define);
  defineDiscover(define);
  defineCoverage(define);
  defineDemo(define);
  root.helpCommand("help [command]", "Explain a command and its options");
  return root;
}
