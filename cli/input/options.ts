import { type Command, InvalidArgumentError, Option } from "commander";
import { KINDS } from "../../shared/app/about.ts";
import type { Format } from "../print/records.ts";

export interface FormatOptions {
  format: Format;
  json?: boolean;
}

export interface StoreOptions {
  stack?: string;
}

export interface ExampleOptions {
  examples?: string | undefined;
  example?: string[];
}

export interface TeachingOptions extends ExampleOptions {
  type?: string[];
  rename?: string[];
  drop?: string[];
  kind?: (typeof KINDS)[number];
  select?: string;
  exclude?: string;
}

/** `earlier` is false after the option's `--no-` form. */
export const repeated = (value: string, earlier?: string[] | false): string[] => [...(earlier || []), value];
export const commaSeparated = (value: string, earlier?: string[] | false): string[] => [
  ...(earlier || []),
  ...value.split(",").map((item) => item.trim()),
];

export function wholeNumber(value: string): number {
  if (!/^[1-9]\d{0,8}$/.test(value)) throw new InvalidArgumentError("Give a whole number from 1 up.");
  return Number(value);
}

export const withFormat = (command: Command, ...more: string[]): Command =>
  command
    .addOption(
      new Option("--format <format>", "how to print")
        .choices(["table", "jsonl", "json", "csv", ...more])
        .default("table"),
    )
    .addOption(new Option("--json", "short for --format jsonl").implies({ format: "jsonl" }));

export const withExamples = (command: Command): Command =>
  command
    .option("--example <row>", "a row as the page shows it: 'name=Soda;price=0.75 EUR' (repeatable)", repeated)
    .option("--examples <file>", "example rows in CSV, xlsx or JSON, or - for pasted text on standard input");

/** The ways to a wrapper that need no row on the watch's own page. */
export const withLenders = (command: Command): Command =>
  command
    .option("--learn-from <url>", "learn from a similar page, where this one is empty today")
    .option("--wrapper <file>", 'take the wrapper from a file that "learn" wrote');

export interface LenderOptions {
  learnFrom?: string;
  wrapper?: string;
}

export const withTeaching = (command: Command): Command =>
  withExamples(command)
    .option("--type <field=type>", "text, money, number or link, where the guess is wrong", commaSeparated)
    .option("--rename <old=new>", "rename a proposed column", commaSeparated)
    .option("--drop <columns>", "leave proposed columns out", commaSeparated)
    .addOption(
      new Option("--kind <kind>", "whether a page has many rows, one row or prose, where the guess is wrong").choices(
        KINDS,
      ),
    )
    .option("--select <css>", "watch the text of what this selector matches; 'body' is the whole page")
    .option("--exclude <css>", "with --select, leave out what this selector matches");
