import { explainCheck, worded } from "../../../shared/app/alerts.ts";
import {
  type Check,
  givenUrlOf,
  type Recall,
  type RowMarks,
  type Status,
  type Target,
  type Watch,
  type World,
} from "../../../shared/app/basics.ts";
import { InputError } from "../../../shared/app/errors.ts";
import { jobOf, watchNamed } from "../../../shared/app/history.ts";
import { markedPages, traitsOf } from "../../../shared/app/picking.ts";
import { CONSOLE } from "../http/wording.ts";
import { type Incident, incidentsIn, latestChecks } from "./incidents.ts";
import { ShownPage } from "./shown-page.ts";

export interface IncidentView {
  id: string;
  url: string;
  status: Status;
  reason: string | null;
  /** What came of repairing it, as a sentence. */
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
  /** Its pages are shown as they were sent, with no rows marked. */
  isData: boolean;
  /** Its page can be accepted whenever it was refused. It has no list that could be empty. */
  isText: boolean;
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
  const latest = targetId !== undefined && (await jobOf(world, watch, targetId))?.last;
  const { taughtWith } = traitsOf(watch);
  if (latest && latest.id !== own.at(-1)?.id) own.push(latest);
  return {
    name: watch.name,
    isText: taughtWith === "selector",
    isData: taughtWith === "record",
    versions: watch.versions.map(({ atMs, origin }) => ({ atMs, origin })),
    wrapperVersion: watch.wrapperVersion,
    pinned: watch.pinned,
    incidents: incidents.slice(0, MOST_LISTED).map((one) => viewOfIncident(watch, one)),
    incidentCount: incidents.length,
    incident: incident && viewOfIncident(watch, incident),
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
  if (last.targetId === null) return {};
  const index = last.failedPage ?? 0;
  const target = closing || index ? undefined : ((await jobOf(world, watch, last.targetId)) as Target | undefined);
  const marked = await markedPages(world, watch, {
    index,
    snapshot: last === closing ? before?.snapshot : last.snapshot,
    healthy: target?.healthy ?? before?.pages?.[index] ?? before?.capture,
    failed: last.capture,
    wrapperVersion: failedVersion(incident as Incident),
  });
  const access = { givenUrl: givenUrlOf(watch, last), access: watch.settings };
  const [healthy, failed] = marked.map(
    (one) => one && { ...one.marks, atMs: one.atMs, shown: new ShownPage(world, one.page, access) },
  );
  return { before: healthy, after: failed };
}

async function find(
  world: World,
  name: string,
  id: string | undefined,
): Promise<{ watch: Watch; checks: Check[]; incidents: Incident[]; incident: Incident | undefined }> {
  const watch = await watchNamed(world.table, name);
  const checks = await latestChecks(world, watch);
  const incidents = await incidentsIn(checks);
  const incident = id ? incidents.find(({ first }) => first.id === id) : incidents[0];
  if (id && !incident) throw new InputError(`That breakage is not among the latest of "${watch.name}".`);
  return { watch, checks, incidents, incident };
}

/** A check that was repaired at once is stored only as the next version read it. */
const failedVersion = ({ last, before, closing }: Incident): number =>
  last === closing ? (before?.wrapperVersion ?? Math.max(1, last.wrapperVersion - 1)) : last.wrapperVersion;

function viewOfIncident(watch: Watch, incident: Incident): IncidentView {
  const { first, last, failures, closing } = incident;
  return {
    id: first.id,
    url: first.url,
    status: last.status,
    reason: worded(CONSOLE, last).reason,
    tried: explainCheck(watch, last).find(({ rule }) => rule === "repair-failed")?.evidence,
    fromMs: first.atMs,
    failures,
    end: closing && { atMs: closing.atMs, status: closing.status, reason: worded(CONSOLE, closing).reason },
    wrapperVersion: failedVersion(incident),
    isTeachable: !!last.capture,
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
