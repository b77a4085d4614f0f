import { type Command, Option } from "commander";
import { commaSeparated, withFormat } from "../input/options.ts";
import { type Define, lazily, under } from "./define.ts";

const UNDOING = {
  default: "it is no default channel",
  all: "it does not hear of every watch",
  tag: "it follows no tags",
  digest: "send news as it comes",
};

const withChoices = (command: Command): Command =>
  command
    .option("--default", "hear of every watch's health, and of the rules of a watch without --notify")
    .option("--all", "hear of every watch's rows")
    .option("--tag <tags>", "hear of the rows of the watches with one of these tags", commaSeparated)
    .addOption(new Option("--digest <period>", "gather the news of rows into one message").choices(["hourly", "daily"]))
    .option("--at <time>", "when the daily digest is sent (default: 08:00)")
    .option("--timezone <zone>", "the time zone of --at (default: this machine's)");

export function defineAlerts(define: Define): void {
  const notifying = () => import("../commands/notify.ts");
  const adding = "add home webhook:https://hooks.example/prices --default";
  const notify = define("notify", "Name the channels that alerts go to, test them, and resend", `notify ${adding}`);
  const below = under(notify);
  const add = below("add", "Name a channel, for --notify NAME", adding, "add morning ntfy:my-topic --digest daily")
    .argument("<name>", "what to call it")
    .argument("<address>", "KIND:WHERE, of the kind webhook, slack, discord, telegram, ntfy, email, apprise or sns");
  withChoices(add).action(lazily(notifying, "add"));
  const edit = withChoices(below("edit <name>", "Change a channel", "edit mail --digest daily --at 07:30 --tag tea"));
  for (const [flag, description] of Object.entries(UNDOING)) edit.option(`--no-${flag}`, description);
  edit
    .option("--address <address>", "where its messages go, also those that are waiting")
    .action(lazily(notifying, "edit"));
  below("remove <name>", "Forget a channel", "remove home").action(lazily(notifying, "remove"));
  withFormat(below("list", "List the channels", "list")).action(lazily(notifying, "list"));
  below("test <channel>", "Send a test message to a name or an address", "test home").action(lazily(notifying, "test"));
  withFormat(below("failed", "List the messages that were given up", "failed")).action(lazily(notifying, "failed"));
  below("resend [which...]", "Send failed messages again: all, or by id or channel", "resend home").action(
    lazily(notifying, "resend"),
  );
  below("dismiss [which...]", "Forget failed messages: all, or by id or channel", "dismiss home").action(
    lazily(notifying, "dismiss"),
  );
}
