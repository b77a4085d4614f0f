import { currentRows } from "../history/rows.ts";
import { maxBy, spread } from "../lists.ts";
import type { Target, Watch } from "../model/records.ts";
import type { World } from "../ports/world.ts";
import { extractRows } from "../readers/examples/match/extract.ts";
import { isDetail, type Wrapper } from "../readers/examples/wrapper/wrapper.ts";
import { fingerprint } from "../rows/key.ts";
import { WatchArchive } from "../store/archive.ts";
import { type Example, type Row, textOf } from "../values/value.ts";

interface Candidate {
  url: string;
  row: Row;
  pattern?: number;
}

const ENOUGH = 3;
/** As many addresses as are searched for a new watch's examples. */
const MOST = 10;

/**
 * Examples from which the watch could be learned again, as its pages last were. Its addresses come with those that
 * hold the examples first. A watch without rows has only the examples that it was taught.
 */
export async function freshExamples(
  world: World,
  watch: Watch,
  wrapper: Wrapper,
  targets: Target[],
): Promise<{ examples: Example[]; urls: string[] }> {
  const sound = targets.filter(({ failures, last }) => !failures && last?.rows);
  const sources = sound.length ? sound : targets.filter(({ last }) => last?.rows);
  const chosen = telling(await (isDetail(wrapper) ? detailRows : firstPageRows)(world, watch, sources, wrapper));
  const rows: Row[] = chosen.length ? chosen.map(({ row }) => row) : wrapper.examples;
  return {
    examples: rows.map((row) => Object.fromEntries(wrapper.fields.map(({ name }) => [name, textOf(row[name])]))),
    urls: [...new Set([...chosen, ...targets].map(({ url }) => url))],
  };
}

async function detailRows(world: World, watch: Watch, sources: Target[]): Promise<Candidate[]> {
  const urls = new Set(sources.map(({ url }) => url));
  const candidates: Candidate[] = [];
  for await (const one of currentRows(world, watch)) if (urls.has(one.url)) candidates.push(one);
  return candidates;
}

/** A new watch learns from the first page of a list, so rows of later pages would not be found. */
async function firstPageRows(world: World, watch: Watch, [target]: Target[], wrapper: Wrapper): Promise<Candidate[]> {
  if (!target) return [];
  const { url, healthy, last } = target;
  const archive = new WatchArchive(world.archive, watch.id);
  const standing = (await archive.snapshot(last?.snapshot))?.rows.map(({ row }) => ({ url, row })) ?? [];
  const prints = new Set(standing.map(({ row }) => fingerprint(row, wrapper.fields)));
  const { rows = [], matches = [] } = healthy ? extractRows(wrapper, await archive.page(healthy)) : {};
  const onPage = matches
    .map(({ pattern }, index) => ({ url, row: rows[index] as Row, pattern: wrapper.patterns.indexOf(pattern) }))
    .filter(({ row }) => prints.has(fingerprint(row, wrapper.fields)));
  return onPage.length ? onPage : standing.slice(0, MOST);
}

/** A few rows spread over the list, and further ones until each pattern is shown, and each field filled and empty. */
function telling(candidates: Candidate[]): Candidate[] {
  const traitsOf = ({ row, pattern }: Candidate): string[] => [
    `pattern ${pattern}`,
    ...Object.entries(row).map(([name, value]) => `${value ? "with" : "without"} ${name}`),
  ];
  const chosen = new Set(spread(candidates, ENOUGH));
  while (chosen.size < MOST) {
    const shown = new Set([...chosen].flatMap(traitsOf));
    const gain = (one: Candidate): number => traitsOf(one).filter((trait) => !shown.has(trait)).length;
    const best = maxBy(candidates, gain);
    if (!best || !gain(best)) break;
    chosen.add(best);
  }
  return candidates.filter((one) => chosen.has(one));
}
