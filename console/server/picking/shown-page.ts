import { type RawPage, readPage } from "../../../shared/html/encode.ts";
import { type AssetKind, relayedCss } from "../../../shared/html/inert/css.ts";
import { inertMarkup } from "../../../shared/html/inert/markup.ts";
import type { Page } from "../../../shared/html/page.ts";
import type { Access } from "../../../shared/model/records.ts";
import type { World } from "../../../shared/ports/world.ts";
import { credentialsFor } from "../../../shared/web/credentials.ts";

export interface Asset {
  type: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** The login of the watch that a page belongs to, and the address that it was given for. */
export interface PageAccess {
  givenUrl: string;
  access?: Access | undefined;
}

export const ASSET_LIMITS = { atOnce: 8, named: 20_000, fetched: 500, bytesEach: 5_000_000, bytesInAll: 40_000_000 };

/**
 * A page as the console shows it. Its styles, fonts and pictures are asked for by number, so nothing can be fetched
 * through it that the page or its sheets did not name.
 */
export class ShownPage {
  readonly page: Page;
  readonly #numbers = new Map<string, number>();
  readonly #named: { url: string; kind: AssetKind }[] = [];
  readonly #fetched = new Map<number, Promise<Asset | undefined>>();
  readonly #waiting: (() => void)[] = [];
  #underWay = 0;
  #bytes = 0;
  #markup: string | undefined;

  constructor(
    private readonly world: World,
    readonly raw: RawPage,
    private readonly terms: PageAccess,
  ) {
    this.page = readPage(raw);
  }

  /** Its addresses are bare numbers, to be resolved against its own. */
  get markup(): string {
    this.#markup ??= inertMarkup(this.raw, this.page, this.#relay);
    return this.#markup;
  }

  async asset(number: number): Promise<Asset | undefined> {
    const named = this.#named[number];
    const hasRoom = this.#fetched.size < ASSET_LIMITS.fetched;
    if (named && hasRoom && !this.#fetched.has(number)) this.#fetched.set(number, this.#inTurn(named.url, named.kind));
    return this.#fetched.get(number);
  }

  readonly #relay = (address: string, base: string | undefined, kind: AssetKind): string | undefined => {
    if (!address.trim() || !URL.canParse(address, base)) return undefined;
    const { protocol, href, hash } = new URL(address, base);
    if (protocol === "data:") return kind === "file" ? href : undefined;
    if (!/^https?:$/.test(protocol)) return undefined;
    const url = href.slice(0, href.length - hash.length);
    const key = `${kind} ${url}`;
    if (!this.#numbers.has(key) && this.#named.length < ASSET_LIMITS.named)
      this.#numbers.set(key, this.#named.push({ url, kind }) - 1);
    return this.#numbers.get(key)?.toString();
  };

  async #inTurn(url: string, kind: AssetKind): Promise<Asset | undefined> {
    if (this.#underWay++ >= ASSET_LIMITS.atOnce) await new Promise<void>((resolve) => this.#waiting.push(resolve));
    try {
      return this.#bytes < ASSET_LIMITS.bytesInAll ? await this.#fetch(url, kind) : undefined;
    } finally {
      this.#underWay--;
      this.#waiting.shift()?.();
    }
  }

  /** A person is looking at the page, so its files are fetched as a browser would: unpaced, and outside the lease. */
  async #fetch(url: string, kind: AssetKind): Promise<Asset | undefined> {
    const { fetcher, secrets } = this.world;
    const credentials = await credentialsFor(this.terms.access, this.terms.givenUrl, secrets).catch(() => undefined);
    const request = {
      url,
      delayMs: 0,
      ignoreRobots: true,
      isFile: true,
      maxBodyBytes: ASSET_LIMITS.bytesEach,
      credentials,
    };
    const fetched = credentials && (await fetcher.fetchPage(request, {}));
    if (!fetched?.ok) return undefined;
    this.#bytes += fetched.bytes.length;
    if (fetched.bytes.length > ASSET_LIMITS.bytesEach) return undefined;
    if (kind === "file") return { type: typeOfFile(fetched.bytes), bytes: new Uint8Array(fetched.bytes) };
    const css = relayedCss(new TextDecoder().decode(fetched.bytes), fetched.url, this.#relay);
    return { type: "text/css; charset=utf-8", bytes: new TextEncoder().encode(css) };
  }
}

/** Browsers tell every format of picture and font by its bytes, but for SVG. */
function typeOfFile(bytes: Uint8Array): string {
  const start = new TextDecoder().decode(bytes.subarray(0, 1024)).trimStart();
  return start.startsWith("<") && start.includes("<svg") ? "image/svg+xml" : "application/octet-stream";
}
