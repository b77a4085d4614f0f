import { formatOf } from "../../data/format.ts";
import { markupOf } from "../../html/encode.ts";
import { hashWithout } from "../../html/print.ts";
import { askedUrlOf, type Capture, type Check, capturesOf } from "../../model/check.ts";
import type { HostState } from "../../model/host-state.ts";
import type { PagePrint, Shortcut, Target } from "../../model/job.ts";
import { givenUrlOf, type Watch } from "../../model/watch.ts";
import { ALWAYS, type World } from "../../ports/world.ts";
import { archiveOf, captureOf } from "../../store/archive.ts";
import type { Outcome } from "../commit/commit.ts";
import { fetchFor, type PageRequest } from "../read/fetch.ts";
import { earlierPagesOf, type FetchedPage } from "../read/pages.ts";
import { basisOf, hashOfAnswer } from "./basis.ts";

/** With an `outcome`, the check needs only to be committed. Otherwise the long way goes on from what was fetched. */
export interface Tried {
  outcome?: Outcome;
  pages: Map<string, FetchedPage>;
  /** A page differed from its print. */
  hasMissed: boolean;
}

/** Fetches the pages of the last check for as long as each is as it was, and reads none. */
export async function tryShortcut(
  world: World,
  watch: Watch,
  target: Target,
  hostState: HostState,
  hasTime = ALWAYS,
): Promise<Tried> {
  const { shortcut, last } = target;
  const pages = new Map<string, FetchedPage>();
  const holds = (): boolean => isInTime(shortcut as Shortcut, last as Check, world.clock.nowMs());
  if (!shortcut?.pages.length || !last || !holds() || shortcut.basis !== basisOf(watch, target))
    return { pages, hasMissed: false };
  const [listed, captures] = [capturesOf(last), [] as Capture[]];
  const [earlier, givenUrl] = [earlierPagesOf(target), givenUrlOf(watch, target)];
  for (const print of shortcut.pages) {
    if (pages.size && !(await hasTime())) return { pages, hasMissed: false };
    const url = print.url ?? askedUrlOf(listed[captures.length] as Capture);
    const request = { url, givenUrl, needsNoBytes: !print.gaps, previous: earlier.get(url) };
    const page = await fetchAgain(world, watch, request, hostState);
    pages.set(url, page);
    if (!fits(page, print)) return { pages, hasMissed: true };
    if (!print.url) captures.push(page.capture as Capture);
  }
  if (!holds()) return { pages, hasMissed: false };
  const archive = async (): Promise<void> => {
    for (const { fetched, capture } of pages.values())
      if (fetched.ok && capture && captures.includes(capture))
        await archiveOf(world, watch).putPage(capture, fetched.bytes);
  };
  const outcome: Outcome = {
    ...{ status: "ok", reasons: last.reasons, recall: last.recall, isAsBefore: true },
    ...{ capture: captures[0] ?? null, pages: last.pages && captures, source: { archive } },
    shortcut: { ...shortcut, hasHeld: true },
  };
  return { outcome, pages, hasMissed: false };
}

const isInTime = ({ untilMs }: Shortcut, { atMs }: Check, nowMs: number): boolean => atMs <= nowMs && nowMs < untilMs;

async function fetchAgain(
  world: World,
  watch: Watch,
  request: PageRequest,
  hostState: HostState,
): Promise<FetchedPage> {
  const { url, previous } = request;
  const fetched = await fetchFor(world, watch, request, hostState);
  const atMs = world.clock.nowMs();
  if (fetched.ok) return { fetched, capture: captureOf(fetched, url, atMs) };
  return { fetched, capture: previous && fetched.failure === "not-modified" ? { ...previous, atMs } : null };
}

function fits({ fetched, capture }: FetchedPage, { hash, gaps, signs = 0 }: PagePrint): boolean {
  if (!gaps) return hashOfAnswer(fetched, capture) === hash;
  const content = fetched.ok && formatOf(fetched) === "html" && hashWithout({ gaps, signs }, markupOf(fetched));
  return !!content && hashOfAnswer(fetched, capture, content) === hash;
}
