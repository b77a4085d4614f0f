import type { Command } from "commander";
import { withFormat, withTeaching } from "../input/options.ts";
import { type Define, EXAMPLE_ROWS, lazily } from "./define.ts";
import { withAccess, withFetching, withSettings } from "./settings.ts";

export function defineStoreless(define: Define): void {
  const onPages = (command: Command): Command =>
    withSettings(
      withAccess(
        withFetching(command.option("--url <url>", "where the files came from, for their links and currency")),
      ),
      "method",
      "body",
      "render",
      "maxLoads",
      "currency",
    );
  onPages(
    withTeaching(
      define(
        "learn <page...>",
        "Learn a wrapper from files or addresses, and preview its rows",
        `learn drinks.html ${EXAMPLE_ROWS} --out drinks.json`,
      ),
    ),
  )
    .option("--out <file>", "where to write the wrapper")
    .action(lazily(() => import("../commands/learn.ts"), "learn"));
  withFormat(
    onPages(
      define(
        "extract <wrapper> <page...>",
        "Print the rows that a wrapper finds",
        "extract drinks.json drinks.html --format jsonl",
      ),
    ),
  ).action(lazily(() => import("../commands/extract.ts"), "extract"));
  withFormat(
    onPages(
      define(
        "offers <page...>",
        "Print the price and stock of a page's product, with no examples",
        "offers kettle.html --url https://shop.example/kettle",
      ),
    ),
  )
    .option("--explain", "show each amount with its role, and the rules that decided")
    .action(lazily(() => import("../commands/offers.ts"), "offers"));
  withFormat(
    define(
      "match <left> <right>",
      "Link the rows of two tables that are the same product",
      "match ours.xlsx theirs.csv --format jsonl",
    ),
  ).action(lazily(() => import("../commands/match.ts"), "match"));
}
