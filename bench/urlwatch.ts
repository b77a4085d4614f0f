// Checks a second of the real `run --once`, start-up included, beside Debian's urlwatch with a CSS filter.
// Both check one page on each of 1,000 loopback hosts, and must find just the 2% of prices that changed. The later
// round is the third, since the second makes the hashes by which a check stops early. Rotating adverts rule that out.
// The aims are urlwatch's rate in the first round, and twice it later. Only wrapwatch reads robots.txt, leases each
// host, archives pages and tests their health.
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
