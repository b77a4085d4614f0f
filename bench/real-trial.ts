// One contender's CPU time on each saved list, in a process of its own. The lists come on standard input.
import { json } from "node:stream/consumers";
import { extract } from "../shared/app/library.ts";
import { cpuMs, median } from "./tools/measure.ts";
import type { RealList } from "./tools/real-pages.ts";

const [WARM_ROUNDS, ROUNDS] = [3, 5];

const [contender] = process.argv.slice(2);
const lists = (await json(process.stdin)) as RealList[];
const { load } = await (contender === "cheerio" ? import("cheerio") : import("cheerio/slim"));

/** The baselines only take each row's text, where wrapwatch gives its fields. */
function rowsOf({ html, url, wrapper, css }: RealList): unknown[] {
  if (contender === "wrapwatch") return extract(wrapper, html, { url });
  const $ = load(html);
  return $(css)
    .toArray()
    .map((row) => $(row).text());
}

const rounds = Array.from({ length: WARM_ROUNDS + ROUNDS }, () =>
  cpuMs(() => {
    if (lists.some((list) => !rowsOf(list).length)) throw new Error(`${contender} found no rows on a page.`);
  }),
);
console.log(median(rounds.slice(WARM_ROUNDS)));
