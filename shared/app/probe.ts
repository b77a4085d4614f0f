import { failedDeliveries, outages } from "../alerts/outbox/failures.ts";
import { labelOf } from "../alerts/outbox/named-channels.ts";
import { hostOf } from "../model/address.ts";
import type { Target } from "../model/job.ts";
import { settingsFrom } from "../model/typed-settings.ts";
import type { Watch } from "../model/watch.ts";
import type { ProbeKit } from "../ports/probe.ts";
import type { World } from "../ports/world.ts";
import { reasonText } from "../reasons.ts";
import { alertsOf } from "../store/addresses.ts";
import { type Host, hostAddress } from "../store/hosts.ts";
import { reschedule, targetRecordsOf } from "../store/jobs.ts";
import { all, read } from "../store/table.ts";
import { isNameTaken, watchNamed } from "../store/watches.ts";
import { counted } from "../text.ts";
import { DAY_MS, formatDuration, MINUTE_MS } from "../time.ts";
import { addWatch } from "./add.ts";
import { removeWatch } from "./manage.ts";
import { newWatchId } from "./new-watch.ts";

export type StepName = "store" | "dispatch" | "check" | "alert" | "export" | "cleanup";

export interface ProbeStep {
  step: StepName;
  /** A step is skipped when it needs one that failed. */
  result: "ok" | "failed" | "skipped";
  detail: string;
  tookMs: number;
}

export interface ProbeOptions {
  /** Ends the waiting. What the probe has stored is still removed. */
  signal?: AbortSignal | undefined;
  onStep?: ((step: ProbeStep) => void) | undefined;
}

/** Two ticks of the dispatcher, the gathering of a batch and a cold start. */
const PATIENCE_MS = 3 * MINUTE_MS;
const POLL_MS = 1000;

const TEAS = { Assam: "£4.20", Sencha: "£7.50", Oolong: "£9.60", Rooibos: "£3.90" };
const CUT = { ...TEAS, Oolong: "£8.10" };
const EXAMPLES = Object.entries(TEAS)
  .slice(0, 2)
  .map(([name, price]) => ({ name, price }));

function pageOf(teas: Record<string, string>): string {
  const rows = Object.entries(teas).map(([name, price]) => `<li><h2>${name}</h2><p class="price">${price}</p></li>`);
  return `<!doctype html><html lang="en"><title>Probe</title><h1>Teas</h1><ul>${rows.join("")}</ul></html>`;
}

/** Takes a stack through one check, one alert and one export of a watch of its own, and then removes that watch. */
export async function probe(world: World, kit: ProbeKit, options: ProbeOptions = {}): Promise<ProbeStep[]> {
  const steps: ProbeStep[] = [];
  async function take(step: StepName, work: () => Promise<string>, needs?: StepName): Promise<void> {
    const startMs = world.clock.nowMs();
    const isReady =
      !needs || (!options.signal?.aborted && steps.some((one) => one.step === needs && one.result === "ok"));
    const outcome = isReady
      ? await work().then(
          (detail) => ({ result: "ok" as const, detail }),
          (error: Error) => ({ result: "failed" as const, detail: error.message }),
        )
      : { result: "skipped" as const, detail: "" };
    const taken = { step, ...outcome, tookMs: world.clock.nowMs() - startMs };
    steps.push(taken);
    options.onStep?.(taken);
  }
  const run = new Probe(world, kit, options.signal);
  await take("store", () => run.store());
  await take("dispatch", () => run.dispatch(), "store");
  await take("check", () => run.check(), "dispatch");
  await take("alert", () => run.alert(), "check");
  await take("export", () => run.export(), "store");
  await take("cleanup", () => run.cleanUp());
  return steps;
}

/** Each step says what it saw, or throws with where to look. */
class Probe {
  readonly #name = `probe-${newWatchId()}`;
  #firstCheckId: string | undefined;

  constructor(
    private readonly world: World,
    private readonly kit: ProbeKit,
    private readonly signal: AbortSignal | undefined,
  ) {}

  async store(): Promise<string> {
    const { world, kit } = this;
    const settings = { ...settingsFrom({}), everyMs: DAY_MS, ignoreRobots: true, notify: world.defaultChannels ?? [] };
    const urls = [await kit.publish(pageOf(TEAS))];
    // Its page is the same from everywhere, so the cut is news even at the stack's first check.
    const { watch } = await addWatch(
      { ...world, isAway: false },
      { name: this.#name, urls, teaching: { examples: EXAMPLES }, settings },
    );
    this.#firstCheckId = (await this.#target()).last?.id;
    await kit.publish(pageOf(CUT));
    await reschedule(world, watch, world.clock.nowMs());
    return `Added the watch ${this.#name}, and cut a price on its page.`;
  }

  dispatch(): Promise<string> {
    const advice = "See that the dispatcher's schedule is enabled, and read its log.";
    return this.#until("The page was not queued", advice, async () => {
      const host = await read<Host>(this.world.table, hostAddress(hostOf((await this.#target()).url)));
      const isQueued = host?.data.hold || host?.data.crashed || (await this.#target()).last?.id !== this.#firstCheckId;
      return isQueued ? "The dispatcher queued the page." : undefined;
    });
  }

  check(): Promise<string> {
    const advice = "Read the check function's log, and look at its queue and at Lambda's throttles.";
    return this.#until("The page was not checked", advice, async () => {
      const { last, state } = await this.#target();
      if (!last || last.id === this.#firstCheckId || state.is === "writing") return undefined;
      if (last.status === "ok" && last.changed === 1) return "The check function fetched the page and found the cut.";
      const why = reasonText(this.world.wording, ...last.reasons) || "It did not find the cut.";
      throw new Error(`The check was ${last.status}. ${why}`);
    });
  }

  alert(): Promise<string> {
    const { world } = this;
    const advice = 'Look for "alert" in the check function\'s log.';
    return this.#until("The alert was not sent", advice, async () => {
      const { id, settings } = await this.#watch();
      // In this order, since a failure is stored before its alert is marked as done.
      const alerts = await all(world.table, alertsOf(id));
      const failure =
        (await failedDeliveries(world)).find(({ watches }) => watches.includes(this.#name)) ??
        (await outages(world)).find(({ channel }) => settings.notify.map(labelOf).includes(channel));
      if (failure) throw new Error(failure.reason);
      const isSent = alerts.length > 0 && alerts.every(({ due }) => !due);
      return isSent ? "The stack's topic took the alert. It reaches the subscribers who have confirmed." : undefined;
    });
  }

  async export(): Promise<string> {
    const files = await this.kit.export((await this.#watch()).id);
    return `The export function wrote ${counted(files, "file")}, and deleted them.`;
  }

  async cleanUp(): Promise<string> {
    try {
      if (await isNameTaken(this.world, this.#name)) await removeWatch(this.world, this.#name);
    } catch (cause) {
      throw new Error(`Remove the watch ${this.#name} if it is left: ${(cause as Error).message}`, { cause });
    } finally {
      await this.kit.withdraw();
    }
    return "Removed the watch and its page.";
  }

  #watch(): Promise<Watch> {
    return watchNamed(this.world.table, this.#name);
  }

  async #target(): Promise<Target> {
    const [record] = await targetRecordsOf(this.world.table, (await this.#watch()).id);
    if (!record) throw new Error("The probe's watch was removed.");
    return record.data;
  }

  async #until(lack: string, advice: string, look: () => Promise<string | undefined>): Promise<string> {
    const { clock } = this.world;
    for (const endMs = clock.nowMs() + PATIENCE_MS; !this.signal?.aborted; await clock.sleep(POLL_MS, this.signal)) {
      const isLast = clock.nowMs() >= endMs;
      const seen = await look();
      if (seen) return seen;
      if (isLast) throw new Error(`${lack} in ${formatDuration(PATIENCE_MS)}. ${advice}`);
    }
    throw new Error("The probe was stopped.");
  }
}
