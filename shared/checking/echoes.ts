import pMap from "p-map";
import { hostOf } from "../model/address.ts";
import type { NextSnapshot } from "../model/snapshot.ts";
import type { World } from "../ports/world.ts";
import { shapeOf } from "../readers/traits.ts";
import type { Difference } from "../rows/diff.ts";
import { fingerprint } from "../rows/key.ts";
import { archiveOf, ifSwept } from "../store/archive.ts";
import { targetRecordsOf } from "../store/jobs.ts";
import type { Row } from "../values/value.ts";
import { keyHash } from "./commit/next-snapshot.ts";
import { type CheckContext, keyFieldsOf, reportedFieldsOf } from "./read/context.ts";

// One row that two addresses of a watch find is told once.

/** Each check that finds news reads the rows of all the others. */
const MOST_TARGETS = 200;
const AT_ONCE = 10;

/** Sets apart the differences that another address on the host has already found. Its lease keeps them from racing. */
export async function withoutEchoes(world: World, context: CheckContext, next: NextSnapshot): Promise<NextSnapshot> {
  const { watch, target } = context;
  if (!next.differences.length || watch.site || watch.targetCount < 2 || watch.targetCount > MOST_TARGETS) return next;
  const others = (await targetRecordsOf(world.table, watch.id))
    .map(({ data }) => data)
    .filter(({ id, url }) => id !== target.id && hostOf(url) === hostOf(target.url));
  const archive = archiveOf(world, watch);
  const snapshots = await pMap(others, ({ last }) => archive.snapshot(last?.snapshot).catch(ifSwept), {
    concurrency: AT_ONCE,
  });
  const [key, fields] = [keyFieldsOf(context), reportedFieldsOf(context)];
  const rows = snapshots.flatMap((snapshot) => snapshot?.rows.map(({ row }) => row) ?? []);
  const standing = new Set(rows.map((row) => fingerprint(row, fields)));
  // Two branches of a shop may each have a "Kettle", but a link is one thing's own.
  const isOwnKey = key.some(({ type }) => type === "link");
  const seen = new Set(
    isOwnKey ? [...rows.map((row) => keyHash(row, key)), ...snapshots.flatMap((one) => one?.seen ?? [])] : [],
  );
  const isEcho = ({ before, after }: Difference): boolean =>
    (isOwnKey || shapeOf(watch, context.wrapper).isList || !!after?.url) &&
    (standing.has(fingerprint((after ?? before) as Row, fields)) || (!before && seen.has(keyHash(after as Row, key))));
  return {
    ...next,
    differences: next.differences.filter((one) => !isEcho(one)),
    echoes: next.differences.filter(isEcho),
  };
}
