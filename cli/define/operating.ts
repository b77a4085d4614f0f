import { Option } from "commander";
import { type Define, lazily, withSelection } from "./define.ts";

export function defineOperating(define: Define): void {
  define("status", "Say whether checks and alerts are keeping up; exit 1 if not", "status --stack prod")
    .option("--max-lag <duration>", "how late work may be (default: 15m, or 3m with no scheduler)")
    .option("--every-host", "look for backed-off hosts among all, not only the next 200 due")
    .option("--redrive", "first send a stack's dead letters back to their queues")
    .addOption(
      new Option("--probe", "take a stack through one check, one alert and one export").conflicts([
        "maxLag",
        "everyHost",
        "redrive",
      ]),
    )
    .option("--json", "print one JSON object")
    .action(lazily(() => import("../commands/status.ts"), "status"));
  withSelection(
    define(
      "copy [name]",
      "Back up, restore or move watches with their history",
      "copy --all --to backup",
      "copy --all --to stack:prod --move",
    ),
  )
    .option("--to <store>", "a folder, stack:NAME or local (default: the store in use)")
    .option("--from <store>", "a folder, stack:NAME or local (default: the store in use)")
    .addOption(new Option("--move", "check them at the destination, and pause them at the source").conflicts("resume"))
    .option("--resume", "check them at the destination, and leave the source as it is")
    .option("--rename-secrets", "refer to the destination's secrets of the same names, in SSM or the environment")
    .option("--no-cookies", "leave cookie jars behind")
    .option("--force", "replace a copy that has checks or edits of its own")
    .addOption(
      new Option("--abandon", "drop what an interrupted copy left in the destination").conflicts([
        "from",
        "tag",
        "move",
        "resume",
      ]),
    )
    .option("--json", "print one JSON object for each watch")
    .action(lazily(() => import("../commands/copy.ts"), "copy"));
}
