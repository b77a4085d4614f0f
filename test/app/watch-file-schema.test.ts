import { Ajv } from "ajv";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { watchFileSchema } from "../../shared/app/watch-file-schema.ts";
import { writeWatchFile } from "../../shared/app/write-watch-file.ts";
import { cards } from "../support/teas.ts";
import { apply, mistakesOf } from "../support/watch-files.ts";
import { testWorld } from "../support/world.ts";

const validate = new Ajv({ allowUnionTypes: true, strictRequired: false, strictTypes: false }).compile(
  watchFileSchema(),
);
const files = { "p.csv": "SKU,Name,Price\nK1,Kettle,29.90\n", "rows.csv": "name,price\nAssam,£4.20\n" };
const watch = (keys: string) => `watches: [{name: w, url: "https://shop.example/", ${keys}}]`;

/** Whether an editor accepts it, and whether the reader does. */
const verdicts = async (text: string) => [
  validate(parse(text, { merge: true })),
  !(await mistakesOf(text, files)).length,
];

it.each([
  watch("paused: true, new-only: no, render: 'true', max-loads: 3, max-pages: '5', delay: 0, tag: [2030, tea]"),
  watch("examples: [{name: 007, price: 12.90, sale: false, was: }], type: {price: money}, rename: name=title"),
  watch("examples: rows.csv, key: 'name, price', header: [{Accept-Language: de}, 'X-Shop: 1'], kind: listing"),
  watch("follow-example: {area: 54, floor: 2}, when: price down 10%"),
  `format: 1\nx-usual: &usual {every: 1h}\n${watch("<<: *usual")}`,
  'channels: [{name: 1, address: "ntfy:topic", digest: daily, at: 7:30, default: true}]',
  "catalog: {file: p.csv, rates: {EUR: 1, GBP: 0.85}, column: {Price: cost}, every: 1d, report: {out: reports}}",
  "catalog: false",
  "links: [{different: [{product: 1001}, {watch: w, name: Kettle}]}]",
  "exports: [{name: e, all: true, tag: [], format: xlsx, out: data, paused: false}]",
])("accepts what the reader accepts: %s", async (text) => {
  expect(await verdicts(text)).toEqual([true, true]);
});

it.each([
  "format: 1",
  "format: 2\nwatches: []",
  "watch: []",
  "watches: {name: w}",
  "watches: [{name: w}]",
  'watches: [{url: "https://shop.example/"}]',
  ...[
    "evry: 1h",
    "paused: maybe",
    "max-pages: many",
    "max-pages: 1.5",
    "kind: shop",
    "every: [1h]",
    "every: ",
    "type: {price: cash}",
  ].map(watch),
  "channels: [{name: a}]",
  'channels: [{name: a, address: "ntfy:topic", digest: weekly}]',
  "catalog: true",
  "catalog: {file: p.csv, watch: w}",
  "catalog: {file: p.csv, report: {at: '07:30'}}",
  "catalog: {file: p.csv, report: {out: a, when: b}}",
  "links: [{same: [{product: a}]}]",
  "links: [{same: [{product: a}, {watch: w}]}]",
  "exports: [{name: e, all: true}]",
  "exports: [{name: e, all: true, out: a, format: pdf}]",
  "watches: []\nfiles: {a: [b]}",
])("refuses what the reader refuses: %s", async (text) => {
  expect(await verdicts(text)).toEqual([false, false]);
});

it("accepts what is written from a store", async () => {
  const t = testWorld();
  t.pages["/"] = cards();
  const others = [
    'channels: [{name: a, address: "ntfy:topic", digest: daily, all: true}]',
    'catalog: {file: p.csv, rates: {EUR: 1, GBP: 0.85}, paused: true, report: {notify: a, out: "s3://bucket/r"}}',
    "links: [{same: [{product: K1}, {watch: w, name: Assam}]}]",
    'exports: [{name: e, watch: w, changes: true, out: "s3://bucket/x"}]',
  ];
  await apply(t, [watch("max-pages: 3, new-only: true"), ...others].join("\n"), { files });
  const { text } = await writeWatchFile(t.world);
  expect(Object.keys(parse(text))).toEqual(["format", "channels", "watches", "catalog", "links", "exports", "files"]);
  expect(await verdicts(text)).toEqual([true, true]);
});

it("says what every key is for", () => {
  const { channels, watches, catalog, links, exports } = watchFileSchema().properties;
  const objects = [channels, watches, links, exports].map(({ items }) => items).concat(catalog.anyOf[0]);
  const descriptions = objects.flatMap(({ properties }) =>
    Object.values(properties).map(({ description }) => description),
  );
  expect(descriptions.filter((text) => !/^\S.* It takes .+\.$/.test(text) || text.includes("undefined"))).toEqual([]);
});
