import type { Overview } from "../history/overview.ts";
import { currentRows } from "../history/rows.ts";
import type { Target } from "../model/job.ts";
import type { Restated } from "../model/reader.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { readerOf } from "../readers/readers.ts";
import { shapeOf } from "../readers/traits.ts";
import { archiveOf, wrapperOf } from "../store/archive.ts";
import type { Row } from "../values/value.ts";

/** What would have a watch learned again as its pages last were. */
export interface Restatement extends Pick<Restated, "teaching" | "isPartial"> {
  /** Its addresses, those that hold the examples first. */
  urls: string[];
  /** Absent where its reader needs no word. */
  key?: string[];
}

export async function restateWatch(world: World, { watch, targets }: Overview): Promise<Restatement> {
  const urls = watch.site ? [watch.site.url] : targets.map(({ url }) => url);
  const { restate } = readerOf(watch);
  if (!restate) return { teaching: {}, isPartial: false, urls };
  const wrapper = await wrapperOf(world, watch);
  const sound = targets.filter(({ failures, last }) => !failures && last?.rows);
  const sources = sound.length ? sound : targets.filter(({ last }) => last?.rows);
  const { isList } = shapeOf(watch, wrapper);
  const urlsByRow = await rowsAt(world, watch, isList ? sources.slice(0, 1) : sources);
  const page = isList && sources[0]?.healthy ? await archiveOf(world, watch).page(sources[0].healthy) : undefined;
  const { chosen, ...restated } = restate(wrapper, [...urlsByRow.keys()], page);
  return {
    ...restated,
    key: watch.key,
    urls: [...new Set([...chosen.map((row) => urlsByRow.get(row) as string), ...urls])],
  };
}

async function rowsAt(world: World, watch: Watch, targets: Target[]): Promise<Map<Row, string>> {
  const urls = new Set(targets.map(({ url }) => url));
  const rows = new Map<Row, string>();
  for await (const { url, row } of currentRows(world, watch)) if (urls.has(url)) rows.set(row, url);
  return rows;
}
