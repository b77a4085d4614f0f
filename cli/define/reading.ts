import { InvalidArgumentError } from "commander";
import { commaSeparated, withFormat } from "../input/options.ts";
import { type Define, lazily, withPeriod, withSelection } from "./define.ts";
import { withConversion } from "./products.ts";

const KINDS = ["added", "removed", "changed"];

function kinds(value: string, earlier?: string[]): string[] {
  const given = commaSeparated(value.toLowerCase(), earlier);
  if (given.every((kind) => KINDS.includes(kind))) return given;
  throw new InvalidArgumentError(`The kinds are ${KINDS.join(", ")}.`);
}

export function defineReading(define: Define): void {
  const reading = () => import("../commands/read.ts");
  const rows = define("rows [name]", "Print the rows of the last healthy check", "rows drinks --format csv");
  withFormat(withSelection(rows)).action(lazily(reading, "rows"));

  const changes = define(
    "changes [name]",
    "Print the rows that came, went or changed, oldest first",
    "changes drinks --since 7d --kind changed",
  )
    .option("--kind <kinds>", "only those added, removed or changed", kinds)
    .option("--row <row>", "only the rows with this key, or with these words in their name");
  withFormat(withSelection(withPeriod(changes))).action(lazily(reading, "changes"));

  const history = define(
    "history",
    "Show a row's values over time, with the lowest and highest",
    "history drinks soda --since 90d",
  )
    .argument("<name>", "the watch")
    .argument("[row...]", "its key, or words of its name")
    .option("--field <field>", "the price or number to summarise (default: the price)")
    .option("--withdrawn", "also the values that a mistaken wrapper read, and a correction withdrew");
  withFormat(withPeriod(history)).action(lazily(() => import("../commands/history.ts"), "history"));

  const compare = define(
    "compare [names...]",
    "Line up the prices that several shops ask for each product",
    "compare --tag coffee",
  )
    .option("--by <field>", "the field that names a product in every shop (default: link by barcodes and names)")
    .option("--field <field>", "the price to compare (default: price)")
    .option("--row <row>", "only the products with this code, or with these words in their name");
  withFormat(withConversion(withSelection(compare))).action(lazily(() => import("../commands/compare.ts"), "compare"));

  define("source", "Find the archived page that a change or a row was read from", "source drinks soda --out soda.html")
    .usage("[options] <change>")
    .argument("<change>", 'an id from "changes --json", or a watch\'s name')
    .argument("[row...]", "with a watch's name, a row's key, or words of its name")
    .option("--at <time>", "for a row, the values that it had then (default: now)")
    .option("--before", "with --out, the page of the values before")
    .option("--out <file>", "write the page's exact bytes there, or to standard output for -")
    .option("--json", "print one line of JSON")
    .action(lazily(() => import("../commands/source.ts"), "source"));

  define("sweep", "Remove the archived files that nothing needs, as run does daily", "sweep")
    .option("--json", "print one line of JSON")
    .action(lazily(() => import("../commands/sweep.ts"), "sweep"));
}
