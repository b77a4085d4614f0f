import { type CheckContext, contextFor, readContextOf } from "../checking/read/context.ts";
import { type Check, capturesOf } from "../model/check.ts";
import type { Explanation } from "../model/reading.ts";
import type { World } from "../ports/world.ts";
import { readerOf } from "../readers/readers.ts";
import { archiveOf } from "../store/archive.ts";
import { targetRecordsOf } from "../store/jobs.ts";
import { watchNamed } from "../store/watches.ts";

export type { Explanation } from "../model/reading.ts";

const MOST_TARGETS = 200;
const MOST_PAGES = 10;

export type Explain = (checks: Check[]) => AsyncIterable<Explanation & { url: string }>;

/** Notes what a watch knows now, so that the checks that follow can be explained in that light. */
export async function beforeChecking(world: World, name: string): Promise<Explain> {
  const before = await watchNamed(world.table, name);
  const contexts = new Map<string | null, CheckContext>();
  for (const { id, data } of await targetRecordsOf(world.table, before.id, { limit: MOST_TARGETS }))
    contexts.set(id, await contextFor(world, before, data));
  return async function* (checks) {
    const watch = await watchNamed(world.table, name);
    const archive = archiveOf(world, watch);
    const weightOf = ({ status, changed }: Check): number => (status === "ok" ? Math.sign(changed) : 2);
    const pages = checks
      .filter(({ targetId }) => contexts.has(targetId))
      .toSorted((a, b) => weightOf(b) - weightOf(a))
      .flatMap((check) => capturesOf(check).map((capture, index) => ({ check, capture, index })));
    for (const { check, capture, index } of pages.slice(0, MOST_PAGES)) {
      const context = {
        ...(contexts.get(check.targetId) as CheckContext),
        watch,
        wrapper: await archive.wrapper(watch),
      };
      const told = { ...readContextOf(context, index), explains: true };
      const { explanation } = readerOf(watch).read(await archive.page(capture), told);
      if (explanation) yield { url: capture.url, ...explanation };
    }
  };
}
