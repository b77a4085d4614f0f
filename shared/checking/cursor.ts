import type { Capture } from "../model/check.ts";
import { cursorOf, type Job, withProgress } from "../model/job.ts";
import { WATCH_FORMAT, type Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { archiveOf } from "../store/archive.ts";
import { type JobRecord, moveJob } from "../store/jobs.ts";

interface Cursor<Progress = unknown> {
  format: typeof WATCH_FORMAT;
  /** Progress holds only for the terms that it was made on. */
  terms: string;
  atMs: number;
  progress: Progress;
  /** The archived pages that it names. */
  pages: Capture[];
}

function termsOf({ wrapperVersion, key, settings }: Watch, { url, last }: Job): string {
  const { maxPages, pageTemplate, render, maxLoads, match } = settings;
  return JSON.stringify([url, last?.id, wrapperVersion, key, maxPages, pageTemplate, render, maxLoads, match]);
}

/** Saves a check that ran out of time. Its job stays due, and nothing is committed. */
export async function saveCursor<Own extends Job>(
  world: World,
  watch: Watch,
  record: JobRecord<Own>,
  progress: unknown,
  pages: Capture[] = [],
): Promise<JobRecord<Own> | undefined> {
  const saved: Cursor = {
    format: WATCH_FORMAT,
    terms: termsOf(watch, record.data),
    atMs: world.clock.nowMs(),
    progress,
    pages,
  };
  const cursor = await archiveOf(world, watch).putJson("cursors", saved);
  return moveJob(world.table, record, withProgress(record.data, { cursor, attempts: 0 }));
}

/** What was saved, if it still holds. */
export async function loadCursor<Progress>(
  world: World,
  watch: Watch,
  job: Job,
  longestRestMs: number,
): Promise<Progress | undefined> {
  const saved = await savedCursor<Progress>(world, watch, job);
  const holds = saved?.terms === termsOf(watch, job) && world.clock.nowMs() - saved.atMs < longestRestMs;
  return holds ? saved.progress : undefined;
}

export async function savedCursor<Progress>(
  world: World,
  watch: Watch,
  job: Job,
): Promise<Cursor<Progress> | undefined> {
  const hash = cursorOf(job);
  return hash ? archiveOf(world, watch).json("cursors", hash) : undefined;
}
