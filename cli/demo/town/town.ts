import { type Courier, DAY_MS, type Fetched, type World } from "../../../shared/app/basics.ts";
import { GEAR_SHOPS } from "./gear-shops.ts";
import { LISTINGS } from "./listings.ts";
import { type Site, TODAY } from "./site.ts";
import { SMALL_PRINT } from "./small-print.ts";

const SITES = new Map<string, Site>(Object.entries({ ...GEAR_SHOPS, ...LISTINGS, ...SMALL_PRINT }));

export const CHANNELS = { phone: "ntfy:https://push.example/prices", team: "webhook:https://hooks.example/prices" };
/** The team's hook is gone for a day, which leaves a message to send again. */
const HOOK_GONE_DAY = 40;

/** Undefined for a site that is not the demo's. */
export function answerOf(url: string, day: number): string | number | undefined {
  const { hostname, pathname } = new URL(url);
  return SITES.get(hostname)?.(pathname, day);
}

/** The world with the demo's sites and channels in it, which answer within this process. All others are as they were. */
export function withTown(world: World, openedAtMs: number): World {
  const day = (): number => TODAY + (world.clock.nowMs() - openedAtMs) / DAY_MS;
  const courier: Courier = {
    async deliver(address, message) {
      if (!Object.values(CHANNELS).includes(address)) return world.courier.deliver(address, message);
      const isGone = address === CHANNELS.team && Math.floor(day()) === HOOK_GONE_DAY;
      return isGone ? { ok: false, reason: "The service answered 404.", isFinal: true } : { ok: true };
    },
  };
  const fetchPage: World["fetcher"]["fetchPage"] = async (request, hostState) => {
    const answer = answerOf(request.url, day());
    return answer === undefined ? world.fetcher.fetchPage(request, hostState) : fetched(request.url, answer);
  };
  return { ...world, courier, fetcher: { fetchPage } };
}

const fetched = (url: string, answer: string | number): Fetched =>
  typeof answer === "string"
    ? { ok: true, url, bytes: Buffer.from(answer), charset: "utf-8" }
    : { ok: false, failure: "status", status: answer, reason: `The site answered ${answer}.` };
