import { ExpectedError } from "../errors.ts";
import type { Secrets } from "../model/secrets.ts";
import type { Wording } from "../reasons.ts";
import type { Courier } from "./courier.ts";
import type { Destination } from "./destination.ts";
import type { Fetcher } from "./fetcher.ts";
import type { ReaderPool } from "./pool.ts";
import type { Queues } from "./queues.ts";
import type { Archive, Clock, Table } from "./storage.ts";

/** Lets a lease be freed as soon as its process has died. Only processes of one machine can see that. */
export interface Processes {
  self: number;
  isAlive(id: number): boolean;
}

/** Everything outside the process that the core uses. */
export interface World {
  table: Table;
  archive: Archive;
  fetcher: Fetcher;
  clock: Clock;
  courier: Courier;
  /** How alerts word their remedies. */
  wording: Wording;
  /** The addresses of the default channels that come with the backend, such as a stack's topic. */
  defaultChannels?: string[];
  processes?: Processes;
  /** A stack's. */
  queues?: Queues;
  /** This machine works on a stack's watches, and so fetches from another place than the stack does. */
  isAway?: boolean;
  /** Without one, pages are read in this thread. */
  pool?: ReaderPool | undefined;
  secrets?: Secrets;
  /** Opens a folder or an `s3://` address for a scheduled report or export. Undefined for a kind of place that it cannot reach. */
  destinationAt?(place: string): Promise<Destination | undefined>;
}

/** Does scheduled work on a folder or an `s3://` address, and closes it. */
export async function atPlace<Result>(
  world: World,
  place: string,
  work: (destination: Destination) => Promise<Result>,
): Promise<Result> {
  const destination = await world.destinationAt?.(place);
  if (!destination) throw new ExpectedError("A stack has no folders. Give an s3:// address.");
  return work(destination).finally(() => destination.close());
}

/** A process counts as alive unless it can be seen to have died. */
export const isAlive = ({ processes }: Pick<World, "processes">, id: number | undefined): boolean =>
  id === undefined || !processes || processes.isAlive(id);

/** Whether a lease or a claim still holds. */
export const isInForce = (
  world: World,
  claim: { untilMs: number; process?: number | undefined } | undefined,
): boolean => !!claim && claim.untilMs > world.clock.nowMs() && isAlive(world, claim.process);

/** Asks a worker to check a host's due targets. It is dropped if the host has been claimed again since. */
export interface HostMessage {
  host: string;
  token: string;
}

export interface RepairMessage {
  watchId: string;
  wrapperVersion: number;
}

/** Asked between two pieces of work. If not, the rest stays due. */
export type HasTime = () => Promise<boolean>;

export const ALWAYS: HasTime = async () => true;
