// Matches 100,000 rows of shops against 10,000 products, beside a baseline that compares every pair by its words.
import { overlap } from "../shared/lists.ts";
import { type Item, matchItems } from "../shared/matching/match.ts";
import { cpuMs, printTable } from "./tools/measure.ts";

const [ROWS, PRODUCTS] = [100_000, 10_000];
const [TARGET_SECONDS, TARGET_MB] = [60, 1000];
/** The baseline is timed on so many rows, and scaled. */
const BASELINE_ROWS = 500;
const COLOURS = ["Black", "White", "Red", "Blue", "Green"];
const SLOGANS = ["", "", " | Buy online", " - Free delivery", " | The Everything Store"];

let seed = 1;
function random(): number {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
}

const below = (limit: number): number => Math.floor(random() * limit);
const syllable = (): string => `${"bdfgklmnprstvz"[below(14)]}${"aeiou"[below(5)]}`;
const words = (count: number): string[] => Array.from({ length: count }, () => syllable() + syllable() + syllable());
/** The first words are far commoner than the last, as in real names. */
const draw = (list: string[]): string => list[Math.floor(list.length ** random()) - 1] as string;
const [BRANDS, WORDS] = [words(800), words(20_000)];

/** A product in five colours or sizes. Every other one has part numbers. */
function family(_: unknown, at: number) {
  const [brand, title, stem] = [
    draw(BRANDS),
    [draw(WORDS), draw(WORDS), draw(WORDS)].join(" "),
    `${syllable()}-${10_000 + at}`,
  ];
  return COLOURS.map((colour, variant) => ({
    brand,
    title,
    code: at % 2 ? `${stem}${variant}`.toUpperCase() : "",
    variant: at % 3 ? colour : `${250 * (variant + 1)} ml`,
  }));
}

// The shops sell twice as many products as the catalogue has.
const goods = Array.from({ length: (2 * PRODUCTS) / COLOURS.length }, family).flat();
const products = goods
  .slice(0, PRODUCTS)
  .map(({ brand, title, code, variant }): Item => ({ name: `${title} ${variant}`, brand, model: code }));
const rows = Array.from({ length: ROWS }, (_, at): Item => {
  const { brand, title, code, variant } = goods[at % goods.length] as (typeof goods)[number];
  const more = Array.from({ length: below(6) }, () => draw(WORDS)).join(" ");
  return { name: `${brand} ${title} ${code} ${more} - ${variant}${SLOGANS[below(SLOGANS.length)]}` };
});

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
