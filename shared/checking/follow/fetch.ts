import { hostOf } from "../../model/address.ts";
import type { HostState } from "../../model/host-state.ts";
import type { Fetched } from "../../ports/fetcher.ts";
import type { World } from "../../ports/world.ts";
import { underLease } from "../../store/lease.ts";
import { type Fetchable, fetchFor, type PageRequest } from "../read/fetch.ts";

/** Fetches a page that a watch's own leads to. Credentials stay with the origin of `givenUrl`, and nothing is posted. */
export const fetchLinked = (
  world: World,
  watch: Fetchable,
  page: PageRequest,
  hostState: HostState,
): Promise<Fetched> =>
  fetchFor(
    world,
    { ...watch, settings: { ...watch.settings, method: undefined, body: undefined, maxLoads: 0 } },
    page,
    hostState,
  );

/** The same for a command, at the pace of the page's own host. */
export const fetchLinkedNow = (world: World, watch: Fetchable, page: PageRequest): Promise<Fetched> =>
  underLease(world, hostOf(page.url), ({ hostState }) => fetchLinked(world, watch, page, hostState));
