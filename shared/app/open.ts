// Opens a store, on this machine or on a stack, with all else that its use cases need.

import envPaths from "env-paths";
import { type Destination, isInS3 } from "../ports/destination.ts";
import type { Processes, World } from "../ports/world.ts";
import type { Wording } from "../reasons.ts";
import { type ClosingFetcher, lazyCourier, lazyFetcher, localSecrets, systemClock } from "./network.ts";

/** Where secrets are looked up, and `WRAPWATCH_HOME`, `WRAPWATCH_ALLOW_PRIVATE` and the browser's path are read. */
export type Environment = Record<string, string | undefined>;

/** A stack, or else a folder, which is this machine's own unless given. */
export interface Place {
  stack?: string | undefined;
  folder?: string | undefined;
  /** A folder that cannot be written to opens too. */
  onlyReads?: boolean | undefined;
}

export type Backend = Omit<World, "fetcher" | "clock" | "courier" | "wording"> & { close(): void };

export interface OpenWorld {
  world: World;
  close(): Promise<void>;
}

const processes: Processes = {
  self: process.pid,
  isAlive(id) {
    try {
      return process.kill(id, 0);
    } catch (error) {
      return (error as NodeJS.ErrnoException).code === "EPERM";
    }
  },
};

export const homeFolder = (env: Environment = process.env): string =>
  env.WRAPWATCH_HOME || envPaths("wrapwatch", { suffix: "" }).data;

export async function localBackend(home: string, onlyReads = false, env: Environment = process.env): Promise<Backend> {
  const { openLocal } = await import("../backends/local/open.ts");
  return { ...openLocal(home, onlyReads), processes, secrets: localSecrets(env, home) };
}

async function stackBackend(stack: string): Promise<Backend> {
  const { openAws, readStackSettings } = await import("../backends/aws/open.ts");
  return { ...openAws(await readStackSettings(stack)), isAway: true };
}

export async function destinationAt(place: string, signal?: AbortSignal): Promise<Destination> {
  if (isInS3(place)) return (await import("../backends/aws/s3-destination.ts")).s3Destination(place, signal);
  return (await import("../backends/local/folder-destination.ts")).folderDestination(place, signal);
}

/** Closing the world closes the backend and the fetcher too. */
export function worldOn(
  backend: Backend,
  fetcher: ClosingFetcher,
  wording: Wording,
  env: Environment = process.env,
): OpenWorld {
  const courier = lazyCourier(env.WRAPWATCH_ALLOW_PRIVATE, backend.secrets);
  return {
    world: { ...backend, fetcher, courier, clock: systemClock, wording, destinationAt },
    async close() {
      await Promise.all([fetcher.close(), courier.close()]);
      backend.close();
    },
  };
}

export async function openWorld(place: Place, wording: Wording, env: Environment = process.env): Promise<OpenWorld> {
  const { stack, folder = homeFolder(env), onlyReads } = place;
  const fetcher = await lazyFetcher(env);
  return worldOn(await (stack ? stackBackend(stack) : localBackend(folder, onlyReads, env)), fetcher, wording, env);
}
