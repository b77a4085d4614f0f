import { type Entry, rowsOfEntry, type Verdict } from "../../model/entry.ts";
import { verdictOn } from "../../model/entry-agreement.ts";
import { quoted } from "../../text.ts";
import { type Row, textOf } from "../../values/value.ts";
import { haveMostChanged, type Listed } from "./listed.ts";
import type { ShopProgress, ShopRequest, Trust, Visit } from "./memory.ts";
import { leisureOf, samplesOf } from "./sample.ts";

// A catalogue is believed as long as the shop's pages bear it out.

/** So many pages must tell a price each round, and the larger number once one has disagreed. */
const SAMPLES = 3;
const SAMPLES_IN_DOUBT = 10;
/** After so many pages that fail, or that tell no price, no more are tried. */
const MOST_FAILED = 3;
const MOST_UNKNOWN = 3;
/** Beyond this share of the pages that were read, and one page, the fault is the catalogue's as a whole. */
const ODD_SHARE = 0.1;

/** Undefined if the page did not come. */
export function verdictOf({ shown, agreed }: Visit, entry: Entry | undefined): Verdict | undefined {
  if (shown.kind === "failed" || !entry) return undefined;
  return agreed ? "agrees" : shown.kind === "rows" ? verdictOn(entry, shown.rows) : "differs";
}

type Tally = Record<Verdict | "failed", Visit[]>;

function tallyOf(visits: Visit[], byId: Map<string, Listed>): Tally {
  const tally: Tally = { agrees: [], differs: [], unknown: [], failed: [] };
  for (const visit of visits) tally[verdictOf(visit, byId.get(visit.id)?.entry) ?? "failed"].push(visit);
  return tally;
}

const isRefuted = ({ agrees, differs }: Tally): boolean =>
  differs.length > Math.max(1, ODD_SHARE * (agrees.length + differs.length));

const isSampled = ({ agrees, differs, unknown }: Tally): boolean =>
  agrees.length + differs.length >= (differs.length ? SAMPLES_IN_DOUBT : SAMPLES) ||
  unknown.length >= MOST_UNKNOWN * (1 + agrees.length + differs.length);

const byIdOf = (listed: Listed[]): Map<string, Listed> => new Map(listed.map((one) => [one.id, one]));

/** Reads a few pages to test the catalogue, and then those that are due at leisure. False if there was no time for all. */
export async function visitPages(
  { visits, atMs }: ShopProgress,
  listed: Listed[],
  request: ShopRequest,
): Promise<boolean> {
  const [memory, byId] = [request.memory?.catalogue, byIdOf(listed)];
  const visited = new Set(visits.map(({ id }) => id));
  const queues: [Listed[], (tally: Tally) => boolean][] = [
    [samplesOf(listed, memory), isSampled],
    [leisureOf(listed, memory, atMs, request.lessons), () => false],
  ];
  for (const [queue, isEnough] of queues)
    for (const { id, url, entry } of queue.filter((one) => !visited.has(one.id))) {
      const tally = tallyOf(visits, byId);
      if (isEnough(tally) || isRefuted(tally) || tally.failed.length >= MOST_FAILED) break;
      const visit = { id, shown: await request.read(url), agreed: false };
      visits.push({ ...visit, agreed: verdictOf(visit, entry) === "agrees" });
      visited.add(id);
      if (!(await request.hasTime())) return false;
    }
  return true;
}

/** Whether a page that had never been compared differs, which a change since the catalogue was read would explain too. */
export function mayHaveRaced({ visits }: ShopProgress, listed: Listed[], { lessons }: ShopRequest): boolean {
  const byId = byIdOf(listed);
  const tally = tallyOf(visits, byId);
  const isFirst = ({ old }: Listed): boolean => !!old && old.verdict !== "differs" && old.agreedUnder !== lessons;
  return !isRefuted(tally) && tally.differs.some(({ id }) => isFirst(byId.get(id) as Listed));
}

export function trustIn({ visits, atMs }: ShopProgress, listed: Listed[], request: ShopRequest): Trust {
  const [memory, byId] = [request.memory?.catalogue, byIdOf(listed)];
  const tally = tallyOf(visits, byId);
  const [[odd], agreed] = [tally.differs, tally.agrees.length];
  // A change of most prices may be one of currency, which only a page can tell.
  const needsPages = memory?.state === "doubted" || (memory?.agreedUnder !== undefined && haveMostChanged(listed));
  const isBlind = needsPages && !odd && !agreed;
  const doubt = odd && (isRefuted(tally) || !agreed) ? disagreement(odd, byId.get(odd.id) as Listed) : undefined;
  const hasVisited = leisureOf(listed, memory, atMs, request.lessons).length > 0;
  return { doubt: isBlind ? "No page could be read to confirm it." : doubt, isBlind, agreed, hasVisited };
}

const MOST_QUOTED = 3;

const offersText = (rows: Row[]): string =>
  rows
    .slice(0, MOST_QUOTED)
    .map(({ price, availability }) => quoted(`${textOf(price)} ${textOf(availability)}`.trim()))
    .join(", ");

function disagreement({ shown }: Visit, { url, entry }: Listed): string {
  const found = shown.kind === "rows" ? `shows ${offersText(shown.rows)}` : "is not found";
  return `It disagrees with the shop's pages: it has ${offersText(rowsOfEntry(entry as Entry))} where ${url} ${found}.`;
}
