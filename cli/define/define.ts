import { type Command, Option } from "commander";
import { commaSeparated } from "../input/options.ts";

export type Define = (usage: string, description: string, ...examples: string[]) => Command;

export const examplesText = (command: string, examples: string[]): string =>
  [`\nExample${examples.length > 1 ? "s" : ""}:`, ...examples.map((example) => `  ${command} ${example}`)].join("\n");

/** Defines the commands below another. */
export const under =
  (parent: Command): Define =>
  (usage, description, ...examples) =>
    parent
      .command(usage)
      .description(description)
      .addHelpText("after", examplesText(`wrapwatch ${parent.name()}`, examples));

type Action = (...args: never[]) => Promise<void>;

/** A command's code is loaded only when it runs, so that `--help` and `extract` do not wait for a database. */
export const lazily =
  <Name extends string>(load: () => Promise<Record<Name, Action>>, name: Name) =>
  async (...args: unknown[]): Promise<void> => {
    const command = args.at(-1) as Command;
    await (await load())[name](...([...command.processedArgs, command.optsWithGlobals()] as never[]));
  };

export const EXAMPLE_ROWS = "--example 'name=Soda;price=0.75 EUR' --example 'name=Cake;price=0.50 EUR'";

/** For a command that is defined with `[name]`. */
export const withSelection = (command: Command): Command =>
  command
    .option("--tag <tag>", "the watches with this tag (repeatable)", commaSeparated)
    .option("--all", "every watch");

export const withPeriod = (command: Command): Command =>
  command
    .option("--since <time>", "from then on: 7d, yesterday, 2026-12-01, 2026-12-01T08:30Z")
    .option("--until <time>", "up to then; a day is included");

/** For what is made on a schedule. */
export const withTimes = (command: Command): Command =>
  command
    .option("--at <time>", "when, each day (default: 08:00)")
    .addOption(new Option("--cron <schedule>", "other times instead, such as '30 7 * * 1-5'").conflicts("at"))
    .option("--timezone <zone>", "the time zone (default: this machine's)");
