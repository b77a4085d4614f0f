import type { Capture } from "../../model/check.ts";
import type { Following, OwnPage, OwnPageResult, Trouble } from "../../model/follow.ts";
import { newJob, newTarget } from "../../model/job.ts";
import type { Listed } from "../../model/snapshot.ts";
import type { Watch } from "../../model/watch.ts";
import { type FetchedBody, type FetchFailure, isMissing, whyNotFetched } from "../../ports/fetcher.ts";
import type { World } from "../../ports/world.ts";
import { type Reason, reason } from "../../reasons.ts";
import { archiveOf, ifSwept } from "../../store/archive.ts";
import { comparableLink } from "../../values/link.ts";
import { textOf } from "../../values/value.ts";
import { nextSnapshot } from "../commit/next-snapshot.ts";
import type { OwnPageSigns } from "../jobs/own-page-signs.ts";
import { runJob } from "../jobs/run-job.ts";
import type { CheckContext } from "../read/context.ts";
import type { PageSource } from "../read/pages.ts";
import { type ListResult, readTarget } from "../read/read-target.ts";
import { ACCEPTED_AFTER_MS } from "../read/terms.ts";
import { valuesFor } from "./values.ts";

// A row's own page is read and judged as the one page of a watch is.

/** A row with the page that it links to. */
export type Linked = Listed & { own: OwnPage };

/** What is kept of a row's page while its check goes on. The page itself is in the archive, if it may be needed. */
export interface Visit {
  linked: Linked;
  result: OwnPageResult;
  capture: Capture | null;
  /** Why the wrapper does not read it. */
  breakage: Reason | undefined;
  /** An earlier reading was there to test it against. */
  wasKnown: boolean;
  /** It is new, and may be in a layout that the wrapper misreads. */
  isSuspect: boolean;
  /** The site is down, or has put up a wall. */
  isShut: boolean;
}

const WALLS = ["bot-check", "waiting-room", "login-page"];

/** The watch as the reader of its rows' pages sees it. */
export const followerOf = (watch: Watch, { reader, key, versions }: Following): Watch => ({
  ...watch,
  ...{ reader, key, versions, wrapperVersion: versions.length, targetCount: 1, pinned: false, follow: undefined },
  columns: undefined,
  settings: {
    ...watch.settings,
    ...{ pageTemplate: undefined, newOnly: false, ignore: [], body: undefined },
    ...{ ignoreText: undefined, onlyText: undefined, triggerText: undefined, blockText: undefined },
  },
});

/** A snapshot that is lost only leaves the page with nothing to be compared with. */
export async function ownContextOf(world: World, watch: Watch, { url, read }: OwnPage): Promise<CheckContext> {
  const archive = archiveOf(world, watch);
  const target = { ...newTarget(newJob(watch.id, url, null), ""), healthy: read?.capture ?? null };
  const snapshot = await archive.snapshot(read?.snapshot).catch(ifSwept);
  return { watch, target, wrapper: await archive.wrapper(watch), snapshot };
}

/** Reads a row's page for the check of a list, and archives what is new of it. */
export async function visit(
  world: World,
  list: CheckContext,
  linked: Linked,
  source: PageSource,
  isBeyondRepair = false,
): Promise<Visit> {
  const follow = list.watch.follow as Following;
  const { trouble: earlier, read: known } = linked.own;
  const context = await ownContextOf(world, followerOf(list.watch, follow), linked.own);
  const askedAtMs = world.clock.nowMs();
  const lasting = { checks: (earlier?.checks ?? 0) + 1, sinceMs: earlier?.sinceMs ?? askedAtMs };
  const accepts = askedAtMs - lasting.sinceMs >= ACCEPTED_AFTER_MS ? "terms" : undefined;
  const read = await readTarget(source, context, { accepts, isBeyondRepair });
  const { fetched, capture, reading } = read.page;
  const about = { row: linked.row, follow, wrapper: context.wrapper, watchName: context.watch.name };
  const signs = fetched.ok && capture ? await runJob(world, "ownPageSigns", { pages: [fetched], ...about }) : undefined;
  const failure = failureOf(read, linked, list.target.url, follow, signs);
  const { trouble, ...result } = failure
    ? { trouble: failure }
    : await resultOf(world, read, linked, context, follow, signs);
  const breakage = reading.kind === "broken" && failure?.reason.rule !== MISSING ? reading.reason : undefined;
  const isNew = "read" in result && result.read !== known;
  if (fetched.ok && capture && (breakage || isNew)) await archiveOf(world, list.watch).putPage(capture, fetched.bytes);
  return {
    ...{ linked, capture, breakage, wasKnown: !!context.snapshot },
    result: { ...result, askedAtMs, trouble: trouble && { ...trouble, ...lasting } },
    isSuspect: !context.snapshot && (!!breakage || (!failure && !!signs?.isBuiltOtherwise)),
    isShut: fetched.ok ? WALLS.includes(failure?.reason.rule ?? "") : !isMissing(fetched) && !failure?.isFinal,
  };
}

/** A page that is gone often leads to its list, a category, the home page or its successor. */
function leadsAway(fetched: FetchedBody, { own }: Linked, listUrl: string, signs: OwnPageSigns): boolean {
  const pathOf = (url: string): string => new URL(url).pathname.replace(/\/?$/, "/");
  const [asked, ended] = [pathOf(own.url), pathOf(fetched.url)];
  if (comparableLink(fetched.url) === comparableLink(listUrl)) return true;
  if (asked === ended || signs.isData) return false;
  return asked.startsWith(ended) || !signs.namesRow;
}

const MISSING = "missing";
const FINAL_FAILURES: FetchFailure[] = ["robots", "address", "not-html"];

type Failure = Pick<Trouble, "reason" | "isFinal" | "fields">;

/** Why a page gave nothing. One that is missing for the first time may not have been published yet. */
function failureOf(
  read: ListResult,
  linked: Linked,
  listUrl: string,
  follow: Following,
  signs: OwnPageSigns | undefined,
): Failure | undefined {
  const { fetched, reading } = read.page;
  const finalIfAgain = (why: Reason): Failure => ({
    reason: why,
    isFinal: linked.own.trouble?.reason.rule === why.rule,
  });
  const why = reading.kind === "rows" ? undefined : reading.reason;
  if (!fetched.ok)
    return isMissing(fetched)
      ? finalIfAgain(reason(MISSING, fetched.reason))
      : { reason: whyNotFetched(fetched), isFinal: FINAL_FAILURES.includes(fetched.failure) };
  const isOrdinary = signs && !WALLS.includes(why?.rule ?? "");
  if (isOrdinary && (read.end === "gone" || leadsAway(fetched, linked, listUrl, signs)))
    return finalIfAgain(reason(MISSING, `It is gone, and its address leads to ${fetched.url}.`));
  if (!why && follow.namesRows && !signs?.namesRow)
    return finalIfAgain(reason(MISSING, "It does not have the row's title, and seems to be about something else."));
  return why && (why.rule === "no-product" ? finalIfAgain(why) : { reason: why });
}

async function resultOf(
  world: World,
  { list }: ListResult,
  { own, row }: Linked,
  context: CheckContext,
  follow: Following,
  signs: OwnPageSigns | undefined,
): Promise<Omit<OwnPageResult, "trouble"> & { trouble: Failure | undefined }> {
  const { before, snapshot, differences, doubts } = nextSnapshot(list, context);
  const { values, unsure } = valuesFor(row, own.url, snapshot.rows, follow);
  const isSame =
    before?.wrapperVersion === snapshot.wrapperVersion && JSON.stringify(before.rows) === JSON.stringify(snapshot.rows);
  const read = isSame
    ? own.read
    : {
        capture: list.captures[0] as Capture,
        snapshot: await archiveOf(world, context.watch).putSnapshot({ ...snapshot, news: [] }),
      };
  // A known value vouches for its new label.
  const mislabelled = [...(signs?.mislabelled ?? [])].filter(([name]) => textOf(values[name]) !== textOf(row[name]));
  for (const [name] of mislabelled) values[name] = row[name] ?? null;
  const fields = [...new Set([...unsure, ...mislabelled.map(([name]) => name)])];
  const doubt = (unsure.length ? doubts[0] : undefined) ?? mislabelled[0]?.[1];
  return { read, values, hasChanged: differences.length > 0, trouble: doubt && { reason: doubt, fields } };
}
