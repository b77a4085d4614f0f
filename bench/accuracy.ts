// How often the offers of a folder of product pages are read rightly, and what has changed since the last run on it.
// The folder has NAME.html or NAME.html.gz for each page, and its `Label` in NAME.json.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { encode } from "../shared/html/encode.ts";
import type { Offer } from "../shared/model/offer.ts";
import { readProduct } from "../shared/readers/offers/product/product.ts";
import { isSoldOut } from "../shared/values/stock.ts";
import { type SavedPage, savedPagesIn } from "./tools/real-pages.ts";

/** What it leaves out is not judged. */
interface Label {
  url?: string;
  price?: string | null;
  currency?: string;
  availability?: string;
}

type Verdict = "right" | "wrong" | "missing";

const MARKUP =
  /<script[^>]{0,200}ld\+json.*?<\/script>|<meta[^>]{0,300}(?:og|product):[^>]*>|\s(?:item(?:prop|type|scope)|property|typeof)(?:=(?:"[^"]*"|'[^']*'))?(?=[\s>])/gis;
const LAST_RUN = "last-run.json";

const [folder] = process.argv.slice(2);
if (!folder) {
  console.log("The accuracy benchmark needs a folder of pages: npm run bench -- accuracy FOLDER");
  process.exit(0);
}

const stateOf = (availability: string | null | undefined): string | undefined =>
  availability ? (isSoldOut(availability) ? "out" : "in") : undefined;

function judged(offer: Offer | undefined, label: Label): Record<string, [Verdict, string]> {
  const pairs = {
    price: label.price !== undefined && [
      offer?.price && Number(offer.price.amount),
      label.price && Number(label.price),
    ],
    currency: !!label.currency && !!offer?.price && [offer.price.currency, label.currency],
    stock: !!label.availability && [stateOf(offer?.availability), stateOf(label.availability)],
  };
  return Object.fromEntries(
    Object.entries(pairs).flatMap(([name, pair]) => {
      const [got = null, right = null] = pair || [];
      return pair
        ? [[name, [got === right ? "right" : got === null ? "missing" : "wrong", `${got}, not ${right}`]]]
        : [];
    }),
  );
}

/** Each way of reading a page, with the label that it is held to. A page's own markup labels what is left without it. */
function trialsOf({ html, label: given }: SavedPage<Label>): [way: string, offer: Offer | undefined, label: Label][] {
  const { offers, marked } = readProduct(encode(html, given.url));
  const isAgreed =
    !!marked[0]?.price && new Set([...marked, ...offers].map(({ price }) => Number(price?.amount))).size === 1;
  const own = { price: marked[0]?.price?.amount as string };
  const stripped = (): Offer | undefined => readProduct(encode(html.replace(MARKUP, ""), given.url)).offers[0];
  return [
    ["as wrapwatch reads", offers[0], given],
    ["baseline: markup alone", marked[0], given],
    ...(isAgreed ? [["markup stripped", stripped(), own] as [string, Offer | undefined, Label]] : []),
  ];
}

const lastFile = join(folder, LAST_RUN);
const last: Record<string, Verdict> = existsSync(lastFile) ? JSON.parse(readFileSync(lastFile, "utf8")) : {};
const verdicts: Record<string, Verdict> = {};
const counts: Record<string, Record<Verdict, number>> = {};
for (const page of savedPagesIn<Label>(folder))
  for (const [way, offer, label] of trialsOf(page))
    for (const [name, [verdict, detail]] of Object.entries(judged(offer, label))) {
      const [line, id] = [`${name}, ${way}`, `${page.file}: ${name}, ${way}`];
      counts[line] ??= { right: 0, wrong: 0, missing: 0 };
      counts[line][verdict]++;
      verdicts[id] = verdict;
      const was = last[id] && last[id] !== verdict ? ` (was ${last[id]})` : "";
      if (!way.startsWith("baseline") && (was || verdict !== "right"))
        console.log(`${id}: ${verdict}${was}${verdict === "right" ? "" : `: ${detail}`}`);
    }
console.table(Object.fromEntries(Object.entries(counts).sort()));
writeFileSync(lastFile, JSON.stringify(verdicts));
