import { InputError, PageError } from "../errors.ts";
import { hostOf } from "../model/records.ts";
import type { Fetched } from "../ports/fetcher.ts";
import type { World } from "../ports/world.ts";
import { underLease } from "../store/lease.ts";
import { type Fetchable, fetchFor, type PageRequest } from "./fetch-for.ts";

export type FetchedBody = Fetched & { ok: true };

/** A page that robots.txt or the address guard forbids, or whose secret is not set, is wrong use. Any other failure is the site's. */
export const isRefusal = ({ failure }: Fetched & { ok: false }): boolean =>
  failure === "robots" || failure === "address" || failure === "secret";

export function pageOrThrow(fetched: Fetched, url: string): FetchedBody {
  if (fetched.ok) return fetched;
  throw isRefusal(fetched)
    ? new InputError(fetched.reason)
    : new PageError(fetched.reason.includes(url) ? fetched.reason : `${url} could not be read. ${fetched.reason}`);
}

/** Fetches one page for a command, at the pace that the host's other watches keep. */
export function fetchNow(
  world: World,
  watch: Fetchable,
  errand: PageRequest,
  onWait?: (host: string) => void,
): Promise<Fetched> {
  const host = hostOf(errand.givenUrl);
  return underLease(
    world,
    host,
    ({ hostState }) => fetchFor(world, watch, errand, hostState),
    () => onWait?.(host),
  );
}
