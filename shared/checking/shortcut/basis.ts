import { sha256 } from "../../hash.ts";
import { once } from "../../lists.ts";
import type { Capture } from "../../model/check.ts";
import { listingInUse, type Target } from "../../model/job.ts";
import { RULES_VERSION } from "../../model/reader.ts";
import { hasManyTargets, type Watch } from "../../model/watch.ts";
import type { Fetched } from "../../ports/fetcher.ts";
import { VERSION } from "../../version.ts";

// What a shortcut rests on: all that a check reads beside its pages, and what it reads of each.

const digestOf = (facts: unknown): string => sha256(JSON.stringify(facts), "base64url").slice(0, 16);

/** A shop's search rewrites its watch without touching how a page is read. */
const watchDigestOf = once((watch: Watch) =>
  digestOf([VERSION, RULES_VERSION, { ...watch, site: watch.site?.url, targetCount: hasManyTargets(watch) }]),
);

/** Undefined where a check depends on more than can be seen here: other pages, other targets, or what went wrong before. */
export function basisOf(watch: Watch, target: Target): string | undefined {
  const { url, last, state, healthy, empty, found } = target;
  const isSteady = last?.status === "ok" && last.wrapperVersion === watch.wrapperVersion && state.is === "scheduled";
  const isAlone = !watch.follow && !watch.settings.render && !found?.isUnlisted && !listingInUse(watch, target);
  return isSteady && isAlone
    ? digestOf([watchDigestOf(watch), url, last.snapshot, healthy?.url, empty, found])
    : undefined;
}

/** Of one request's answer. `content` stands for the page's bytes, or for those of them that were read. */
export function hashOfAnswer(fetched: Fetched, capture: Capture | null, content = capture?.hash): string {
  if (!capture) return digestOf(fetched.ok || [fetched.failure, fetched.status]);
  return digestOf([capture.url, capture.charset, capture.next, (fetched.ok && fetched.remark) || null, content]);
}
