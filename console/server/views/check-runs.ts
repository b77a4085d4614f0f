import { z } from "zod";
import { type Summary, worded } from "../../../shared/app/alerts.ts";
import type { Watch, World } from "../../../shared/app/basics.ts";
import { checkNow } from "../../../shared/app/check.ts";
import { errorText } from "../../../shared/app/errors.ts";
import { Count, Summary as WordedSummary } from "../../../shared/app/use-cases/shapes.ts";
import { CONSOLE } from "../http/wording.ts";

export const CheckRun = z
  .union([
    z.object({ state: z.literal("running"), done: Count, total: Count }),
    z.object({ state: z.literal("done"), ...WordedSummary.shape }),
    z.object({ state: z.literal("failed"), error: z.string() }),
  ])
  .meta({ id: "Run", description: "A check that was started and not waited for. It counts pages while it runs." });

export type CheckRun = z.output<typeof CheckRun>;

export type RunCheck = (name: string, onPage: (done: number, total: number) => void) => Promise<Summary>;

const checkIn =
  (world: World): RunCheck =>
  async (name, onPage) =>
    (await checkNow(world, name, { onPage })).summary;

/** Runs such checks, one at a time for each watch, and remembers how the last one went. */
export class CheckRuns {
  private readonly runs = new Map<string, CheckRun>();
  private readonly running = new Set<Promise<void>>();
  private readonly stopping = new AbortController();

  constructor(
    world: World,
    private readonly onEnd: (watch: Watch) => void,
    private readonly check = checkIn(world),
  ) {}

  of({ id }: Watch): CheckRun | null {
    return this.runs.get(id) ?? null;
  }

  start(watch: Watch): void {
    if (this.of(watch)?.state === "running") return;
    this.runs.set(watch.id, { state: "running", done: 0, total: watch.targetCount });
    const work = this.run(watch).then((run) => {
      this.onEnd(watch);
      this.runs.set(watch.id, run);
      this.running.delete(work);
    });
    this.running.add(work);
  }

  /** For other work that reads pages, so that `stop` ends it too. It must not reject. */
  alongside(work: (stopping: AbortSignal) => Promise<void>): Promise<void> {
    const running = work(this.stopping.signal).finally(() => this.running.delete(running));
    this.running.add(running);
    return running;
  }

  /** Each ends after the page in hand. The pages that it did not reach keep their schedule. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.all(this.running);
  }

  private async run(watch: Watch): Promise<CheckRun> {
    const onPage = (done: number, total: number): void => {
      this.stopping.signal.throwIfAborted();
      this.runs.set(watch.id, { state: "running", done, total });
    };
    try {
      return { state: "done", ...worded(CONSOLE, await this.check(watch.name, onPage)) };
    } catch (error) {
      return { state: "failed", error: errorText(CONSOLE, error as Error) };
    }
  }
}
