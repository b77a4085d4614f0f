import type { World } from "../../../shared/app/basics.ts";
import type { LogEvent } from "../../../shared/app/events.ts";
import { figuresOf, isBadlyLate, probeStore, SILENCE_MS } from "../../../shared/app/health.ts";
import { within } from "../http/within.ts";
import { Meters } from "./meters.ts";

/** What is wrong, in words that say nothing of what is watched. */
export type Failing = "scheduler" | "store" | "late";

/** However often it is polled, the store is asked no more often than this. A stack is paid for by the read. */
const FRESH_MS = { local: 10_000, stack: 60_000 };
/** Below the time that probes commonly wait. */
const STORE_LIMIT_MS = 4000;

/** Knows how a scheduler in this process is doing. It is told of its ticks and events, and asks the store for the rest. */
export class Monitor {
  private readonly startMs: number;
  private readonly meters = new Meters();
  private tickMs: number;
  private isStopped = false;

  constructor(
    private readonly world: World,
    private readonly onFault: (error: unknown) => void,
  ) {
    this.startMs = this.tickMs = world.clock.nowMs();
  }

  tick(): void {
    this.tickMs = this.world.clock.nowMs();
  }

  stop(): void {
    this.isStopped = true;
  }

  count(event: LogEvent): void {
    this.meters.count(event);
  }

  async failing(): Promise<Failing[]> {
    const isSilent = this.isStopped || this.world.clock.nowMs() - this.tickMs > SILENCE_MS;
    const inStore = await within(STORE_LIMIT_MS, this.failingInStore(), ["store" as const]);
    return isSilent ? ["scheduler", ...inStore] : inStore;
  }

  /** It answers also when the store does not, since that is when it is needed. */
  async metrics(): Promise<{ text: string; type: string }> {
    const failing = await this.failing();
    const figures = failing.includes("store") ? undefined : await this.figures();
    return this.meters.text({ isHealthy: !failing.length, tickMs: this.tickMs, figures });
  }

  private readonly failingInStore = this.shared<Failing[]>(["store"], async () => {
    await probeStore(this.world);
    return (await isBadlyLate(this.world, this.startMs)) ? ["late"] : [];
  });

  private readonly figures = this.shared(undefined, () => figuresOf(this.world));

  /** Callers share a result while it is being worked out, and for a while after. A fault is logged, and gives `ifFailed`. */
  private shared<Result>(ifFailed: Result, work: () => Promise<Result>): () => Promise<Result> {
    let last: { result: Promise<Result>; fromMs: number; untilMs: number } | undefined;
    return () => {
      const { clock, isAway } = this.world;
      const fromMs = clock.nowMs();
      if (last && fromMs >= last.fromMs && fromMs < last.untilMs) return last.result;
      const failed = (error: unknown): Result => {
        this.onFault(error);
        return ifFailed;
      };
      const next = { result: work().catch(failed), fromMs, untilMs: Infinity };
      void next.result.then(() => {
        next.untilMs = clock.nowMs() + (isAway ? FRESH_MS.stack : FRESH_MS.local);
      });
      last = next;
      return next.result;
    };
  }
}
