import { Command, Option } from "commander";
import { USER_AGENT } from "../shared/web/user-agent.ts";
import { withAccess } from "./access.ts";
import {
  commaSeparated,
  DEFAULTS,
  repeated,
  wholeNumber,
  withExamples,
  withFetching,
  withFormat,
  withTeaching,
} from "./options.ts";
import { withRendering } from "./rendering.ts";

type Action = (...args: never[]) => Promise<void>;

/** A command's code is loaded only when it runs, so that `--help` and `extract` do not wait for a database. */
const lazily =
  <Name extends string>(load: () => Promise<Record<Name, Action>>, name: Name) =>
  async (...args: unknown[]): Promise<void> => {
    const command = args.at(-1) as Command;
    await (await load())[name](...([...command.processedArgs, command.optsWithGlobals()] as never[]));
  };

export function program(): Command {
  const root = new Command("wrapwatch")
    .description("Tracks prices and listings on the web from a few example rows, and says so when it cannot.")
    .version(USER_AGENT.replace(/^\D*([\d.]+).*$/, "$1"))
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
    .exitOverride();
  const define: Define = (usage, description, example) =>
    root.command(usage).description(description).addHelpText("after", `\nExample:\n  wrapwatch ${example}`);
  root.commandsGroup("Watch a page:");
  defineWatching(define);
  root.commandsGroup("Manage and mend watches:");
  defineEditing(define);
  defineManaging(define);
  root.commandsGroup("Without storage:");
  defineStoreless(define);
  root.helpCommand("help [command]", "Explain a command and its options");
  return root;
}

type Define = (usage: string, description: string, example: string) => Command;

const EXAMPLE_ROWS = "--example 'name=Soda;price=0.75 EUR' --example 'name=Cake;price=0.50 EUR'";

const withSettings = (command: Command, defaults: Partial<typeof DEFAULTS>): Command =>
  withRendering(withAccess(withFetching(command, defaults)))
    .addOption(new Option("--every <duration>", "how often to check").default(defaults.every).conflicts("cron"))
    .option("--cron <schedule>", "check at set times instead, such as '30 7 * * 1-5'")
    .option("--timezone <zone>", "the time zone of --cron (default: this machine's)")
    .option("--max-pages <count>", "the most pages of a listing to read (default: 50)", wholeNumber)
    .option("--page-template <url>", "the address of page {n}, where no link leads to it: '?page={n}'")
    .option("--new-only", "report a row when it is first seen, and no removals")
    .option("--ignore <fields>", "keep these fields up to date without reporting their changes", commaSeparated);

function defineWatching(define: Define): void {
  const add = define(
    "add <name> [url...]",
    "Learn a page's rows and watch them",
    `add drinks https://shop.example/drinks ${EXAMPLE_ROWS}`,
  );
  withSettings(withTeaching(add), DEFAULTS)
    .option("--urls <file>", "a file of addresses that share the wrapper")
    .option("--key <fields>", "the fields that tell rows apart (default: inferred)", commaSeparated)
    .action(lazily(() => import("./commands/add.ts"), "add"));
  define("check <name>", "Check a watch now, and repair it if need be", "check drinks")
    .option("--json", "print one line of JSON")
    .action(lazily(() => import("./commands/check.ts"), "check"));
  define("run", "Check every watch on its schedule, until stopped", "run")
    .option("--once", "check what is due now, then exit")
    .action(lazily(() => import("./commands/run.ts"), "run"));
  const reading = () => import("./commands/read.ts");
  withFormat(define("rows <name>", "Print the rows of the last healthy check", "rows drinks --format csv")).action(
    lazily(reading, "rows"),
  );
  withFormat(
    define("changes <name>", "Print the rows that came, went or changed, oldest first", "changes drinks"),
  ).action(lazily(reading, "changes"));
  withFormat(
    define("list", "List the watches, or write them as a file for apply", "list --format yaml"),
    "yaml",
  ).action(lazily(reading, "list"));
  define("show <name>", "Explain a watch: its health, its wrapper and its recent checks", "show drinks")
    .option("--json", "print JSON, with the whole wrapper")
    .action(lazily(() => import("./commands/show.ts"), "show"));
}

const UNDOING = {
  "ignore-robots": "obey robots.txt",
  header: "send no headers of your own",
  "basic-auth": "send no user and password",
  proxy: "use no proxy",
  cookies: "empty the cookie jar",
  render: "read the plain HTML",
  "page-template": "follow the listing's own links",
  "new-only": "report removals too",
  ignore: "report the changes of every field",
};

function defineEditing(define: Define): void {
  const edit = define("edit <name>", "Change a watch, and keep its history", "edit drinks --every 1h --ignore stock")
    .option("--name <name>", "a new name")
    .option("--url <url>", "the address in place of those that it has (repeatable)", repeated)
    .option("--urls <file>", "a file of addresses in place of those that it has")
    .option("--add-url <url>", "one more address (repeatable)", repeated)
    .option("--drop-url <url>", "an address to stop watching (repeatable)", repeated)
    .option("--key <fields>", "the fields that tell rows apart", commaSeparated);
  withSettings(edit, {});
  for (const [flag, description] of Object.entries(UNDOING)) edit.option(`--no-${flag}`, description);
  edit.action(lazily(() => import("./commands/edit.ts"), "edit"));
  define("apply <file>", "Create and update the watches in a YAML file, or - for standard input", "apply watches.yaml")
    .option("--dry-run", "show the plan, and fetch and store nothing")
    .option("--prune", "remove the watches that are not in the file, with their history")
    .option("-y, --yes", "do not ask before removing")
    .action(lazily(() => import("./commands/apply.ts"), "apply"));
}

function defineManaging(define: Define): void {
  const managing = () => import("./commands/manage.ts");
  define("pause <name>", "Stop a watch's scheduled checks", "pause drinks").action(lazily(managing, "pause"));
  define("resume <name>", "Start them again", "resume drinks").action(lazily(managing, "resume"));
  define("remove <name>", "Delete a watch with its history and archived pages", "remove drinks").action(
    lazily(managing, "remove"),
  );
  withExamples(
    define(
      "teach <name>",
      "Correct a wrapper with a missed or misread row",
      "teach drinks --example 'name=Tea;price=0.45 EUR'",
    ),
  )
    .option("--not <row>", "values of a record that is no row: 'name=Gift card' (repeatable)", repeated)
    .addOption(new Option("--empty", "accept that the list is truly empty").conflicts(["example", "examples", "not"]))
    .option("--page <url>", "which of the watch's addresses is meant")
    .option("--dry-run", "show what would differ, and store nothing")
    .option("-y, --yes", "do not ask before storing")
    .action(lazily(() => import("./commands/teach.ts"), "teach"));
  define("rollback <name>", "Return to an earlier wrapper, and keep repairs from replacing it", "rollback drinks 2")
    .argument("[version]", "default: the one before that in use", wholeNumber)
    .option("--unpin", "let repairs replace the version in use again")
    .action(lazily(managing, "rollback"));
  define("replay <name>", "Fill in the history from the pages archived while a watch was broken", "replay drinks")
    .argument("[version]", "the wrapper to read them with (default: the one in use)", wholeNumber)
    .action(lazily(managing, "replay"));
}

function defineStoreless(define: Define): void {
  const onPages = (command: Command): Command =>
    withRendering(
      withAccess(
        withFetching(command.option("--url <url>", "where the files came from, for their links and currency")),
      ),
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
    .action(lazily(() => import("./commands/learn.ts"), "learn"));
  withFormat(
    onPages(
      define(
        "extract <wrapper> <page...>",
        "Print the rows that a wrapper finds",
        "extract drinks.json drinks.html --format jsonl",
      ),
    ),
  ).action(lazily(() => import("./commands/extract.ts"), "extract"));
  define("demo", "See the whole story on a small shop, offline", "demo").action(
    lazily(() => import("./demo/demo.ts"), "demo"),
  );
}
