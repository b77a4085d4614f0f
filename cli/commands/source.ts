import { isEntry, isoOf, parseTime, titleOfRow, type World } from "../../shared/app/basics.ts";
import { InputError, PageError } from "../../shared/app/errors.ts";
import {
  archivedBytes,
  type Observation,
  type Provenance,
  pickRow,
  provenanceOfChange,
  provenanceOfRow,
  watchNamed,
} from "../../shared/app/history.ts";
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
  const span = at === undefined ? undefined : parseTime(at, "at", world.clock.nowMs());
  const watch = await watchNamed(world.table, subject);
  const row = await pickRow(world, watch, words.length ? words.join(" ") : undefined);
  const provenance = await provenanceOfRow(world, watch, row.ref, span && Math.max(span.startMs, span.endMs - 1));
  if (!provenance) throw new InputError(`"${row.title}" had not been seen by then.`);
  return provenance;
}

async function describe(world: World, { watch, observation, before }: Provenance, { json }: Options): Promise<void> {
  const pageOf = async ({ capture }: Partial<Observation> = {}) => {
    if (!capture) return null;
    const bytes = await archivedBytes(world, watch, capture);
    return {
      url: capture.url,
      at: isoOf(capture.atMs),
      sha256: capture.hash,
      charset: capture.charset ?? null,
      bytes: bytes?.length ?? null,
      ...(bytes && isEntry(bytes) && { fromCatalogue: true }),
    };
  };
  const { changeId, at, kind, key, row } = observation;
  const pages = { page: await pageOf(observation), before: await pageOf(before) };
  if (json) return write(jsonLine({ watch: watch.name, changeId, at, kind, key, ...pages }));
  print(`${titleOfRow(row ?? before?.row ?? {}) || key}: ${kind} ${localTime(observation.atMs)}, in "${watch.name}"`);
  for (const [label, page] of Object.entries(pages)) {
    const size = page?.bytes === null ? "no longer kept" : `${page?.bytes} bytes`;
    const what = page?.fromCatalogue ? "its entry in the shop's catalogue, " : "";
    if (page)
      print(
        `\n${label.padEnd(8)}${page.url}\n        ${what}fetched ${localTime(Date.parse(page.at))}, ${size}\n        sha256 ${page.sha256}`,
      );
    else if (label === "page") print(`\n${noPage(observation)}`);
  }
  if (pages.page || pages.before) say("\n--out FILE writes the page, and with --before the one before.");
}

const noPage = ({ kind }: Observation): string =>
  kind === "unseen"
    ? "The row passed out of view, which no one page shows."
    : "The site answered that the page is gone, so there are no bytes.";

async function save(
  world: World,
  { watch, ...provenance }: Provenance,
  out: string,
  { before }: Options,
): Promise<void> {
  const observation = before ? provenance.before : provenance.observation;
  if (!observation) throw new InputError("The row had not been seen before, so there is no page before.");
  if (!observation.capture) throw new PageError(noPage(observation));
  const { url, atMs } = observation.capture;
  const bytes = await archivedBytes(world, watch, observation.capture);
  if (!bytes)
    throw new PageError(
      `The page of ${localTime(atMs)} is no longer in the archive. A sweep removes those older than --keep.`,
    );
  if (out === "-") return void process.stdout.write(bytes);
  await writeOutput(out, bytes);
  say(`Wrote ${isEntry(bytes) ? "the catalogue's entry for " : ""}${url}, as it was at ${localTime(atMs)}, to ${out}.`);
}
