import { checkOrigins } from "../model/access.ts";
import type { HostState } from "../model/host-state.ts";
import type { Fetching } from "../model/settings.ts";
import { type Fetched, type FetchedBody, type FetchRequest, pageOrThrow } from "../ports/fetcher.ts";
import type { World } from "../ports/world.ts";
import { credentialsFor } from "../web/credentials.ts";
import {
  type Layer,
  layered,
  requestFor,
  withCookies,
  withPatience,
  withRedaction,
  withSecrets,
} from "../web/layers.ts";

/** Gives a file's cookies for some addresses, by origin. */
export type CookiesFor = (urls: string[]) => Map<string, unknown[]>;

/** Fetches without a watch or a store. It remembers each host's pace and each origin's cookies. */
export class Visitor {
  readonly #hosts = new Map<string, HostState>();
  readonly #jars = new Map<string, unknown>();

  constructor(
    private readonly world: Pick<World, "fetcher" | "secrets" | "clock">,
    private readonly settings: Fetching,
    private readonly cookiesFor?: CookiesFor | undefined,
  ) {}

  async page(url: string): Promise<FetchedBody> {
    checkOrigins(this.settings, [...this.#jars.keys(), url]);
    return pageOrThrow(await this.#fetch(url, requestFor(url, this.settings)), url);
  }

  /** Gives a function that fetches any address as a part of one site, and sits out a short `Retry-After`. */
  async site(siteUrl: string): Promise<(url: string, terms?: Partial<FetchRequest>) => Promise<Fetched>> {
    await credentialsFor(this.settings, siteUrl, this.world.secrets);
    return (url, terms) =>
      this.#fetch(siteUrl, { ...requestFor(url, this.settings), ...terms }, withPatience(this.world.clock));
  }

  #fetch(givenUrl: string, request: FetchRequest, ...inner: Layer[]): Promise<Fetched> {
    const { origin, hostname } = new URL(givenUrl);
    if (!this.#hosts.has(hostname)) this.#hosts.set(hostname, {});
    if (!this.#jars.has(origin)) this.#jars.set(origin, this.cookiesFor?.([givenUrl]).get(origin));
    const fetch = layered(
      this.world.fetcher.fetchPage,
      withSecrets(this.settings, givenUrl, this.world.secrets),
      withCookies({ cookies: this.#jars.get(origin) }, ({ cookies }) => this.#jars.set(origin, cookies)),
      withRedaction,
      ...inner,
    );
    return fetch(request, this.#hosts.get(hostname) as HostState);
  }
}
