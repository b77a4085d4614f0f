// The archived page that a change or a row was read from.

import { InputError, PageError } from "../errors.ts";
import type { Observation } from "../history/history.ts";
import { parseTime } from "../history/period.ts";
import { pickRow } from "../history/pick.ts";
import { archivedBytes, type Provenance, provenanceOfRow } from "../history/source.ts";
import type { Capture } from "../model/check.ts";
import { isEntry } from "../model/entry.ts";
import type { World } from "../ports/world.ts";
import { watchNamed } from "../store/watches.ts";
import { isoOf } from "../time.ts";

export interface SourcePage {
  url: string;
  at: string;
  sha256: string;
  charset: string | null;
  /** Its size, or null if it is no longer kept. */
  bytes: number | null;
  fromCatalogue?: boolean;
}

export interface SourceRecord extends Pick<Observation, "changeId" | "at" | "kind" | "key"> {
  watch: string;
  page: SourcePage | null;
  /** The page of the values before. */
  before: SourcePage | null;
}

/** Of the row that some words mean, as it was `at` a typed time, or is now. */
export async function provenanceOfWords(
  world: World,
  name: string,
  { row: words, at }: { row?: string | undefined; at?: string | undefined },
): Promise<Provenance> {
  const span = at === undefined ? undefined : parseTime(at, "at", world.clock.nowMs());
  const watch = await watchNamed(world.table, name);
  const row = await pickRow(world, watch, words);
  const provenance = await provenanceOfRow(world, watch, row.ref, span && Math.max(span.startMs, span.endMs - 1));
  if (!provenance) throw new InputError(`"${row.title}" had not been seen by then.`);
  return provenance;
}

export async function sourceRecord(world: World, { watch, observation, before }: Provenance): Promise<SourceRecord> {
  const pageOf = async ({ capture }: Partial<Observation> = {}): Promise<SourcePage | null> => {
    if (!capture) return null;
    const bytes = await archivedBytes(world, watch, capture);
    return {
      ...{ url: capture.url, at: isoOf(capture.atMs), sha256: capture.hash, charset: capture.charset ?? null },
      bytes: bytes?.length ?? null,
      ...(bytes && isEntry(bytes) && { fromCatalogue: true }),
    };
  };
  const { changeId, at, kind, key } = observation;
  return { watch: watch.name, changeId, at, kind, key, page: await pageOf(observation), before: await pageOf(before) };
}

export const whyNoPage = ({ kind }: Observation): string =>
  kind === "unseen"
    ? "The row passed out of view, which no one page shows."
    : "The site answered that the page is gone, so there are no bytes.";

export async function sourceBytes(
  world: World,
  provenance: Provenance,
  isBefore: boolean | undefined,
): Promise<{ capture: Capture; bytes: Uint8Array }> {
  const observation = isBefore ? provenance.before : provenance.observation;
  if (!observation) throw new InputError("The row had not been seen before, so there is no page before.");
  const { capture } = observation;
  if (!capture) throw new PageError(whyNoPage(observation));
  const bytes = await archivedBytes(world, provenance.watch, capture);
  if (bytes) return { capture, bytes };
  const evidence = `The page of ${isoOf(capture.atMs)} is no longer in the archive, since a sweep removes old ones.`;
  throw new PageError(evidence, { remedy: { do: "check", option: "keep" } });
}
