import { NOISES } from "./scale/noise.ts";
import { raceUrlwatch, TARGETS } from "./scale/race.ts";
import { KINDS } from "./scale/shop-pages.ts";
import { type Figures, printTable } from "./tools/measure.ts";

const rows: Record<string, Figures> = {};
for (const [kindName, kind] of Object.entries(KINDS))
  for (const noise of NOISES) {
    const name = `${kindName}, ${noise}`;
    if (name.includes(process.argv[2] ?? "")) Object.assign(rows, await raceUrlwatch(name, [kind], noise));
  }
printTable(`Checks a second of ${TARGETS} pages on as many hosts, beside urlwatch with a CSS filter`, rows);
