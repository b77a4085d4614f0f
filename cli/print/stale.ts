import { failingStatus } from "../../shared/history/rows.ts";
import { unreadPages } from "../../shared/history/unread.ts";
import { pageCountOf, type Watch } from "../../shared/model/records.ts";
import type { World } from "../../shared/ports/world.ts";
import { counted } from "../../shared/text.ts";
import { say } from "./terminal.ts";

/** Warns of rows that are out of date or still missing, and says whether it did. */
export async function warnIfStale(world: World, watch: Watch): Promise<boolean> {
  const status = await failingStatus(world, watch);
  if (status)
    say(`"${watch.name}" is ${status}, so its rows may be out of date. "wrapwatch show ${watch.name}" says why.`);
  const unread = await unreadPages(world, watch);
  if (unread)
    say(
      `"${watch.name}" has yet to read ${unread} of its ${counted(pageCountOf(watch), "page")}, so rows may be missing. "wrapwatch run" carries on.`,
    );
  return !!status || unread > 0;
}
