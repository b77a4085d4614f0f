import { InputError } from "../errors.ts";
import type { Access } from "../model/access.ts";
import type { Capture } from "../model/check.ts";
import type { Session } from "../model/login.ts";
import type { Secrets } from "../model/secrets.ts";
import type { Fetching } from "../model/settings.ts";
import type { Credentials, Fetch, FetchRequest } from "../ports/fetcher.ts";
import type { Clock } from "../ports/storage.ts";
import { DAY_MS } from "../time.ts";
import { withAccess } from "./credentials.ts";
import { redacted, redactorFor, withCookiesRestored } from "./fetch/redact.ts";
import { withoutQuery } from "./query.ts";

/** Adds one concern to a fetch. */
export type Layer = (next: Fetch) => Fetch;

/** The first layer is the outermost. */
export const layered = (fetch: Fetch, ...layers: Layer[]): Fetch =>
  layers.reduceRight((next, layer) => layer(next), fetch);

/** Fills in the secrets of `access` for the origin of `givenUrl`. One that cannot be read fails the fetch. */
export const withSecrets =
  (access: Access, givenUrl: string, secrets: Secrets | undefined): Layer =>
  (next) =>
  async (request, hostState) => {
    const filled = await withAccess(request, access, givenUrl, secrets).catch((error: unknown) => {
      if (error instanceof InputError) return error;
      throw error;
    });
    if (filled instanceof InputError)
      return { ok: false, failure: "secret", reason: filled.message, remedy: filled.remedy };
    const fetched = await next(filled, hostState);
    const { query } = access;
    if (!query) return fetched;
    if (!fetched.ok)
      return { ...fetched, page: fetched.page && { ...fetched.page, url: withoutQuery(fetched.page.url, query) } };
    const nextPage = fetched.next && withoutQuery(fetched.next, query, true);
    return { ...fetched, url: withoutQuery(fetched.url, query), next: nextPage };
  };

/** Sends a jar's cookies, and hands what the site made of them to `save`. It goes inside `withSecrets`. */
export const withCookies =
  (session: Session, save: (session: Session) => unknown): Layer =>
  (next) =>
  async (request, hostState) => {
    const credentials = { ...(request.credentials as Credentials), ...structuredClone(session) };
    const fetched = await next(
      { ...request, url: withCookiesRestored(request.url, credentials), credentials },
      hostState,
    );
    const { cookies, signs, steps } = credentials;
    await save({ cookies, signs, steps });
    return fetched;
  };

/** Masks the secrets and login cookies that a page repeats, whether they were sent or have just been set. */
export const withRedaction: Layer = (next) => async (request, hostState) => {
  const credentials = request.credentials as Credentials;
  const before = { ...credentials };
  return redacted(await next(request, hostState), redactorFor(before, credentials));
};

export interface Validation {
  /** The page as it was last archived, which the site may say is still current. */
  previous: Capture | null | undefined;
  /** Other headers or another login may bring another page under the same validators, so they hold for these alone. */
  terms: string;
  clock: Clock;
  /** Without it, a 304 is handed on as it is. */
  bytesOf: ((capture: Capture) => Promise<Uint8Array | undefined>) | undefined;
}

/** Some servers say "not modified" of a page that has changed. They can hide a change for this long at most. */
const TRUST_VALIDATORS_MS = DAY_MS;

/** Makes a request conditional, and answers a 304 with the archived page. */
export const withValidators =
  ({ previous, terms, clock, bytesOf }: Validation): Layer =>
  (next) =>
  async (request, hostState) => {
    const ageMs = clock.nowMs() - (previous?.validators?.sentMs ?? -Infinity);
    const isTrusted =
      !request.render &&
      request.body === undefined &&
      previous?.validators?.terms === terms &&
      Math.abs(ageMs) < TRUST_VALIDATORS_MS;
    const validators = isTrusted ? { ...previous.validators, url: previous.url } : undefined;
    const fetched = await next({ ...request, validators }, hostState);
    if (fetched.ok) {
      const isKept = fetched.validators && !request.render;
      return { ...fetched, validators: isKept ? { ...fetched.validators, sentMs: clock.nowMs(), terms } : undefined };
    }
    if (!isTrusted || fetched.failure !== "not-modified" || !bytesOf) return fetched;
    const bytes = await bytesOf(previous);
    if (!bytes) return next(request, hostState);
    const { url, charset, next: nextPage } = previous;
    return { ok: true, url, bytes, charset, next: nextPage, validators: previous.validators };
  };

/** Hands the requests that need a browser to `render`. */
export const withRendering =
  (render: Fetch): Layer =>
  (next) =>
  (request, hostState) =>
    (request.render ? render : next)(request, hostState);

const LONGEST_WAIT_MS = 120_000;
const MAX_TRIES = 3;

/** For a command that has no later check to fall back on: sits out a short `Retry-After`, and asks again. */
export const withPatience =
  (clock: Clock): Layer =>
  (next) =>
  async (request, hostState) => {
    for (let tries = 1; ; tries++) {
      const fetched = await next(request, hostState);
      const waitMs = (hostState.retryAfterMs ?? 0) - clock.nowMs();
      if (fetched.ok || tries === MAX_TRIES || waitMs <= 0 || waitMs > LONGEST_WAIT_MS) return fetched;
      await clock.sleep(waitMs);
    }
  };

/** What a watch's settings ask of the fetcher. `awaited` are texts of rows that the page had or should have. */
export const requestFor = (
  url: string,
  { delayMs, ignoreRobots, render, maxLoads }: Fetching,
  awaited: string[] = [],
): FetchRequest => ({
  url,
  delayMs,
  ignoreRobots,
  render: render ? { maxLoads, awaited } : undefined,
});
