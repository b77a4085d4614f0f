import { availableParallelism } from "node:os";
import pLimit from "p-limit";
import type { Piscina } from "piscina";
import { PageError } from "../../errors.ts";
import { sumBy } from "../../lists.ts";
import type { RawPage } from "../../model/reader.ts";
import type { PoolJob, ReaderPool } from "../../ports/pool.ts";

export interface PoolOptions {
  /** A module whose default export is `doJob`. */
  file: URL;
  /** So many small pages are left to the caller, for whom a thread may not be worth its start. */
  firstLeft?: number;
  limits?: Partial<typeof LIMITS>;
}

/** A check has 75 s for a page, and a repair six minutes. `sharedMs` is for a job in a shared thread, with its wait there. */
const LIMITS = { memoryMb: 2000, readMs: 60_000, learnMs: 240_000, sharedMs: 15_000 };

/** Larger pages, and all learning, get a thread to themselves. */
const MOST_SHARED_BYTES = 3_000_000;
const MOST_SHARED_THREADS = 3;
const MOST_ALONE = 2;
/** Posted ahead, so that a thread need not wait for this one between two jobs. */
const QUEUED_IN_A_THREAD = 16;
/** Hosts that began together answer together, so a shorter queue is only a burst. */
const MOST_WAITING = 48;
const IDLE_MS = { shared: 60_000, alone: 3000 };

/**
 * Usual pages share a few threads. If one of those dies or hangs, each of its jobs is run again alone, so only the page
 * that passes a limit fails. Threads start when they are needed, and end when they are not.
 */
export function readerPool({ file, firstLeft = 0, ...options }: PoolOptions): ReaderPool & { close(): Promise<void> } {
  const limits = { ...LIMITS, ...options.limits };
  const shared = new SharedThreads(file, limits);
  const inTurn = pLimit(MOST_ALONE);
  let lone: Promise<Piscina> | undefined;
  let [left, isClosed] = [firstLeft, false];
  async function alone(job: PoolJob): Promise<unknown> {
    lone ??= threads(file, limits.memoryMb, { maxThreads: MOST_ALONE, idleTimeout: IDLE_MS.alone });
    const [pool, mostMs] = [await lone, job.learns ? limits.learnMs : limits.readMs];
    return inTurn(() =>
      pool
        .run(job, { signal: AbortSignal.timeout(mostMs) })
        .catch((error) => refuse(error, job, mostMs, limits.memoryMb)),
    );
  }
  return {
    run(job) {
      const { pages } = job.input;
      const isLarge = job.learns || sumBy(pages, ({ bytes }) => bytes.length) > MOST_SHARED_BYTES;
      if (!isLarge && left-- > 0) return undefined;
      const posted = { ...job, input: { ...job.input, pages: pages.map(forPosting) } };
      if (isLarge) return alone(posted);
      return shared.run(posted).catch((error) => (isClosed ? Promise.reject(error) : alone(posted)));
    },
    isBackedUp: () => shared.isBackedUp,
    async close() {
      isClosed = true;
      await Promise.all([shared.stop(), (await lone)?.destroy()]);
    },
  };
}

/** Bytes are posted with all of the memory that they are a view of, which may be many times their size. */
function forPosting({ bytes, url, charset, currency, next, atMs }: RawPage): RawPage {
  const isWhole = bytes.length === bytes.buffer.byteLength;
  return { bytes: isWhole ? bytes : new Uint8Array(bytes), url, charset, currency, next, atMs };
}

async function threads(
  file: URL,
  memoryMb: number,
  options: ConstructorParameters<typeof Piscina>[0],
): Promise<Piscina> {
  const { Piscina } = await import("piscina");
  // A page's tree is garbage once it has been read, and costs least if it never leaves the young generation.
  const resourceLimits = { maxOldGenerationSizeMb: memoryMb, maxYoungGenerationSizeMb: 24 };
  const pool = new Piscina({ filename: file.href, minThreads: 0, recordTiming: false, resourceLimits, ...options });
  // An idle thread that dies has lost no job, and is replaced at the next.
  return pool.on("error", () => {});
}

function refuse(error: NodeJS.ErrnoException, { learns }: PoolJob, mostMs: number, memoryMb: number): never {
  const work = learns ? "Learning from the page" : "Reading the page";
  if (error.name === "AbortError")
    throw new PageError(`${work} took over ${mostMs / 1000} s, which is the limit of time.`);
  if (error.code !== "ERR_WORKER_OUT_OF_MEMORY") throw error;
  throw new PageError(`${work} needed more memory than a reader may have, which is ${memoryMb} MB at most.`);
}

/** Threads that take several jobs each, and are given up with all of them when one takes too long. */
class SharedThreads {
  readonly #count = Math.max(1, Math.min(availableParallelism() - 1, MOST_SHARED_THREADS));
  readonly #inTurn = pLimit(this.#count * QUEUED_IN_A_THREAD);
  #pool: Promise<Piscina> | undefined;

  constructor(
    private readonly file: URL,
    private readonly limits: typeof LIMITS,
  ) {}

  get isBackedUp(): boolean {
    return this.#inTurn.pendingCount > MOST_WAITING;
  }

  run(job: PoolJob): Promise<unknown> {
    return this.#inTurn(async () => {
      const options = {
        maxThreads: this.#count,
        concurrentTasksPerWorker: QUEUED_IN_A_THREAD,
        idleTimeout: IDLE_MS.shared,
      };
      this.#pool ??= threads(this.file, this.limits.memoryMb, options);
      const watchdog = setTimeout(() => this.stop(), this.limits.sharedMs);
      return this.#pool.then((pool) => pool.run(job)).finally(() => clearTimeout(watchdog));
    });
  }

  async stop(): Promise<void> {
    const pool = this.#pool;
    this.#pool = undefined;
    await (await pool)?.destroy();
  }
}
