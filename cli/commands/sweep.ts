import { counted, formatDuration, sizeText } from "../../shared/app/basics.ts";
import { GRACE_MS, sweepAll, type Tally } from "../../shared/app/operations.ts";
import type { StoreOptions } from "../input/options.ts";
import { withWorld } from "../input/world.ts";
import { jsonLine, print, printProse, say, write } from "../print/terminal.ts";

const described = ({ files, bytes }: Tally): string => `${counted(files, "file")} (${sizeText(bytes)})`;

export function sweep(options: StoreOptions & { json?: boolean }): Promise<void> {
  return withWorld(options, async (world) => {
    const swept = await sweepAll(world);
    process.exitCode = swept && !swept.faults.length ? 0 : 1;
    if (!swept) return say("Another sweep is at work. Try again when it has ended.");
    const { deleted, kept, setAside, restored, faults } = swept;
    for (const fault of faults) say(`Passed over ${fault}`);
    if (options.json) return write(jsonLine({ deleted, kept, setAside, restored, faults }));
    print(`Deleted ${described(deleted)} and kept ${described(kept)}.`);
    if (restored.files) print(`Put back: ${described(restored)}, needed again.`);
    if (setAside.files)
      printProse(
        `Set aside: ${described(setAside)}. A sweep deletes them after ${formatDuration(GRACE_MS)}, unless they are needed again.`,
      );
  });
}
