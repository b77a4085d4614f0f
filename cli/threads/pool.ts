import { extname } from "node:path";
import type { World } from "../../shared/app/basics.ts";
import { readerPool } from "../../shared/app/pool.ts";

/** A module beside this one, however the two were built. */
export const threadFile = (name: "reader-thread" | "scheduler-thread" | "task-thread"): URL =>
  new URL(`./${name}${extname(import.meta.url)}`, import.meta.url);

/** Starting a thread takes about as long as reading so many pages. */
const FEW_PAGES = 50;

/** Does `work` with its pages read in other threads. One that `isBrief` reads its first few itself. */
export async function withPool<Result>(
  world: World,
  isBrief: boolean,
  work: (world: World) => Promise<Result>,
): Promise<Result> {
  const pool = readerPool({ file: threadFile("reader-thread"), firstLeft: isBrief ? FEW_PAGES : 0 });
  return work({ ...world, pool }).finally(pool.close);
}
