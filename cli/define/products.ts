import { type Command, Option } from "commander";
import { commaSeparated, repeated, withFormat } from "../input/options.ts";
import { type Define, examplesText, lazily, under, withSelection, withTimes } from "./define.ts";
import { withSettings } from "./settings.ts";

const withChoices = (command: Command): Command =>
  command
    .option("--currency <code>", "what a bare $ or a bare number means")
    .addOption(new Option("--tax <terms>", "whether your prices include tax").choices(["with", "without"]))
    .option("--rates <source>", "convert other currencies by these rates: ecb, an address or a file")
    .option("--when <rule>", "alert on this: 'undercut', 'undercut by 5%', 'below map' (repeatable)", repeated)
    .option("--notify <channel>", "where those alerts go (repeatable)", repeated);

export const withConversion = (command: Command): Command =>
  command
    .option("--currency <code>", "convert every amount to this currency, which a bare $ then means too")
    .option("--rates <source>", "with --currency, the exchange rates: ecb (the default), an address or a file");

export function defineProducts(define: Define): void {
  defineCatalog(define);
  const report = define(
    "report",
    "Show where your products are undercut",
    "report",
    "report --format xlsx --out report.xlsx",
  );
  withConversion(withFormat(report, "xlsx", "html"))
    .option("--out <file>", "write it to a file, whose ending gives the format")
    .option("--undercut", "only the products that are undercut, or offered below their minimum advertised price")
    .action(lazily(() => import("../commands/report.ts"), "report"));

  const linking = () => import("../commands/links.ts");
  const links = define("links", "Review which rows are taken for one product", "links", "links yes 3f9a1c02be");
  const list = links
    .command("list [names...]", { isDefault: true })
    .description("List the likely links to your products or, for some watches, between their rows")
    .addHelpText("after", examplesText("wrapwatch links", ["list", "list --tag coffee --sure"]))
    .option("--sure", "list the links that already count, instead");
  withFormat(withSelection(list)).action(lazily(linking, "list"));
  under(links)("yes <ids...>", "Say that these are one product", "yes 3f9a1c02be").action(lazily(linking, "yes"));
  under(links)("no <ids...>", "Say that these are not one product", "no 3f9a1c02be").action(lazily(linking, "no"));
}

function defineCatalog(define: Define): void {
  const commands = () => import("../commands/catalog.ts");
  const importing = "import products.xlsx --currency EUR --when undercut --notify mail";
  const catalog = under(
    define("catalog", "Keep your own products, to compare with competitors'", `catalog ${importing}`),
  );
  const load = catalog("import <file>", "Load products and competitors' addresses from CSV or xlsx", importing)
    .option(
      "--column <header=role>",
      "what a column holds, where the guess is wrong: 'Net=cost' (repeatable)",
      repeated,
    )
    .option("--dry-run", "say how the sheet is read, and store nothing");
  withSettings(
    withChoices(load).optionsGroup("For the shops' watches:"),
    "every",
    "cron",
    "timezone",
    "delay",
    "ignoreRobots",
    "render",
    "tag",
    "keep",
  ).action(lazily(() => import("../commands/import-catalog.ts"), "importSheet"));
  withChoices(catalog("use <watch>", "Take the products from a watch of your own shop", "use my-shop")).action(
    lazily(commands, "use"),
  );
  withChoices(
    catalog(
      "edit",
      "Change the catalogue's rules, channels or currency",
      "edit --when 'undercut by 5%' --notify phone",
    ),
  )
    .option("--no-rates", "convert nothing")
    .option("--no-when", "alert on nothing")
    .option("--no-notify", "alert the default channels")
    .option("--pause", "send no alerts or reports")
    .addOption(new Option("--resume", "send them again").conflicts("pause"))
    .action(lazily(commands, "edit"));
  withTimes(
    catalog(
      "schedule",
      "Send the report every day",
      "schedule --at 07:30 --notify mail",
      "schedule --out s3://my-bucket/reports",
    ),
  )
    .option("--notify <channel>", "a channel to send it to; mail carries the files (repeatable)", repeated)
    .option("--out <place>", "a folder, or s3://BUCKET/FOLDER, to write the files to (repeatable)", repeated)
    .option("--format <formats>", "xlsx, html or csv (default: xlsx,html)", commaSeparated)
    .option("--now", "also send one now")
    .addOption(new Option("--off", "send no more reports").conflicts(["at", "cron", "notify", "out", "format", "now"]))
    .action(lazily(commands, "schedule"));
  catalog("show", "Explain the catalogue: its source, shops, rules and schedule", "show").action(
    lazily(commands, "show"),
  );
  catalog("remove", "Forget the catalogue, and keep its watches", "remove")
    .option("-y, --yes", "do not ask first")
    .action(lazily(commands, "remove"));
}
