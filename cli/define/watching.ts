import { Option } from "commander";
import { commaSeparated, withFormat, withLenders, withTeaching } from "../input/options.ts";
import { type Define, EXAMPLE_ROWS, lazily, withSelection } from "./define.ts";
import { defineRun } from "./serve.ts";
import { withAllSettings } from "./settings.ts";

export function defineWatching(define: Define): void {
  const add = define(
    "add <name> [url...]",
    "Learn a page's rows and watch them",
    `add drinks https://shop.example/drinks ${EXAMPLE_ROWS}`,
    "add kettle https://shop.example/kettle --notify ntfy:my-topic --when 'price down 10%'",
    "add shop https://shop.example --sitemap --match '/products/*'",
  );
  withLenders(withTeaching(add.optionsGroup("What to read:")))
    .option("--key <fields>", "the fields that tell rows apart (default: inferred)", commaSeparated)
    .option("--urls <file>", "a file of addresses that share the wrapper");
  withAllSettings(add, "add").action(lazily(() => import("../commands/add.ts"), "add"));
  withSelection(
    define("check [name]", "Check a watch now, or many, and repair if need be", "check drinks", "check --all --json"),
  )
    .option("--json", "print one line of JSON for each watch")
    .addOption(
      new Option("--explain", "show each amount with its role, and the rules that decided").conflicts(["all", "tag"]),
    )
    .addOption(new Option("--sign-in", "try again a password that the site refused").conflicts(["all", "tag"]))
    .action(lazily(() => import("../commands/check.ts"), "check"));
  defineRun(define);
  withFormat(
    define(
      "list",
      "List the watches, or write them as a file for apply",
      "list --format yaml",
      "list --format yaml --out watches.yaml",
    ),
    "yaml",
  )
    .option(
      "--out <file>",
      "write the watch file here, with its wrappers and products as files beside it (default: print it, with those inside)",
    )
    .option("--force", "let --out replace files that an earlier list did not write")
    .action(lazily(() => import("../commands/list.ts"), "list"));
  define("show <name>", "Explain a watch: its health, its wrapper and its recent checks", "show drinks")
    .option("--json", "print JSON, with the whole wrapper")
    .action(lazily(() => import("../commands/show.ts"), "show"));
}
