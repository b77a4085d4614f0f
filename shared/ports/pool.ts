import type { RawPage } from "../model/reader.ts";

/** A call of one of the jobs in `checking/jobs/jobs.ts`, with plain data in and out. */
export interface PoolJob {
  name: string;
  input: { pages: RawPage[] };
  /** It searches for a wrapper, which may take far longer than reading. */
  learns: boolean;
}

/** Runs readers in other threads. A job that passes a limit of time or memory fails alone, with a `PageError`. */
export interface ReaderPool {
  /** Undefined for a job that is not worth a thread, which the caller then does itself. */
  run(job: PoolJob): Promise<unknown> | undefined;
  /** More pages would only wait, and hold their memory meanwhile. */
  isBackedUp?(): boolean;
}
