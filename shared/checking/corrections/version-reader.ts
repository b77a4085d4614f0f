import type { Watch } from "../../model/watch.ts";
import type { World } from "../../ports/world.ts";
import { wrapperOf } from "../../store/archive.ts";
import type { CheckContext } from "../read/context.ts";

/** A watch as if one of its versions were in use, with that version's wrapper. */
export type VersionReader = Pick<CheckContext, "watch" | "wrapper">;

export async function readerOfVersion(world: World, given: Watch, wrapperVersion: number): Promise<VersionReader> {
  const watch = { ...given, wrapperVersion };
  return { watch, wrapper: await wrapperOf(world, watch) };
}
