import { BY_PAGES } from "../../model/source.ts";
import type { Finder, FindRequest, FoundPages, Search } from "../../ports/finder.ts";
import { type Reason, reason } from "../../reasons.ts";
import { counted } from "../../text.ts";
import { DAY_MS, HOUR_MS } from "../../time.ts";
import { catalogueToRead, readCatalogue } from "../catalogues/read.ts";
import { pageIdentity } from "../sitemaps/addresses.ts";
import {
  isAbrupt,
  namesSitemap,
  type SitemapMemory,
  type SitemapProgress,
  searchSitemaps,
  termsOf,
} from "../sitemaps/finder.ts";
import { globMatcher } from "../sitemaps/match.ts";
import { mayHaveRaced, trustIn, visitPages } from "./compare.ts";
import { type Listed, listedIn } from "./listed.ts";
import { shopTermsOf } from "./listings.ts";
import type { CatalogueMemory, ShopMemory, ShopProgress, ShopRequest, Trust } from "./memory.ts";
import { folderOf, isIn, pagesOf, type Sources } from "./pages.ts";
import { sourceAfter } from "./source.ts";

type Progress = ShopProgress | SitemapProgress;
type Found = Search<ShopMemory, Progress>;

/** Finds a shop's products in its catalogue where it has one that its pages bear out, and otherwise in its sitemaps. */
export const shopFinder: Finder<ShopMemory, Progress> = {
  async find(request) {
    const { progress } = request;
    const [own, ofSitemaps] = progress && "catalogue" in progress ? [progress] : [undefined, progress];
    const why = whyNoCatalogue(request);
    if (!why) return search({ ...request, progress: own, known: await request.known() });
    const found = await searchSitemaps({ ...request, progress: ofSitemaps });
    if (found.kind !== "found") return found;
    // Pages that were passed over while the catalogue was read are no news.
    const folder = request.memory?.catalogue?.whole?.folder ?? "/";
    const pages = found.pages.map((page) => (isIn(folder, page) ? page : { ...page, isUnseen: true }));
    return { ...found, pages, source: { kind: "pages", why, atMs: found.atMs } };
  },
  wants: ({ match }) => globMatcher(match),
  identityOf: pageIdentity,
};

/** Without a word from its owner, a watch goes on as it began. */
function whyNoCatalogue({ url, settings, memory }: FindRequest<ShopMemory, Progress>): string | undefined {
  if (settings.source) return settings.source === "pages" ? BY_PAGES.chosen : undefined;
  if (settings.login || settings.steps) return BY_PAGES.personal;
  if (memory?.catalogue) return undefined;
  return namesSitemap(url) ? BY_PAGES.named : memory ? BY_PAGES.asBefore : undefined;
}

/** After a longer rest, what was read of the catalogue is no measure of a page. */
const LONGEST_REST_MS = HOUR_MS;
/** So often, a shop is asked for catalogues that it has not had, and for sitemaps that a whole catalogue makes needless. */
const SELDOM_MS = DAY_MS;

function progressOf({ progress, memory, nowMs }: ShopRequest): ShopProgress {
  if (progress && nowMs - progress.touchedAtMs < LONGEST_REST_MS) return { ...progress, touchedAtMs: nowMs };
  const { platform, absentAtMs = -Infinity } = memory?.catalogue ?? {};
  const catalogue = catalogueToRead(platform, nowMs - absentAtMs < SELDOM_MS);
  return { atMs: nowMs, touchedAtMs: nowMs, catalogue, visits: [], stage: "comparing" };
}

async function search(request: ShopRequest): Promise<Found> {
  const progress = progressOf(request);
  if (!(await readAndCompare(progress, request))) return { kind: "paused", progress };
  const passing = passingFault(progress, request);
  if (passing && waitsOut(progress, request)) return { kind: "failed", reason: passing };
  const listed = listedIn(progress.catalogue, request.known);
  const isWhole = isWholeCatalogue(progress, listed, request);
  if (!needsSitemaps(progress, isWhole, request))
    return found({ listed, isWhole, sitemaps: undefined }, progress, request);

  const mapped = await searchSitemaps({ ...request, progress: progress.sitemaps });
  if (mapped.kind !== "failed") progress.sitemaps = mapped.progress;
  if (mapped.kind === "paused") return { kind: "paused", progress };
  if (mapped.kind === "found") return found({ listed, isWhole, sitemaps: mapped }, progress, request);
  // A shop that is down is not asked for each of its pages. One that has withdrawn its catalogue is.
  const isWithdrawn = !passing && request.known.some(({ listing }) => listing);
  const isDown = !!passing && mapped.reason.rule === "sitemap-failed";
  if (isDown || !(listed.length || isWithdrawn || passing)) return { kind: "failed", reason: passing ?? mapped.reason };
  return found({ listed, isWhole, sitemaps: undefined }, progress, request, isWhole ? [] : [mapped.reason]);
}

/** False if there was no time for all. */
async function readAndCompare(progress: ShopProgress, request: ShopRequest): Promise<boolean> {
  if (progress.stage === "compared") return true;
  if (!(await readCatalogue(progress.catalogue, request))) return false;
  const listed = listedIn(progress.catalogue, request.known);
  const isGivenUp = !!passingFault(progress, request) && waitsOut(progress, request);
  if (progress.stage === "comparing" && !isGivenUp) {
    if (!(await visitPages(progress, listed, request))) return false;
    if (mayHaveRaced(progress, listed, request)) {
      Object.assign(progress, { stage: "again", catalogue: catalogueToRead(progress.catalogue.platforms[0], true) });
      return readAndCompare(progress, request);
    }
  }
  Object.assign(progress, { stage: "compared", trust: trustIn(progress, listed, request) });
  return true;
}

/** A shop that asks for fewer requests is not soon sent thousands. */
const FAILURES_IF_THROTTLED = 10;

/** A catalogue that was in use may fail once before its shop's pages are asked for in its place. */
const waitsOut = ({ catalogue: { fault } }: ShopProgress, { failures }: ShopRequest): boolean =>
  failures < (fault?.isThrottled ? FAILURES_IF_THROTTLED : 1);

/** What keeps a catalogue that was in use from being used now, if that may pass. */
function passingFault({ catalogue: { fault, url }, trust }: ShopProgress, { memory }: ShopRequest): Reason | undefined {
  if (memory?.catalogue?.state !== "used") return undefined;
  const isPassing = fault?.kind === "failed" || fault?.kind === "other";
  const evidence = isPassing
    ? fault.evidence
    : url && trust?.isBlind && `Most prices in it have changed. ${trust.doubt}`;
  return evidence
    ? reason("catalogue-failed", `The shop's catalogue cannot be used. ${evidence} If that lasts, its pages are read.`)
    : undefined;
}

function isWholeCatalogue({ catalogue }: ShopProgress, listed: Listed[], { memory, settings }: ShopRequest): boolean {
  const before = memory?.catalogue?.whole;
  const hasShrunk = before?.terms === termsOf(settings) && isAbrupt(before.count, listed.length);
  return listed.length > 0 && !catalogue.fault && !hasShrunk;
}

function needsSitemaps({ atMs, trust, catalogue }: ShopProgress, isWhole: boolean, { memory }: ShopRequest): boolean {
  if (!isWhole || trust?.doubt) return true;
  if (!memory || catalogue.isCut) return false;
  return !memory.catalogue?.whole || atMs - memory.catalogue.sitemapsAtMs >= SELDOM_MS;
}

function found(sources: Sources, progress: ShopProgress, request: ShopRequest, faults: Reason[] = []): Found {
  const { sitemaps, listed } = sources;
  const { settings, memory: before } = request;
  const { catalogue, atMs } = progress;
  const all = pagesOf(sources, progress, request);
  const pages = sitemaps ? all.slice(0, settings.maxPages) : all;
  const source = sourceAfter(progress, pages, request);
  const hasTurned = source.kind === "pages" && before?.catalogue?.state === "used";
  const terms = termsOf(settings);
  const isNews = before?.terms === terms;
  // Sitemaps that are first read when the catalogue fails are held to its size.
  const unread: SitemapMemory =
    isNews && before.catalogue?.knowsSitemaps ? before : { listed: listed.length, terms, unread: [] };
  const ofSitemaps = (sitemaps?.memory as SitemapMemory | undefined) ?? unread;
  return {
    ...{ kind: "found", pages, isNews, atMs, progress, source },
    isWhole: !catalogue.isCut && (sitemaps ? sitemaps.isWhole : sources.isWhole),
    memory: { ...ofSitemaps, catalogue: remembered(sources, progress, request) },
    remarks: [
      ...(hasTurned ? [reason("catalogue-unused", source.why)] : []),
      ...(catalogue.isCut ? [cutAfter(listed.length)] : (sitemaps?.remarks ?? faults)),
    ],
  } satisfies FoundPages<ShopMemory, Progress>;
}

const cutAfter = (count: number): Reason =>
  reason("most-pages", `The catalogue goes on after ${counted(count, "product")}, where its limit cut it.`, {
    do: "raise",
    option: "maxPages",
  });

function remembered(
  { listed, isWhole, sitemaps }: Sources,
  progress: ShopProgress,
  request: ShopRequest,
): CatalogueMemory {
  const { catalogue, atMs, visits } = progress;
  const { doubt, agreed, hasVisited } = progress.trust as Trust;
  const [before, terms] = [request.memory?.catalogue, termsOf(request.settings)];
  const isFaulty = !listed.length || catalogue.fault?.kind === "failed";
  const isAbsent = !catalogue.url && catalogue.fault?.kind !== "failed";
  const absentAtMs = atMs - (before?.absentAtMs ?? -Infinity) < SELDOM_MS ? before?.absentAtMs : atMs;
  const hasEnded = listed.length > 0 && !catalogue.fault;
  const hasAsked = needsSitemaps(progress, isWhole, request);
  return {
    platform: catalogue.url ? catalogue.platforms[0] : before?.platform,
    absentAtMs: isAbsent ? absentAtMs : undefined,
    state: isFaulty ? "faulty" : doubt ? "doubted" : "used",
    whole: hasEnded ? { terms, count: listed.length, folder: folderOf(listed.map(({ url }) => url)) } : before?.whole,
    seams: before?.whole?.terms !== terms ? catalogue.seams.slice(0, MOST_SEAMS) : hasEnded ? undefined : before.seams,
    sitemapsAtMs: hasAsked ? atMs : (before?.sitemapsAtMs ?? 0),
    knowsSitemaps: !!sitemaps || (request.memory?.terms === terms && (before?.knowsSitemaps ?? true)),
    visitedAtMs: hasVisited ? atMs : (before?.visitedAtMs ?? atMs),
    ...shopTermsOf(visits, before),
    agreedUnder: agreed && !doubt ? request.lessons : before?.agreedUnder,
  };
}

/** The watch's record is read at every check. */
const MOST_SEAMS = 100;
