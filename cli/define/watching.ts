import { commaSeparated, withFormat, withLenders, withTeaching } from "../input/options.ts";
import { type Define, EXAMPLE_ROWS, lazily } from "./define.ts";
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
  define("check <name>", "Check a watch now, and repair it if need be", "check drinks")
    .option("--json", "print one line of JSON")
    .option("--explain", "show each amount with its role, and the rules that decided")
    .option("--sign-in", "try a password that the site refused once more")
    .action(lazily(() => import("../commands/check.ts"), "check"));
  define("run", "Check every watch on its schedule, until stopped", "run")
    .option("--once", "check what is due now, then exit")
    .action(lazily(() => import("../commands/run.ts"), "run"));
  withFormat(
    define("list", "List the watches, or write them as a file for apply", "list --format yaml"),
    "yaml",
  ).action(lazily(() => import("../commands/list.ts"), "list"));
  define("show <name>", "Explain a watch: its health, its wrapper and its recent checks", "show drinks")
    .option("--json", "print JSON, with the whole wrapper")
    .action(lazily(() => import("../commands/show.ts"), "show"));
}
