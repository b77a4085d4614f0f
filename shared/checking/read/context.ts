import { once } from "../../lists.ts";
import type { Target } from "../../model/job.ts";
import type { StoredWrapper } from "../../model/reader.ts";
import type { KnownPage, ReadContext } from "../../model/reading.ts";
import type { Snapshot } from "../../model/snapshot.ts";
import { hasManyTargets, versionInUse, type Watch } from "../../model/watch.ts";
import type { World } from "../../ports/world.ts";
import { layoutOf } from "../../rows/key.ts";
import { archiveOf } from "../../store/archive.ts";
import type { Field, Row, Value } from "../../values/value.ts";
import { rowsOnPage } from "./list.ts";

/** What a target's pages are read and judged by. */
export interface CheckContext {
  watch: Watch;
  target: Target;
  wrapper: StoredWrapper;
  /** Absent before a target's first healthy check. */
  snapshot: Snapshot | undefined;
}

export async function contextFor(world: World, watch: Watch, target: Target): Promise<CheckContext> {
  const archive = archiveOf(world, watch);
  const [wrapper, snapshot] = await Promise.all([archive.wrapper(watch), archive.snapshot(target.last?.snapshot)]);
  return { watch, target, wrapper, snapshot };
}

/** A reader is shown only what it has read itself. */
const listedIn = once(({ rows, followed }: Snapshot) => {
  const isListed = ([name]: [string, Value]): boolean => !followed?.fields.includes(name);
  return new Map(rows.map(({ row }) => [row, Object.fromEntries(Object.entries(row).filter(isListed))]));
});

const rowsIn = once((snapshot: Snapshot) => snapshot.rows.map(({ row }) => asListed(row, snapshot)));

const asListed = (row: Row, snapshot: Snapshot): Row => (snapshot.followed && listedIn(snapshot).get(row)) || row;

/** What was known of one page of a list. A page that is new is held to the last that there was. */
export function knownPage(
  { watch, snapshot, target }: Pick<CheckContext, "watch" | "snapshot"> & { target?: Target },
  index: number,
): KnownPage<unknown> | undefined {
  if (!snapshot) return undefined;
  const { pages, memory, method } = snapshot;
  const whole = {
    rows: rowsIn(snapshot),
    memory,
    method,
    terms: snapshot.terms,
    url: index ? undefined : (target?.healthy?.url ?? target?.url),
    isOfOtherWrapper: snapshot.wrapperVersion !== watch.wrapperVersion,
  };
  if (!pages && !index) return whole;
  const at = Math.min(index, (pages?.length ?? 1) - 1);
  const rows = rowsOnPage(snapshot, at).map(({ row }) => asListed(row, snapshot));
  return { ...whole, rows, wholeList: whole.rows, memory: pages?.[at]?.memory ?? memory };
}

/** What a reader is told with the page at `index` of a target's list. */
export function readContextOf(context: CheckContext, index: number): ReadContext<StoredWrapper, unknown> {
  const { watch, target, wrapper } = context;
  const { origin, captions } = versionInUse(watch);
  return {
    wrapper,
    version: { origin, captions },
    key: watch.key,
    known: knownPage(context, index),
    body: watch.settings.body,
    empty: index ? undefined : target.empty,
    isOneOfMany: hasManyTargets(watch),
    mayBeBlank: !!target.found,
    findsLinks: !!watch.follow,
  };
}

export const keyFieldsOf = ({ watch, wrapper }: CheckContext): Field[] => layoutOf(wrapper.fields, watch.key).key;

/** The fields whose changes are reported. */
export const reportedFieldsOf = ({ watch, wrapper }: CheckContext): Field[] =>
  wrapper.fields.filter(({ name, quiet }) => !quiet && !watch.settings.ignore.includes(name));
