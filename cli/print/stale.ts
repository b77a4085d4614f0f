import { counted, type Watch, type World } from "../../shared/app/basics.ts";
import { failingStatus, unreadPages } from "../../shared/app/history.ts";
import { say } from "./terminal.ts";

/** Warns of rows that are out of date or still missing, and says whether it did. */
export async function warnIfStale(world: World, watch: Watch): Promise<boolean> {
  const status = await failingStatus(world, watch);
  if (status === "partial")
    say(`Some values of "${watch.name}" are unsure, and stand as last known. "wrapwatch show ${watch.name}" says why.`);
  else if (status)
    say(`"${watch.name}" is ${status}, so its rows may be out of date. "wrapwatch show ${watch.name}" says why.`);
  const unread = await unreadPages(world, watch);
  if (unread)
    say(
      `"${watch.name}" has yet to read ${unread} of its ${counted(watch.targetCount, "page")}, so rows may be missing. "wrapwatch run" carries on.`,
    );
  return !!status || unread > 0;
}
