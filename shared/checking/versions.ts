import { InputError } from "../errors.ts";
import type { Capture, Check } from "../model/check.ts";
import { type Columns, nameNow } from "../model/columns.ts";
import { AWAITING_CHECK, awaitsRepair, type Target, waitingFor } from "../model/job.ts";
import type { ExamplePage, Learned } from "../model/reader.ts";
import { hasManyTargets, versionInUse, type Watch } from "../model/watch.ts";
import type { WrapperVersion } from "../model/wrapper-version.ts";
import type { World } from "../ports/world.ts";
import { targetsOf } from "../store/addresses.ts";
import { archiveOf } from "../store/archive.ts";
import { wakeHostsOf } from "../store/hosts.ts";
import { moveJob, type TargetRecord } from "../store/jobs.ts";
import { each } from "../store/table.ts";
import { newVersion } from "../store/versions.ts";
import { updateWatch } from "../store/watches.ts";
import type { Example } from "../values/value.ts";
import type { CheckContext } from "./read/context.ts";

/** The first few versions come within a site's first pages, when few have been read without a wrapper. */
const EARLY_VERSIONS = 4;

/**
 * Stores a watch's next version, and gives the watch unless it has been removed. The owner's word always counts.
 * Any other version is dropped if the one that it was made from has been replaced or pinned meanwhile.
 */
export async function publishVersion(
  world: World,
  watch: Watch,
  learned: Learned,
  origin: WrapperVersion["origin"],
): Promise<Watch | undefined> {
  const version = await newVersion(world, watch.id, learned, origin);
  return updateWatch(world.table, watch.id, (current) => {
    if (origin !== "taught" && (current.wrapperVersion !== watch.wrapperVersion || current.pinned)) return undefined;
    // The watch's record is read at every check, and only the latest version is ever taught further.
    const versions = [...current.versions.map((one) => ({ ...one, examplePages: undefined })), version];
    const columns =
      origin === "taught" ? current.columns && columnsOfTaught(current.columns, learned) : current.columns;
    return {
      ...current,
      columns,
      versions,
      wrapperVersion: versions.length,
      pinned: false,
      repairFailedAtMs: undefined,
    };
  });
}

/** A dropped column that is taught again is back, with its history. */
function columnsOfTaught(columns: Columns, { wrapper }: Learned): Columns {
  const names = wrapper.fields.map(({ name }) => name);
  const former = names.find((name) => nameNow(columns, name) !== name && names.includes(nameNow(columns, name)));
  if (former)
    throw new InputError(
      `"${former}" was the name of the column "${nameNow(columns, former)}". Give the new one another.`,
    );
  return { ...columns, dropped: columns.dropped.filter((name) => !names.includes(name)) };
}

/** The pages that the version in use was learned from, but for one that is about to teach anew. */
export async function examplePagesOf(
  world: World,
  { watch, wrapper }: CheckContext,
  { url }: Capture,
): Promise<ExamplePage[]> {
  const pages = (versionInUse(watch).examplePages ?? []).map(async (capture, at) => ({
    capture,
    page: await archiveOf(world, watch).page(capture),
    values: wrapper.examples[at] as Example,
  }));
  return (await Promise.all(pages)).filter(({ capture }) => capture.url !== url);
}

/** The other pages that were broken, seemed to have no rows or may have been misread meet a new version at once. */
export async function recheckOthers(world: World, watch: Watch, own: Target): Promise<void> {
  if (!hasManyTargets(watch)) return;
  const isTaught = versionInUse(watch).origin === "taught";
  const isMeant = async ({ status, rows, snapshot }: Check): Promise<boolean> => {
    if (status === "broken" || status === "partial" || (isTaught && rows > 0)) return true;
    if (watch.wrapperVersion > EARLY_VERSIONS) return false;
    return !rows || !!(await archiveOf(world, watch).snapshot(snapshot))?.isGuess;
  };
  const moved: TargetRecord[] = [];
  for await (const record of each<Target>(world.table, targetsOf(watch.id))) {
    const { id, last, nextCheckMs } = record.data;
    if (id === own.id || !last?.capture || last.wrapperVersion === watch.wrapperVersion) continue;
    if (awaitsRepair(record.data) || nextCheckMs === null || !(await isMeant(last))) continue;
    const next = await moveJob(world.table, record, waitingFor(record.data, AWAITING_CHECK));
    if (next) moved.push(next);
  }
  await wakeHostsOf(world, moved);
}
