// Matches 100,000 rows of shops against 10,000 products, beside a baseline that compares every pair by its words.

import { overlap } from "../shared/lists.ts";
import { type Item, matchItems } from "../shared/matching/match.ts";
import { asOffer, asProduct, goodsOf } from "./tools/goods.ts";
import { cpuMs, printTable } from "./tools/measure.ts";

const [ROWS, PRODUCTS] = [100_000, 10_000];
const [TARGET_SECONDS, TARGET_MB] = [60, 1000];
/** The baseline is timed on so many rows, and scaled. */
const BASELINE_ROWS = 500;

// The shops sell twice as many products as the catalogue has.
const goods = goodsOf(2 * PRODUCTS);
const products = goods.slice(0, PRODUCTS).map(asProduct);
const rows = Array.from({ length: ROWS }, (_, at) => asOffer(goods[at % goods.length] as (typeof goods)[number]));

function figuresOf(links: { left: number; right: number }[], wanted: number) {
  const right = links.filter(({ left, right }) => left % goods.length === right).length;
  return { precision: right / links.length, recall: right / wanted };
}

function baseline(): { left: number; right: number }[] {
  const wordsOf = ({ name, brand = "", model = "" }: Item) =>
    new Set(`${brand} ${name} ${model}`.toLowerCase().match(/\w+/g));
  const all = products.map(wordsOf);
  return rows
    .slice(0, BASELINE_ROWS)
    .map(wordsOf)
    .flatMap((own, left) => all.flatMap((other, right) => (overlap(own, other) >= 0.5 ? [{ left, right }] : [])));
}

let [links, plain]: [ReturnType<typeof matchItems>, ReturnType<typeof baseline>] = [[], []];
const seconds = cpuMs(() => (links = matchItems(rows, products))) / 1000;
const peakMb = process.resourceUsage().maxRSS / 1024;
const baselineSeconds = ((cpuMs(() => (plain = baseline())) / 1000) * ROWS) / BASELINE_ROWS;
printTable(`${ROWS} rows against ${PRODUCTS}, which must take under ${TARGET_SECONDS} s and ${TARGET_MB} MB`, {
  "all links": { "CPU s": seconds, "peak MB": peakMb, ...figuresOf(links, ROWS / 2) },
  "sure links": figuresOf(
    links.filter(({ sure }) => sure),
    ROWS / 2,
  ),
  "every pair, by words": { "CPU s": baselineSeconds, ...figuresOf(plain, BASELINE_ROWS) },
});
if (seconds > TARGET_SECONDS || peakMb > TARGET_MB) process.exitCode = 1;
