import { awaitedAfter } from "../../alerts/awaited.ts";
import type { Capture } from "../../model/check.ts";
import type { OwnPage, OwnPageResult } from "../../model/follow.ts";
import type { HostState } from "../../model/host-state.ts";
import { ALWAYS, type HasTime, type World } from "../../ports/world.ts";
import { prefixed, type Reason, type Remedy } from "../../reasons.ts";
import { archiveOf, captureOf } from "../../store/archive.ts";
import { HOUR_MS } from "../../time.ts";
import { nextSnapshot } from "../commit/next-snapshot.ts";
import { printOf } from "../commit/own-pages.ts";
import type { CheckContext } from "../read/context.ts";
import type { ListProgress } from "../read/list.ts";
import type { PageSource } from "../read/pages.ts";
import { fetchLinked } from "./fetch.ts";
import { Hosts } from "./hosts.ts";
import { type Linked, type Visit, visit } from "./read.ts";
import { repairFollowing } from "./repair.ts";

/** A page that fails is tried at each of so many checks, and then after ever longer pauses. */
const PROMPT_TRIES = 3;
/** So many failures running end a check's visits: the other pages would fare no better. */
const MOST_FAILURES = 10;
/** How many known pages are read again, to tell a redesign from one odd page. */
const WITNESSES = 3;

/** Reads the own pages that are due of a list's rows. The caller holds the lease of the host whose state it gives. */
export async function followRows(
  world: World,
  list: ListProgress,
  context: CheckContext,
  hostState: HostState,
  hasTime: HasTime = ALWAYS,
): Promise<ListProgress> {
  if (!context.watch.follow) return list;
  const follower = new Follower(world, context, new Hosts(world, { url: context.target.url, hostState }), hasTime);
  return { ...list, ...(await follower.follow(list)) };
}

/** The rows whose pages are due, the most urgent first, and those whose pages are known and not due. */
function rowsByNeed(list: ListProgress, context: CheckContext, nowMs: number): { due: Linked[]; known: Linked[] } {
  const next = nextSnapshot(list, context);
  const { followEveryMs, maxFollow } = context.watch.settings;
  const news = new Set([...next.differences.map(({ rowId }) => rowId), ...Object.keys(awaitedAfter(next, nowMs))]);
  const isOutdated = ({ own, row }: Linked): boolean => own.print !== printOf(row, context);
  const pauseMs = ({ trouble }: OwnPage): number => {
    if (!trouble) return followEveryMs;
    return trouble.checks < PROMPT_TRIES && !trouble.isFinal
      ? 0
      : Math.min(followEveryMs, HOUR_MS * 2 ** (trouble.checks - 1));
  };
  const isDue = (one: Linked): boolean => isOutdated(one) || nowMs - (one.own.askedAtMs ?? 0) >= pauseMs(one.own);
  const rank = (one: Linked): number => (news.has(one.id) ? 0 : isOutdated(one) ? 1 : 2);
  const rows = next.snapshot.rows
    .filter((one): one is Linked => !!one.own && !one.missed)
    .toSorted((a, b) => rank(a) - rank(b) || (a.own.askedAtMs ?? 0) - (b.own.askedAtMs ?? 0));
  return {
    due: rows.filter(isDue).slice(0, maxFollow),
    known: rows.filter((one) => !isDue(one) && one.own.read && !one.own.trouble),
  };
}

/** The visits of one check. */
class Follower {
  private readonly visits = new Map<string, Visit>();

  constructor(
    private readonly world: World,
    private context: CheckContext,
    private readonly hosts: Hosts,
    private readonly hasTime: HasTime,
  ) {}

  async follow(list: ListProgress): Promise<Pick<ListProgress, "ownPages" | "ownPagesRepair">> {
    const { due, known } = rowsByNeed(list, this.context, this.world.clock.nowMs());
    await this.visitEach(due);
    if (this.met(({ isSuspect, breakage }) => isSuspect || breakage).length) {
      const witnesses = this.met(({ wasKnown, capture }) => wasKnown && capture);
      await this.visitEach(known.slice(0, Math.max(0, WITNESSES - witnesses.length)));
    }
    const account = this.broken().length ? await this.repair() : undefined;
    const [unrepaired] = account ? [] : this.broken();
    const results = [...this.visits].map(([url, one]) => [url, this.resultOf(one, unrepaired?.breakage)]);
    return {
      ownPages: Object.fromEntries(results),
      ownPagesRepair: account && prefixed("The rows' own pages have a new layout. ", account),
    };
  }

  private met(test: (one: Visit) => unknown): Visit[] {
    return [...this.visits.values()].filter(test);
  }

  private broken(): Visit[] {
    return this.met(({ wasKnown, breakage }) => wasKnown && breakage);
  }

  private async visitEach(rows: Linked[]): Promise<void> {
    let failures = 0;
    for (const linked of rows) {
      if (this.visits.has(linked.own.url)) continue;
      if (failures >= MOST_FAILURES || !(await this.hasTime())) return;
      const met = await this.hosts.at(linked.own.url, (hostState) =>
        visit(this.world, this.context, linked, this.site(linked.own, hostState)),
      );
      if (met) this.visits.set(linked.own.url, met);
      if (met) failures = met.isShut ? failures + 1 : 0;
    }
  }

  private site({ read, trouble }: OwnPage, hostState: HostState): PageSource {
    const { world } = this;
    const { watch, target } = this.context;
    const offers = [trouble ? undefined : read?.capture];
    return sourceOf(this.world, true, async (url) => {
      // A second fetch must be one of its own.
      const fetched = await fetchLinked(world, watch, { url, givenUrl: target.url, previous: offers.pop() }, hostState);
      return { fetched, capture: fetched.ok ? captureOf(fetched, url, world.clock.nowMs()) : null };
    });
  }

  /** Reads the pages in doubt again with a new wrapper or, failing one, for the fields that can still be read. */
  private async repair(): Promise<Reason | undefined> {
    const { world } = this;
    const repaired = await repairFollowing(world, this.context.watch, this.broken());
    if (repaired) this.context = { ...this.context, watch: repaired.watch };
    for (const first of repaired ? this.met(({ isSuspect, breakage }) => isSuspect || breakage) : this.broken()) {
      const { linked, breakage } = first;
      const capture = first.capture as Capture;
      const page = await archiveOf(world, this.context.watch).page(capture);
      const archived = sourceOf(this.world, false, async () => ({ fetched: { ok: true, ...page }, capture }));
      const again = await visit(world, this.context, linked, archived, !repaired);
      if (repaired) this.visits.set(linked.own.url, again);
      else if (again.result.trouble?.fields) this.visits.set(linked.own.url, { ...again, breakage });
    }
    return repaired?.account;
  }

  /** While known pages break the wrapper, what it makes of a new page in another layout is not believed. */
  private resultOf({ result, breakage, isSuspect, linked }: Visit, unrepaired: Reason | undefined): OwnPageResult {
    const why = breakage ?? (isSuspect ? unrepaired : undefined);
    if (!why) return result;
    const { askedAtMs = 0 } = result;
    const { checks = 0, sinceMs = askedAtMs } = linked.own.trouble ?? {};
    const remedy: Remedy = { do: "teach-follow", watch: this.context.watch.name };
    const trouble = { ...result.trouble, reason: { ...why, remedy }, checks: checks + 1, sinceMs };
    return breakage ? { ...result, trouble } : { askedAtMs, trouble: { ...trouble, fields: undefined } };
  }
}

const sourceOf = ({ pool }: World, isLive: boolean, get: PageSource["get"]): PageSource => ({
  get,
  isLive,
  pool,
  hasTime: ALWAYS,
  archive: async () => {},
});
