import pMap from "p-map";
import { sumBy } from "../lists.ts";
import { type HostState, restEndMs } from "../model/host-state.ts";
import { isInForce, type World } from "../ports/world.ts";
import { isJobAddress, laneOf } from "../store/addresses.ts";
import { type Host, heldLane, hostAddress, hostStateOf, inLanes, sleepingLane } from "../store/hosts.ts";
import { AFTER_FAULT_MS } from "../store/lease.ts";
import { read } from "../store/table.ts";
import { longestWaitMs } from "./dispatch.ts";

export interface Backlog {
  /** Hosts that are due, queued or being worked on, and have pages due. A resting host is left out of every figure. */
  hosts: number;
  pages: number;
  /** How long the page that has waited longest has been due. */
  lagMs: number;
  laggingHost: string | null;
  /** How long a due host has gone without being claimed. A dispatcher keeps this under a tick. */
  unclaimedMs: number;
  /** A limit was met, so the figures are lower bounds. */
  isPartial: boolean;
}

/** Those that have waited longest are looked at. Each costs a query, and a read if it has pages due. */
const MOST_HOSTS = 1000;
const MOST_PAGES = 10_000;

export interface Rest {
  host: string;
  untilMs: number;
  /** It sent `Retry-After`, or kept failing. */
  cause: "asked" | "failing";
}

export const HOSTS_AT_ONCE = 16;

/** Channels and copies are leased as hosts are, under names with a slash. */
export const isSite = ({ id }: { id: string }): boolean => !id.includes("/");

export function restOf(host: string, hostState: HostState, nowMs: number): Rest | undefined {
  const untilMs = restEndMs(hostState, nowMs);
  return untilMs ? { host, untilMs, cause: untilMs === hostState.retryAfterMs ? "asked" : "failing" } : undefined;
}

/** It reads only what is due: with nothing due, two queries a shard. */
export async function backlogOf(world: World): Promise<Backlog> {
  const nowMs = world.clock.nowMs();
  const [held, due] = await Promise.all([
    inLanes(world, heldLane, Number.MAX_SAFE_INTEGER, MOST_HOSTS + 1),
    inLanes(world, sleepingLane, nowMs, MOST_HOSTS + 1),
  ]);
  const names = [...new Set([...held, ...due].filter(isSite).map(({ id }) => id))];
  const looked = await pMap(names.slice(0, MOST_HOSTS), (host) => waitingOn(world, host, nowMs, MOST_PAGES), {
    concurrency: HOSTS_AT_ONCE,
  });
  const waiting = looked.filter((one) => one !== undefined).sort((a, b) => b.lagMs - a.lagMs);
  return {
    hosts: waiting.length,
    pages: sumBy(waiting, ({ pages }) => pages),
    lagMs: waiting[0]?.lagMs ?? 0,
    laggingHost: waiting[0]?.host ?? null,
    unclaimedMs: longestWaitMs(await fromFirstUnheld(world, due), nowMs),
    isPartial: names.length > MOST_HOSTS || waiting.some(({ pages }) => pages >= MOST_PAGES),
  };
}

const MOST_STALLED = 200;

/** How long due work has gone without a worker, and how long on a host whose last worker failed. It counts no pages. */
export async function stalledWork(world: World): Promise<{ unclaimedMs: number; failingMs: number }> {
  const nowMs = world.clock.nowMs();
  const [held, sleeping] = await Promise.all([
    inLanes(world, heldLane, Number.MAX_SAFE_INTEGER, MOST_STALLED),
    inLanes(world, sleepingLane, nowMs + AFTER_FAULT_MS, MOST_STALLED),
  ]);
  const failingFor = async ({ id }: { id: string }): Promise<number> => {
    const hasFailed = (await read<Host>(world.table, hostAddress(id)))?.data.crashed;
    return (hasFailed && (await waitingOn(world, id, nowMs, MOST_STALLED))?.lagMs) || 0;
  };
  const lags = await pMap([...held, ...sleeping].filter(isSite), failingFor, { concurrency: HOSTS_AT_ONCE });
  const due = sleeping.filter(({ atMs }) => atMs <= nowMs);
  return { unclaimedMs: longestWaitMs(await fromFirstUnheld(world, due), nowMs), failingMs: Math.max(0, ...lags) };
}

/** On a stack, a host stays among the due ones until the tick after its claim. */
async function fromFirstUnheld<Entry extends { id: string }>(world: World, due: Entry[]): Promise<Entry[]> {
  for (const [at, { id }] of due.entries())
    if (!isInForce(world, (await read<Host>(world.table, hostAddress(id)))?.data.hold)) return due.slice(at);
  return [];
}

async function waitingOn(
  world: World,
  host: string,
  nowMs: number,
  most: number,
): Promise<{ host: string; pages: number; lagMs: number } | undefined> {
  const due = await world.table.due(laneOf(host), nowMs, most);
  const pages = due.filter(isJobAddress);
  if (!pages.length) return undefined;
  const hostState = await hostStateOf(world, host);
  if (restOf(host, hostState, nowMs)) return undefined;
  // The time of a rest is the site's, and no lag.
  const dueMs = nowMs - longestWaitMs(pages, nowMs);
  const restedMs = [hostState.retryAfterMs ?? 0, hostState.backOff?.untilMs ?? 0].filter((ms) => ms <= nowMs);
  return { host, pages: pages.length, lagMs: nowMs - Math.max(dueMs, ...restedMs) };
}
