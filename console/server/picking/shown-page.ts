import pLimit from "p-limit";
import type { RawPage, World } from "../../../shared/app/basics.ts";
import { type AssetKind, fetchAsset, inertCopy, type PageAccess, relayedCss } from "../../../shared/app/picking.ts";

export interface Asset {
  type: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export const ASSET_LIMITS = { atOnce: 8, named: 20_000, fetched: 500, bytesEach: 5_000_000, bytesInAll: 40_000_000 };

/**
 * A page as the console shows it. Its styles, fonts and pictures are asked for by number, so nothing can be fetched
 * through it that the page or its sheets did not name.
 */
export class ShownPage {
  readonly #numbers = new Map<string, number>();
  readonly #named: { url: string; kind: AssetKind }[] = [];
  readonly #fetched = new Map<number, Promise<Asset | undefined>>();
  readonly #inTurn = pLimit(ASSET_LIMITS.atOnce);
  #bytes = 0;
  #markup: string | undefined;

  constructor(
    private readonly world: World,
    readonly raw: RawPage,
    private readonly terms: PageAccess,
  ) {}

  /** Its addresses are bare numbers, to be resolved against its own. */
  get markup(): string {
    this.#markup ??= inertCopy(this.raw, this.#relay);
    return this.#markup;
  }

  async asset(number: number): Promise<Asset | undefined> {
    const named = this.#named[number];
    const hasRoom = this.#fetched.size < ASSET_LIMITS.fetched;
    if (named && hasRoom && !this.#fetched.has(number))
      this.#fetched.set(
        number,
        this.#inTurn(() => this.#fetch(named.url, named.kind)),
      );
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

  async #fetch(url: string, kind: AssetKind): Promise<Asset | undefined> {
    if (this.#bytes >= ASSET_LIMITS.bytesInAll) return undefined;
    const fetched = await fetchAsset(this.world, url, this.terms, ASSET_LIMITS.bytesEach);
    if (!fetched.ok) return undefined;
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
