// One measurement in a process of its own, so that no contender pays for another's garbage or compiled code.
import { createHash } from "node:crypto";
import { learn } from "../shared/app/library.ts";
import { CONTENDERS } from "./contenders.ts";
import { cpuMs, median } from "./tools/measure.ts";
import { BASE, cards, table } from "./tools/pages.ts";

export interface Trial {
  bytes: number;
  /** CPU time for one page. */
  ms: number;
  peakMb: number;
  /** Of the rows, to show that the contenders did the same job. */
  digest: string;
}

const BYTES_PER_ROUND = 3e6;

const [contender = "", kind, rows] = process.argv.slice(2);
const make = kind === "cards" ? cards : table;
const { html, examples } = make(Number(rows));
let [ms, digest] = [0, ""];
if (contender === "learn") ms = cpuMs(() => learn(html, examples, { url: BASE }));
else {
  const extractor = await (CONTENDERS[contender] as (typeof CONTENDERS)[string])(make(48));
  const repeats = Math.ceil(BYTES_PER_ROUND / html.length);
  const round = (): number => cpuMs(() => Array.from({ length: repeats }, () => extractor(html).length)) / repeats;
  const rounds = html.length > BYTES_PER_ROUND ? 2 : 8;
  ms = median(Array.from({ length: rounds }, round).slice(rounds / 2));
  digest = createHash("sha256")
    .update(JSON.stringify(extractor(html)))
    .digest("hex");
}
console.log(
  JSON.stringify({
    bytes: Buffer.byteLength(html),
    ms,
    peakMb: process.resourceUsage().maxRSS / 1024,
    digest,
  } satisfies Trial),
);
