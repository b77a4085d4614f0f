import { hostOf } from "../../model/address.ts";
import { type HostState, restEndMs } from "../../model/host-state.ts";
import type { World } from "../../ports/world.ts";
import { Lease } from "../../store/lease.ts";

/** Two checks that each want the other's host must not wait for ever. */
const LONGEST_WAIT_MS = 10_000;

/** The hosts of rows' pages, for one check that holds the lease of its list's host. */
export class Hosts {
  private readonly busy = new Set<string>();

  constructor(
    private readonly world: World,
    private readonly own: { url: string; hostState: HostState },
  ) {}

  /** Does some work at the pace of an address's host. Undefined if that is resting, or someone else keeps it. */
  async at<Result>(url: string, work: (hostState: HostState) => Promise<Result>): Promise<Result | undefined> {
    const host = hostOf(url);
    const ifWelcome = async (state: HostState): Promise<Result | undefined> =>
      restEndMs(state, this.world.clock.nowMs()) ? undefined : work(state);
    if (host === hostOf(this.own.url)) return ifWelcome(this.own.hostState);
    const lease = this.busy.has(host) ? undefined : await Lease.within(this.world, host, LONGEST_WAIT_MS);
    if (!lease) this.busy.add(host);
    try {
      return lease && (await ifWelcome(lease.hostState));
    } finally {
      await lease?.release();
    }
  }
}
