import { counted } from "../../shared/app/basics.ts";
import { setPaused } from "../../shared/app/history.ts";
import { removeWatch, rollBack, unpin } from "../../shared/app/manage.ts";
import { saysYes } from "../input/ask.ts";
import type { StoreOptions } from "../input/options.ts";
import { withWorld } from "../input/world.ts";
import { print, printProse, say } from "../print/terminal.ts";

export async function pause(name: string, options: StoreOptions): Promise<void> {
  await withWorld(options, (world) => setPaused(world, name, true));
  print(`Paused "${name}". Its rows and history are kept.`);
}

export async function resume(name: string, options: StoreOptions): Promise<void> {
  await withWorld(options, (world) => setPaused(world, name, false));
  print(`Resumed "${name}". It is due now.`);
}

export async function remove(name: string, options: StoreOptions & { yes?: boolean }): Promise<void> {
  const asks = process.stdin.isTTY && !options.yes;
  if (asks && !(await saysYes(`Delete "${name}" with its history and archived pages?`)))
    return say("Nothing was removed.");
  await withWorld(options, (world) => removeWatch(world, name));
  print(`Removed "${name}" with its history and archived pages.`);
}

export function rollback(
  name: string,
  wanted: number | undefined,
  options: StoreOptions & { unpin?: boolean },
): Promise<void> {
  return withWorld(options, async (world) => {
    if (wanted !== undefined || !options.unpin)
      print(`"${name}" uses version ${await rollBack(world, name, wanted)} from its next check on.`);
    if (!options.unpin)
      return say(`No repair replaces it until "wrapwatch teach" or "wrapwatch rollback ${name} --unpin".`);
    await unpin(world, name);
    print(`A repair may replace the wrapper of "${name}".`);
  });
}

export async function replay(name: string, version: number | undefined, options: StoreOptions): Promise<void> {
  const replayer = await import("../../shared/app/replay.ts");
  const { pages, read, changes, waiting, unread } = await withWorld(options, (world) =>
    replayer.replay(world, name, version),
  );
  if (pages)
    printProse(
      `Read ${read} of ${counted(pages, "page")} archived by failed checks.${read ? ` The history has ${counted(changes, "change")} for that time.` : " The history is as it was."}`,
    );
  else if (!waiting) print(`"${name}" has no gap with archived pages.`);
  for (const cause of unread.slice(0, 5)) printProse(`${counted(cause.pages, "page")} could not be read. ${cause.why}`);
  if (waiting)
    say(
      `The gap that is still open has ${counted(waiting, "page")}. Put the watch right with "teach", or with "rollback" and "check"; then replay.`,
    );
  process.exitCode = waiting ? 1 : 0;
}
