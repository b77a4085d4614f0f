// Extraction and whole checks on a folder of saved lists: NAME.html or NAME.html.gz, with `url` and `examples` in
// NAME.json. The baselines select the elements that are like the first row, and take only their text. Each page is read
// several times, so wrapwatch knows its layout, as it does in a running watch.
// The aims are three times cheerio's rate, that of `cheerio/slim`, and twice urlwatch's.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { tokens } from "./scale/noise.ts";
import { raceUrlwatch, TARGETS } from "./scale/race.ts";
import type { Kind } from "./scale/shop-pages.ts";
import { printTable } from "./tools/measure.ts";
import { type RealList, realListsIn } from "./tools/real-pages.ts";

const [folder, only] = process.argv.slice(2);
if (!folder) {
  console.log("The benchmark on real pages needs a folder of them: npm run bench -- real FOLDER [extraction]");
  process.exit(0);
}

const lists = realListsIn(folder);
const bytes = lists.reduce((sum, { html }) => sum + Buffer.byteLength(html), 0);
const [wrapwatch = 0, cheerio = 0, slim = 0] = ["wrapwatch", "cheerio", "slim"].map((contender) => {
  const trial = [join(import.meta.dirname, "real-trial.js"), contender];
  return bytes / 1000 / Number(execFileSync(process.execPath, trial, { input: JSON.stringify(lists) }));
});
printTable("Extraction, in MB of markup per CPU second", {
  [`${lists.length} pages`]: {
    kB: bytes / 1000 / lists.length,
    ...{ wrapwatch, cheerio, slim, "× cheerio": wrapwatch / cheerio, "× slim": wrapwatch / slim },
  },
});

function kindOf({ html, wrapper, css }: RealList): Kind {
  const at = html.search(/<\/head>|$/i);
  const [start, rest] = [Buffer.from(html.slice(0, at)), Buffer.from(html.slice(at))];
  return { body: () => Buffer.concat([start, Buffer.from(tokens()), rest]), isFixed: true, examples: [], wrapper, css };
}

if (only !== "extraction") {
  // `add` has read so few pages of each kind already, so there is no first round.
  const { "real, later": later = {} } = await raceUrlwatch("real", lists.map(kindOf), "tokens");
  printTable(`Checks a second of these pages on ${TARGETS} hosts`, { later });
}
