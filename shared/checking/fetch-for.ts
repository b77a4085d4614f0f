import { createHash } from "node:crypto";
import { InputError } from "../errors.ts";
import type { Capture, Fetching } from "../model/records.ts";
import type { Fetched, FetchFile, FetchRequest, HostState } from "../ports/fetcher.ts";
import type { World } from "../ports/world.ts";
import { WatchArchive } from "../store/archive.ts";
import { dropIfOrphaned, readJar, saveJar } from "../store/jar.ts";
import { DAY_MS } from "../time.ts";
import { credentialsFor } from "../web/credentials.ts";
import { redacted, redactorFor, withCookiesRestored } from "../web/fetch/redact.ts";

/** Whose page is fetched: a stored watch, or one that is about to be stored under this id. */
export type Fetchable = Fetching & { id: string };

export interface PageRequest {
  url: string;
  /** The address that the owner gave, from which `url` may have been reached. Credentials are for its origin. */
  givenUrl: string;
  /** This page as it was last archived, which the site may say is still current. */
  previous?: Capture | null | undefined;
  /** Texts of rows that the page had or should have. */
  awaited?: string[] | undefined;
  isFile?: boolean | undefined;
}

/** Some servers say "not modified" of a page that has changed. They can hide a change for this long at most. */
const TRUST_VALIDATORS_MS = DAY_MS;

/** Fetches one page on a watch's terms. The caller holds the host's lease, to which `hostState` belong. */
export async function fetchFor(
  world: World,
  watch: Fetchable,
  errand: PageRequest,
  hostState: HostState,
): Promise<Fetched> {
  const login = await credentialsFor(watch.access, errand.givenUrl, world.secrets).catch((error: unknown) => {
    if (error instanceof InputError) return error;
    throw error;
  });
  if (login instanceof InputError) return { ok: false, failure: "secret", reason: login.message };
  const jar = await readJar(world.table, watch.id, errand.givenUrl);
  const before = { ...login, cookies: jar.data.cookies };
  const credentials = structuredClone(before);
  const { delayMs, ignoreRobots } = watch;
  const { isFile, awaited = [] } = errand;
  const render = watch.render && !isFile ? { ...watch.render, awaited } : undefined;
  const url = withCookiesRestored(errand.url, credentials);
  const request = { url, delayMs, ignoreRobots, render, credentials, isFile };
  const terms = hashOf([watch.access ?? {}, jar.data.filling]);
  const fetched = await fetchUnlessSame(world, watch, request, { previous: errand.previous, terms }, hostState);
  const isNewJar = (await saveJar(world.table, jar, credentials.cookies)) && jar.version === 0;
  if (isNewJar && "createdAtMs" in watch) await dropIfOrphaned(world.table, watch.id, jar);
  return redacted(fetched, redactorFor(before, credentials));
}

/** Fetches files on a watch's terms, never rendered. The caller holds the host's lease while it uses the result. */
export const fileFetcher =
  (world: World, watch: Fetchable, givenUrl: string, hostState: HostState): FetchFile =>
  (url: string): Promise<Fetched> =>
    fetchFor(world, watch, { url, givenUrl, isFile: true }, hostState);

/** Other headers or another login may bring another page under the same validators, so those hold for their `terms`. */
async function fetchUnlessSame(
  { fetcher, archive, clock }: World,
  watch: Fetchable,
  request: FetchRequest,
  { previous, terms }: Pick<PageRequest, "previous"> & { terms: string },
  hostState: HostState,
): Promise<Fetched> {
  const ageMs = clock.nowMs() - (previous?.validators?.sentMs ?? -Infinity);
  const isTrusted = !request.render && previous?.validators?.terms === terms && Math.abs(ageMs) < TRUST_VALIDATORS_MS;
  const validators = isTrusted ? { ...previous.validators, url: previous.url } : undefined;
  const fetched = await fetcher.fetchPage({ ...request, validators }, hostState);
  if (fetched.ok) {
    const isKept = fetched.validators && !request.render;
    return { ...fetched, validators: isKept ? { ...fetched.validators, sentMs: clock.nowMs(), terms } : undefined };
  }
  if (!isTrusted || fetched.failure !== "not-modified") return fetched;
  const bytes = await new WatchArchive(archive, watch.id).bytes(previous).catch(() => undefined);
  if (!bytes) return fetcher.fetchPage(request, hostState);
  return { ok: true, url: previous.url, bytes, charset: previous.charset, validators: previous.validators };
}

const hashOf = (value: unknown): string =>
  createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 16);
