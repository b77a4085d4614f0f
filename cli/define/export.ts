import { Option } from "commander";
import { type Define, lazily, withPeriod, withSelection } from "./define.ts";

export function defineExport(define: Define): void {
  const command = define(
    "export [name]",
    "Write rows, changes or price history to a folder or S3",
    "export drinks --prices --format parquet --out s3://my-bucket/prices",
  )
    .addOption(new Option("--changes", "the changes, instead of the current rows").conflicts("prices"))
    .option("--prices", "every price that each row has had, instead of the current rows")
    .addOption(new Option("--format <format>", "csv unless given").choices(["csv", "jsonl", "parquet"]))
    .option("--out <place>", "a folder, s3://BUCKET/FOLDER, or - for standard output", ".");
  withPeriod(withSelection(command))
    .addOption(
      new Option("--dialect <dialect>", "who reads the CSV; excel unless given").choices([
        "excel",
        "excel-semicolon",
        "plain",
      ]),
    )
    .option("--force", "replace a file that is not as wrapwatch left it")
    .addOption(
      new Option(
        "--partitioned",
        "keep Parquet tables of each day's changes and rows up to date, as a stack does",
      ).conflicts(["changes", "prices", "since", "until", "dialect", "force"]),
    )
    .action(lazily(() => import("../commands/export.ts"), "exportData"));
}
