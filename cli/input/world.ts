import type { World } from "../../shared/app/basics.ts";
import type { ClosingFetcher } from "../../shared/app/network.ts";
import { type Backend, type OpenWorld, openWorld, type Place, worldOn } from "../../shared/app/open.ts";
import { COMMAND_LINE } from "../wording/command-line.ts";

export { destinationAt, homeFolder, localBackend } from "../../shared/app/open.ts";

// Set before any AWS client is loaded, which would warn of its future on Node 20 at every command.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";

type Work<Result> = (world: World) => Promise<Result>;

async function lend<Result>({ world, close }: OpenWorld, work: Work<Result>): Promise<Result> {
  try {
    return await work(world);
  } finally {
    await close();
  }
}

export const inWorld = <Result>(backend: Backend, fetcher: ClosingFetcher, work: Work<Result>): Promise<Result> =>
  lend(worldOn(backend, fetcher, COMMAND_LINE), work);

/** Runs a command against a stack or a store in a folder, this machine's own unless given, and closes it afterwards. */
export const withWorld = async <Result>(place: Place, work: Work<Result>): Promise<Result> =>
  lend(await openWorld(place, COMMAND_LINE), work);
