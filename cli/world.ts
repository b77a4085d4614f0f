import envPaths from "env-paths";
import { envSecrets } from "../shared/backends/local/env-secrets.ts";
import type { Fetcher } from "../shared/ports/fetcher.ts";
import type { Queues } from "../shared/ports/queues.ts";
import { systemClock } from "../shared/ports/system-clock.ts";
import type { Processes, World } from "../shared/ports/world.ts";
import { lazyCourier } from "./courier.ts";
import { lazyFetcher } from "./fetching.ts";
import type { StoreOptions } from "./options.ts";

// Set before any AWS client is loaded, which would warn of its future on Node 20 at every command.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";

type Backend = Omit<World, "fetcher" | "clock" | "courier"> & { queues?: Queues; close(): void };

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

export async function localBackend(home: string): Promise<Backend> {
  const { openLocal } = await import("../shared/backends/local/open.ts");
  return { ...openLocal(home), processes, secrets: envSecrets(process.env) };
}

async function stackBackend(stack: string): Promise<Backend> {
  const { openAws, readStackSettings } = await import("../shared/backends/aws/open.ts");
  return openAws(await readStackSettings(stack));
}

export async function inWorld<Result>(
  backend: Backend,
  fetcher: Fetcher & { close(): Promise<void> },
  work: (world: World) => Promise<Result>,
): Promise<Result> {
  const courier = lazyCourier(process.env.WRAPWATCH_ALLOW_PRIVATE, backend.secrets);
  try {
    return await work({ ...backend, fetcher, courier, clock: systemClock });
  } finally {
    await Promise.all([fetcher.close(), courier.close()]);
    backend.close();
  }
}

export const homeFolder = (): string => process.env.WRAPWATCH_HOME || envPaths("wrapwatch", { suffix: "" }).data;

/** Runs a command against a stack or a store in a folder, this machine's own unless given, and closes it afterwards. */
export async function withWorld<Result>(
  { stack, folder }: StoreOptions & { folder?: string },
  work: (world: World, queues: Queues | undefined) => Promise<Result>,
): Promise<Result> {
  const fetcher = await lazyFetcher(process.env.WRAPWATCH_ALLOW_PRIVATE);
  const backend = await (stack ? stackBackend(stack) : localBackend(folder ?? homeFolder()));
  return inWorld(backend, fetcher, (world) => work(world, backend.queues));
}
