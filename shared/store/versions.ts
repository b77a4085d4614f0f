import type { Learned } from "../model/reader.ts";
import type { WrapperVersion } from "../model/wrapper-version.ts";
import type { World } from "../ports/world.ts";
import { archiveOf } from "./archive.ts";

/** Archives a wrapper, and gives the entry that names it in a watch's record. */
export async function newVersion(
  world: World,
  watchId: string,
  learned: Learned,
  origin: WrapperVersion["origin"],
): Promise<WrapperVersion> {
  return {
    hash: await archiveOf(world, { id: watchId }).putWrapper(learned.wrapper),
    atMs: world.clock.nowMs(),
    origin,
    captions: learned.captions,
    examplePages: learned.examplePages?.map(({ capture }) => ({ ...capture, validators: undefined })),
  };
}
