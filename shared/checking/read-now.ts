import type { Capture, Check } from "../model/check.ts";
import type { Target } from "../model/job.ts";
import { hasManyTargets } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { HOUR_MS } from "../time.ts";
import { hasLongLackedVariants } from "./catalogue.ts";
import { loadCursor } from "./cursor.ts";
import type { CheckContext } from "./read/context.ts";
import type { ListProgress } from "./read/list.ts";
import type { PageSource } from "./read/pages.ts";
import { type ListResult, readTarget } from "./read/read-target.ts";
import { hasSwitchLasted } from "./read/terms.ts";
import { believed, hasLasted, lastedBy, lastingOf } from "./waiting.ts";

/** After a longer rest, such as a laptop's night, the pages already read are no longer the list. */
const LONGEST_REST_MS = HOUR_MS;

export interface ReadNow {
  result: ListResult;
  /** What the checks running up to this one have shown, if it failed. */
  lasting: Check["lasting"];
}

/** Reads a target for a check, and believes what has lasted long enough. With `resumes`, it goes on from saved pages. */
export async function readNow(
  world: World,
  source: PageSource,
  context: CheckContext,
  resumes = false,
): Promise<ReadNow> {
  const { watch, target, snapshot } = context;
  const begun = resumes ? await loadCursor<ListProgress>(world, watch, target, LONGEST_REST_MS) : undefined;
  const accepts = hasLongLackedVariants(target)
    ? "all"
    : hasSwitchLasted(context, world.clock.nowMs())
      ? "terms"
      : undefined;
  let result = await readTarget(source, context, { begun, accepts });
  if (hasExpiredLink(result, target)) result = await readTarget(source, context, { accepts });
  const nowMs = world.clock.nowMs();
  const shows = result.end === "failed" && (snapshot || hasManyTargets(watch)) && lastingOf(result);
  const lasting = shows ? lastedBy(target, shows, nowMs) : undefined;
  if (result.end === "failed" && lasting?.shows === "short" && hasLasted(lasting, nowMs)) {
    const why = believed(result.finding.reason);
    result = await readTarget(source, context, { accepts, believesEnd: true });
    Object.assign(result.list, { isBelieved: true, remarks: [why, ...result.list.remarks] });
  }
  return { result, lasting };
}

/** A page that was "not modified" may link onward with a cursor that has expired since. */
function hasExpiredLink({ end, list, page: { fetched } }: ListResult, { last, failures }: Target): boolean {
  const isRefused = end === "failed" && !fetched.ok && [400, 403, 404, 410].includes(fetched.status ?? 0);
  const wasArchived = ({ hash, validators }: Capture): boolean =>
    !!validators && !!last?.pages?.some((page) => page.hash === hash);
  return isRefused && !failures && list.captures.some(wasArchived);
}
