import { sha256 } from "../../hash.ts";
import { hostOf } from "../../model/address.ts";
import type { Capture } from "../../model/check.ts";
import type { HostState } from "../../model/host-state.ts";
import type { Session } from "../../model/login.ts";
import type { Fetching } from "../../model/settings.ts";
import type { Watch } from "../../model/watch.ts";
import type { Fetched } from "../../ports/fetcher.ts";
import type { World } from "../../ports/world.ts";
import { dropSharedSession } from "../../store/accounts.ts";
import { archiveOf } from "../../store/archive.ts";
import { dropIfOrphaned, type Jar, readJar, saveJar } from "../../store/jar.ts";
import { underLease } from "../../store/lease.ts";
import {
  type Layer,
  layered,
  requestFor,
  withCookies,
  withRedaction,
  withSecrets,
  withValidators,
} from "../../web/layers.ts";

/** Whose page is fetched: a stored watch, or one that is about to be stored under this id. */
export type Fetchable = Pick<Watch, "id"> & { name?: string; settings: Fetching & { currency?: string | undefined } };

export interface PageRequest {
  url: string;
  /** The address that the owner gave, from which `url` may have been reached. Credentials are for its origin. */
  givenUrl: string;
  /** This page as it was last archived, which the site may say is still current. */
  previous?: Capture | null | undefined;
  /** If the site says so, the fetch fails as `not-modified`, and that page is not taken from the archive. */
  needsNoBytes?: boolean | undefined;
  /** Texts of rows that the page had or should have. */
  awaited?: string[] | undefined;
  /** It is no page, and is never rendered. */
  isFile?: boolean | undefined;
}

/** Fetches one page on a watch's terms. The caller holds the lease of the host whose state it gives. */
export async function fetchFor(
  world: World,
  watch: Fetchable,
  page: PageRequest,
  hostState: HostState,
): Promise<Fetched> {
  const { table, clock, fetcher, secrets } = world;
  const { url, givenUrl, previous, awaited, isFile } = page;
  const { headers, basicAuth, proxy } = watch.settings;
  const jar = await readJar(table, watch.id, givenUrl);
  const entry = await entryFor(world, watch, givenUrl, jar.data);
  const save = async (session: Session): Promise<void> => {
    const isNewJar = (await saveJar(table, jar, { ...session, account: entry.account })) && jar.version === 0;
    if (isNewJar && "createdAtMs" in watch) await dropIfOrphaned(table, watch.id, jar);
  };
  const terms = sha256(Buffer.from(JSON.stringify([headers, basicAuth, proxy, jar.data.filling]))).slice(0, 16);
  const bytesOf = (capture: Capture): Promise<Uint8Array | undefined> =>
    archiveOf(world, watch)
      .bytes(capture)
      .catch(() => undefined);
  const fetch = layered(
    (request, state) => fetcher.fetchPage(request, state),
    withSecrets(watch.settings, givenUrl, secrets),
    withCookies(entry.session, save),
    withRedaction,
    // A 304 would not say whom the page is for.
    entry.layer ?? withValidators({ previous, terms, clock, bytesOf: page.needsNoBytes ? undefined : bytesOf }),
  );
  const fetched = await fetch(
    { ...requestFor(url, watch.settings, awaited), ...(isFile && { isFile, render: undefined }) },
    hostState,
  );
  const { currency } = watch.settings;
  return fetched.ok && currency ? { ...fetched, currency } : fetched;
}

/** How a watch gets into its site. Cookies that came of another login, or of steps that it no longer has, are dropped. */
async function entryFor(
  world: World,
  { name, settings }: Fetchable,
  givenUrl: string,
  jar: Jar,
): Promise<{ session: Session; account?: string | undefined; layer?: Layer | undefined }> {
  const entry = settings.login || settings.steps?.length ? await import("./entry.ts") : undefined;
  const account = entry?.accountIdOf(settings, givenUrl);
  const isStale = (!!jar.account && jar.account !== account) || (!!jar.steps && !settings.steps?.length);
  if (isStale && jar.account) await dropSharedSession(world.table, jar.account);
  const { cookies, signs, steps } = isStale ? ({} as Jar) : jar;
  const layer = entry?.withEntry(world, { name, settings, givenUrl, hasOwnCookies: !!jar.filling });
  return { session: { cookies, signs, steps }, account, layer };
}

/** Fetches one page for a command, at the pace that the host's other watches keep. */
export function fetchNow(
  world: World,
  watch: Fetchable,
  page: PageRequest,
  onWait?: (host: string) => void,
): Promise<Fetched> {
  const host = hostOf(page.givenUrl);
  return underLease(
    world,
    host,
    ({ hostState }) => fetchFor(world, watch, page, hostState),
    () => onWait?.(host),
  );
}
