// The real `add` and `run --once` on many pages, in CPU time and peak memory. `local [TARGETS HOSTS KIND]`
// Each host has a loopback address of its own, the sites share this machine's cores, and the delay is a second.
// Every answer has new tokens and adverts, so no check can stop early. The first round archives every page, and aims at
// under 500 MB.
import { Laptop } from "./scale/laptop.ts";
import { KINDS } from "./scale/shop-pages.ts";
import { startSite } from "./scale/site.ts";
import { printTable } from "./tools/measure.ts";

const [targets, hosts] = [Number(process.argv[2] ?? 100_000), Number(process.argv[3] ?? 1000)];
const name = (process.argv[4] ?? "product") as keyof typeof KINDS;

const site = await startSite({ hosts, kinds: [KINDS[name]] });
const laptop = new Laptop(
  site,
  Array.from({ length: targets }, (_, n) => site.urlOf(n)),
);
try {
  const { seconds, peakMb } = await laptop.add();
  printTable(`${targets} ${name} pages on ${hosts} hosts`, { add: { seconds, "peak MB": peakMb } });
  printTable("Every page is new", { "run --once": await laptop.round(0) });
  printTable("Every body differs, and 2% have a new price", { "run --once": await laptop.round(1) });
} finally {
  laptop.remove();
  await site.close();
}
