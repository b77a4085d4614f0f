import envPaths from "env-paths";
import type { Destination, Fetcher, Processes, Queues, World } from "../../shared/app/basics.ts";
import { lazyCourier, lazyFetcher, localSecrets, systemClock } from "../../shared/app/network.ts";
import { COMMAND_LINE } from "../wording/command-line.ts";
import type { StoreOptions } from "./options.ts";

// Set before any AWS client is loaded, which would warn of its future on Node 20 at every command.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";

type Backend = Omit<World, "fetcher" | "clock" | "courier" | "wording"> & { queues?: Queues; close(): void };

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

export async function localBackend(home: string, onlyReads = false): Promise<Backend> {
  const { openLocal } = await import("../../shared/app/local.ts");
  return { ...openLocal(home, onlyReads), processes, secrets: localSecrets(process.env, home) };
}

async function stackBackend(stack: string): Promise<Backend> {
  const { openAws, readStackSettings } = await import("../../shared/app/aws.ts");
  return { ...openAws(await readStackSettings(stack)), isAway: true };
}

export async function destinationAt(place: string, signal?: AbortSignal): Promise<Destination> {
  if (/^s3:\/\//i.test(place)) return (await import("../../shared/app/s3.ts")).s3Destination(place, signal);
  return (await import("../../shared/app/exports.ts")).folderDestination(place, signal);
}

export async function inWorld<Result>(
  backend: Backend,
  fetcher: Fetcher & { close(): Promise<void> },
  work: (world: World) => Promise<Result>,
): Promise<Result> {
  const courier = lazyCourier(process.env.WRAPWATCH_ALLOW_PRIVATE, backend.secrets);
  try {
    return await work({ ...backend, fetcher, courier, clock: systemClock, wording: COMMAND_LINE, destinationAt });
  } finally {
    await Promise.all([fetcher.close(), courier.close()]);
    backend.close();
  }
}

export const homeFolder = (): string => process.env.WRAPWATCH_HOME || envPaths("wrapwatch", { suffix: "" }).data;

/** Runs a command against a stack or a store in a folder, this machine's own unless given, and closes it afterwards. */
export async function withWorld<Result>(
  { stack, folder, onlyReads }: StoreOptions & { folder?: string; onlyReads?: boolean },
  work: (world: World, queues: Queues | undefined) => Promise<Result>,
): Promise<Result> {
  const fetcher = await lazyFetcher(process.env);
  const backend = await (stack ? stackBackend(stack) : localBackend(folder ?? homeFolder(), onlyReads));
  return inWorld(backend, fetcher, (world) => work(world, backend.queues));
}
