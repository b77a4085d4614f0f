import { type Command, Option } from "commander";
import { CSV_DIALECTS, EXPORT_FORMATS } from "../../shared/app/about.ts";
import { withFormat } from "../input/options.ts";
import { type Define, lazily, under, withPeriod, withSelection, withTimes } from "./define.ts";

const PLACE = "a folder for a file each, or one file such as prices.xlsx for all; either may be s3://BUCKET/...";

const withChoices = (command: Command): Command =>
  withPeriod(withSelection(command))
    .addOption(new Option("--changes", "the changes, instead of the current rows").conflicts("prices"))
    .option("--prices", "every price that each row has had, instead of the current rows")
    .addOption(
      new Option("--format <format>", "the files' format: by the ending of --out unless given, else csv").choices(
        EXPORT_FORMATS,
      ),
    )
    .addOption(
      new Option("--dialect <dialect>", "the kind of CSV: excel unless given, or plain for programs").choices(
        CSV_DIALECTS,
      ),
    )
    .option("--force", "replace a file that wrapwatch did not write, or that was edited")
    .option("--partitioned", "keep Parquet tables of each day's changes and rows up to date, as a stack does");

export function defineExport(define: Define): void {
  const command = define(
    "export [name]",
    "Write rows, changes or price history to files or S3",
    "export --tag rivals --prices --out prices.xlsx",
    "export drinks --prices --format parquet --out s3://my-bucket/prices",
  ).option("--out <place>", `${PLACE}; - is standard output; {date} is today`, ".");
  withChoices(command).action(lazily(() => import("../commands/export.ts"), "exportData"));
  defineScheduled(define);
}

function defineScheduled(define: Define): void {
  const commands = () => import("../commands/exports.ts");
  const adding = "add nightly --tag rivals --prices --out 'data/prices-{date}.xlsx' --at 06:00";
  const exports = under(define("exports", "Have exports written on a schedule", `exports ${adding}`));
  const add = exports("add <name>", "Schedule an export, or replace the one of that name", adding)
    .requiredOption("--out <place>", `${PLACE}; {date} is the day of the run`)
    .option("--watch <name>", "this one watch");
  withTimes(withChoices(add)).action(lazily(commands, "add"));
  withFormat(exports("list", "List the scheduled exports, and how each last went", "list")).action(
    lazily(commands, "list"),
  );
  exports("run <name>", "Write a scheduled export now", "run nightly")
    .option("--force", "replace a file that wrapwatch did not write, or that was edited")
    .action(lazily(commands, "run"));
  exports("pause <name>", "Stop an export's scheduled runs", "pause nightly").action(lazily(commands, "pause"));
  exports("resume <name>", "Restart a paused export", "resume nightly").action(lazily(commands, "resume"));
  exports("remove <name>", "Forget an export, and keep its files", "remove nightly").action(lazily(commands, "remove"));
}
