import { Option } from "commander";
import { commaSeparated, repeated, wholeNumber, withExamples, withLenders } from "../input/options.ts";
import { type Define, lazily } from "./define.ts";
import { withAllSettings } from "./settings.ts";

export function defineEditing(define: Define): void {
  const edit = define("edit <name>", "Change a watch, and keep its history", "edit drinks --every 1h --ignore stock")
    .option("--name <name>", "a new name")
    .option("--url <url>", "the address in place of those that it has (repeatable)", repeated)
    .option("--urls <file>", "a file of addresses in place of those that it has")
    .option("--add-url <url>", "one more address (repeatable)", repeated)
    .option("--drop-url <url>", "an address to stop watching (repeatable)", repeated)
    .option("--key <fields>", "the fields that tell rows apart", commaSeparated)
    .option("--rename <old=new>", "rename a column, in its history and in rules too", commaSeparated)
    .option("--drop <columns>", "stop reading these columns, and hide their history", commaSeparated)
    .option("--restore <columns>", "read dropped columns again", commaSeparated);
  withExamples(withLenders(edit.optionsGroup("To replace the wrapper:")));
  withAllSettings(edit, "edit").action(lazily(() => import("../commands/edit.ts"), "edit"));
  define("apply <file>", "Create and update what a watch file holds; - is standard input", "apply watches.yaml")
    .option("--dry-run", "show the plan, and fetch and store nothing")
    .option("--prune", "remove what the file lacks under the top-level keys that it has; a watch goes with its history")
    .option("-y, --yes", "do not ask before removing")
    .action(lazily(() => import("../commands/apply.ts"), "apply"));
  define(
    "import <file>",
    "Print a watch file from urlwatch's jobs or a changedetection.io backup",
    "import changedetection-backup.zip > watches.yaml",
    "import ~/.config/urlwatch/urls.yaml --every 1h > watches.yaml",
  )
    .option("--config <file>", "urlwatch's settings, with its reporters (default: the urlwatch.yaml beside the jobs)")
    .option("--every <duration>", "how often to check urlwatch's jobs, which do not say (default: 6h)")
    .option("--apprise <url>", "an Apprise server's /notify address, for the services that have no channel here")
    .option(
      "--secrets <file>",
      "add the secrets to this file as NAME=value (default: keep them in the data folder, or in SSM for a stack)",
    )
    .action(lazily(() => import("../commands/import.ts"), "importWatches"));
  define("schema", "Print the JSON Schema of watch files, for editors", "schema > watches.schema.json").action(
    lazily(() => import("../commands/schema.ts"), "schema"),
  );
}

/** The options of `teach` that do not go with a selector. */
const OF_ROWS = ["example", "examples", "not", "empty", "accept"];

export function defineManaging(define: Define): void {
  const managing = () => import("../commands/manage.ts");
  define("pause <name>", "Stop a watch's scheduled checks", "pause drinks").action(lazily(managing, "pause"));
  define("resume <name>", "Restart a paused watch's scheduled checks", "resume drinks").action(
    lazily(managing, "resume"),
  );
  define("remove <name>", "Delete a watch with its history and archived pages", "remove drinks")
    .option("-y, --yes", "do not ask first")
    .action(lazily(managing, "remove"));
  withExamples(
    define(
      "teach <name>",
      "Correct a wrapper with a missed or misread row",
      "teach drinks --example 'name=Tea;price=0.45 EUR'",
    ),
  )
    .option("--not <row>", "values of something that is not a row: 'name=Gift card' (repeatable)", repeated)
    .addOption(new Option("--empty", "accept that the list is truly empty").conflicts(["example", "examples", "not"]))
    .addOption(
      new Option(
        "--accept",
        "take unsure values as they are read, and a switch of currency, tax or the like",
      ).conflicts(["example", "examples", "not", "empty"]),
    )
    .addOption(
      new Option("--select <css>", "the part that a text watch reads, or '' for the main text").conflicts(OF_ROWS),
    )
    .addOption(new Option("--exclude <css>", "what it leaves out of that part, or '' for nothing").conflicts(OF_ROWS))
    .option("--page <url>", "which of the watch's addresses is meant")
    .option("--dry-run", "show what would differ, and store nothing")
    .option("-y, --yes", "do not ask before storing")
    .action(lazily(() => import("../commands/teach.ts"), "teach"));
  define("rollback", "Return to an earlier wrapper, and keep repairs from replacing it", "rollback drinks 2")
    .argument("<name>", "the watch")
    .argument("[version]", "the wrapper's version (default: the one before the one in use)", wholeNumber)
    .option("--unpin", "let repairs replace the version in use again")
    .action(lazily(managing, "rollback"));
  define("replay", "Fill in the history from the pages archived while a watch was broken", "replay drinks")
    .argument("<name>", "the watch")
    .argument("[version]", "the wrapper to read them with (default: the one in use)", wholeNumber)
    .action(lazily(managing, "replay"));
}
