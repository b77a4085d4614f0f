import { knownFrom } from "../../../shared/checking/judge.ts";
import { snapshotOfPage } from "../../../shared/checking/list/page-standard.ts";
import { InputError } from "../../../shared/errors.ts";
import {
  type Capture,
  type Check,
  isSitemaps,
  type Status,
  type Target,
  targetAddress,
  type Watch,
} from "../../../shared/model/records.ts";
import type { World } from "../../../shared/ports/world.ts";
import type { Recall } from "../../../shared/readers/examples/health/presence.ts";
import { marksAfter, marksBefore, type RowMarks } from "../../../shared/readers/known-marks.ts";
import { ifSwept, WatchArchive } from "../../../shared/store/archive.ts";
import { read, watchNamed } from "../../../shared/store/table.ts";
import { type Incident, incidentsIn, latestChecks } from "./incidents.ts";
import { ShownPage } from "./shown-page.ts";

export interface IncidentView {
  id: string;
  url: string;
  status: Status;
  reason: string | null;
  tried: string | undefined;
  fromMs: number;
  failures: number;
  /** Absent while it goes on. */
  end: { atMs: number; status: Status; reason: string | null } | undefined;
  /** The version that failed. */
  wrapperVersion: number;
  /** There is a page to pick on. */
  isTeachable: boolean;
}

export interface RecallPoint {
  atMs: number;
  status: Status;
  recall: Recall | undefined;
}

export interface BreakageView {
  name: string;
  readsOffers: boolean;
  versions: { atMs: number; origin: Watch["versions"][0]["origin"] }[];
  wrapperVersion: number;
  pinned: boolean;
  /** The most pressing of `incidentCount`. */
  incidents: IncidentView[];
  incidentCount: number;
  incident: IncidentView | undefined;
  /** Of the incident's target, oldest first. */
  points: RecallPoint[];
}

/** An archived page, with the known rows that are on it. */
export interface MarkedPage extends RowMarks {
  shown: ShownPage;
  atMs: number;
}

const MOST_LISTED = 50;
const MOST_POINTS = 60;

/** A watch's breakages and outages, and one of them closely: by default the most pressing. */
export async function breakageOf(world: World, name: string, id?: string): Promise<BreakageView> {
  const { watch, checks, incidents, incident } = await find(world, name, id);
  const targetId = (incident?.first ?? checks.at(-1))?.targetId;
  const own = checks.filter((check) => check.targetId === targetId);
  const latest = targetId && (await targetOf(world, watch, targetId))?.last;
  if (latest && latest.id !== own.at(-1)?.id) own.push(latest);
  return {
    name: watch.name,
    readsOffers: !!watch.readsOffers,
    versions: watch.versions.map(({ atMs, origin }) => ({ atMs, origin })),
    wrapperVersion: watch.wrapperVersion,
    pinned: watch.pinned,
    incidents: incidents.slice(0, MOST_LISTED).map((one) => viewOf(one, watch)),
    incidentCount: incidents.length,
    incident: incident && viewOf(incident, watch),
    points: around(own, incident).map(({ atMs, status, recall }) => ({ atMs, status, recall })),
  };
}

/** The last good page and the one that failed, as far as they are archived. */
export async function pagesOfIncident(
  world: World,
  name: string,
  id: string,
): Promise<{ before?: MarkedPage | undefined; after?: MarkedPage | undefined }> {
  const { watch, incident } = await find(world, name, id);
  const { last, before, closing } = incident as Incident;
  if (isSitemaps(watch, { id: last.targetId })) return {};
  const archive = new WatchArchive(world.archive, watch.id);
  const index = last.failedPage ?? 0;
  const stood = last === closing ? before?.snapshot : last.snapshot;
  const snapshot = await archive.snapshot(stood).catch(ifSwept);
  const known = snapshot && knownFrom(snapshotOfPage(snapshot, index));
  const latestGood = closing || index ? undefined : (await targetOf(world, watch, last.targetId))?.healthy;
  const marked = async (capture: Capture | null | undefined, mark: typeof marksAfter, version: number) => {
    const bytes = capture && (await archive.bytes(capture).catch(ifSwept));
    if (!bytes) return undefined;
    const shown = new ShownPage(
      world,
      { ...capture, bytes },
      { givenUrl: watch.shop?.url ?? last.url, access: watch.access },
    );
    const reader = { wrapper: await archive.wrapper(watch, version), key: watch.key, readsOffers: watch.readsOffers };
    return { shown, atMs: capture.atMs, ...mark(shown.page, reader, known) };
  };
  const version = failedVersion(incident as Incident);
  return {
    before: await marked(
      latestGood ?? before?.pages?.[index] ?? before?.capture,
      marksBefore,
      snapshot?.wrapperVersion ?? version,
    ),
    after: await marked(last.capture, marksAfter, version),
  };
}

const targetOf = async ({ table }: World, watch: Watch, id: string): Promise<Target | undefined> =>
  (await read<Target>(table, targetAddress({ watchId: watch.id, id })))?.data;

async function find(
  world: World,
  name: string,
  id: string | undefined,
): Promise<{ watch: Watch; checks: Check[]; incidents: Incident[]; incident: Incident | undefined }> {
  const watch = await watchNamed(world.table, name);
  const checks = await latestChecks(world, watch);
  const incidents = incidentsIn(checks);
  const incident = id ? incidents.find(({ first }) => first.id === id) : incidents[0];
  if (id && !incident) throw new InputError(`That breakage is not among the latest of "${watch.name}".`);
  return { watch, checks, incidents, incident };
}

/** A check that was repaired at once is stored only as the next version read it. */
const failedVersion = ({ last, before, closing }: Incident): number =>
  last === closing ? (before?.wrapperVersion ?? Math.max(1, last.wrapperVersion - 1)) : last.wrapperVersion;

function viewOf(incident: Incident, watch: Watch): IncidentView {
  const { first, last, failures, closing } = incident;
  return {
    id: first.id,
    url: first.url,
    status: last.status,
    reason: last.reason,
    tried: last.tried,
    fromMs: first.atMs,
    failures,
    end: closing && { atMs: closing.atMs, status: closing.status, reason: closing.reason },
    wrapperVersion: failedVersion(incident),
    isTeachable: !!last.capture && !isSitemaps(watch, { id: last.targetId }),
  };
}

/** The checks up to a few past an incident. Of a long one, its start and its end. */
function around(checks: Check[], incident: Incident | undefined): Check[] {
  const placeOf = (check: Check | undefined): number => checks.findIndex(({ id }) => id === check?.id);
  const upTo = incident?.closing ? checks.slice(0, placeOf(incident.closing) + 10) : checks;
  const from = Math.max(0, placeOf(incident?.first) - 10);
  if (!incident || upTo.length - from <= MOST_POINTS) return upTo.slice(-MOST_POINTS);
  return [...upTo.slice(from, from + MOST_POINTS / 2), ...upTo.slice(-MOST_POINTS / 2)];
}
