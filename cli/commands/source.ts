import { isEntry, titleOfRow, type World } from "../../shared/app/basics.ts";
import { InputError } from "../../shared/app/errors.ts";
import { type Provenance, provenanceOfChange } from "../../shared/app/history.ts";
import { provenanceOfWords, sourceBytes, sourceRecord, whyNoPage } from "../../shared/app/source.ts";
import { writeOutput } from "../input/files.ts";
import type { StoreOptions } from "../input/options.ts";
import { withWorld } from "../input/world.ts";
import { jsonLine, localTime, print, say, write } from "../print/terminal.ts";

type Options = StoreOptions & { at?: string; before?: boolean; out?: string; json?: boolean };

const BEGINS_AS_CHANGE = /^\s*[\da-f]{16}-\d/;

export function source(subject: string, words: string[], options: Options): Promise<void> {
  if (options.before && options.out === undefined)
    throw new InputError("--before goes with --out. Without them, both pages are described.");
  if (options.out === "-" && process.stdout.isTTY)
    throw new InputError("A page's bytes could drive the terminal. Give --out a file, or use a pipe.");
  return withWorld({ ...options, onlyReads: true }, async (world) => {
    const provenance = await find(world, subject, words, options);
    await (options.out === undefined
      ? describe(world, provenance, options)
      : save(world, provenance, options.out, options));
  });
}

async function find(world: World, subject: string, words: string[], { at }: Options): Promise<Provenance> {
  if (BEGINS_AS_CHANGE.test(subject)) {
    if (words.length || at !== undefined)
      throw new InputError("A change's id names its row and its time. Give it alone.");
    return provenanceOfChange(world, subject);
  }
  return provenanceOfWords(world, subject, { row: words.length ? words.join(" ") : undefined, at });
}

async function describe(world: World, provenance: Provenance, { json }: Options): Promise<void> {
  const record = await sourceRecord(world, provenance);
  if (json) return write(jsonLine(record));
  const { watch, observation, before } = provenance;
  const { kind, key, row } = observation;
  const pages = { page: record.page, before: record.before };
  print(`${titleOfRow(row ?? before?.row ?? {}) || key}: ${kind} ${localTime(observation.atMs)}, in "${watch.name}"`);
  for (const [label, page] of Object.entries(pages)) {
    const size = page?.bytes === null ? "no longer kept" : `${page?.bytes} bytes`;
    const what = page?.fromCatalogue ? "its entry in the shop's catalogue, " : "";
    if (page)
      print(
        `\n${label.padEnd(8)}${page.url}\n        ${what}fetched ${localTime(Date.parse(page.at))}, ${size}\n        sha256 ${page.sha256}`,
      );
    else if (label === "page") print(`\n${whyNoPage(observation)}`);
  }
  if (pages.page || pages.before) say("\n--out FILE writes the page, and with --before the one before.");
}

async function save(world: World, provenance: Provenance, out: string, { before }: Options): Promise<void> {
  const { capture, bytes } = await sourceBytes(world, provenance, before);
  const { url, atMs } = capture;
  if (out === "-") return void process.stdout.write(bytes);
  await writeOutput(out, bytes);
  say(`Wrote ${isEntry(bytes) ? "the catalogue's entry for " : ""}${url}, as it was at ${localTime(atMs)}, to ${out}.`);
}
