import type { FetchFile } from "../../ports/fetcher.ts";
import { counted } from "../../text.ts";
import { identityOf, levelOf } from "./addresses.ts";
import { batchesOfNext, type FileRead, type SitemapPage } from "./crawl.ts";
import { crawlOf, isDone } from "./frontier.ts";
import { TextSet } from "./text-set.ts";

export interface DiscoveredPage extends SitemapPage {
  level: number;
}

export interface DiscoveryOptions {
  maxPages?: number | undefined;
  matches?: ((url: string) => boolean) | undefined;
  onFile?: ((read: FileRead) => void) | undefined;
}

/** One walk through a site's sitemaps. Its figures grow as `pages` is read. */
export class Discovery {
  readonly counts = { pages: 0, sitemaps: 0, duplicates: 0, unmatched: 0, foreign: 0, unusable: 0 };
  readonly failures: FileRead[] = [];
  /** The first of the other sites whose addresses were left out. */
  foreignSite: string | undefined;
  /** Whether there is a page beyond `maxPages`. */
  isCutOff = false;
  readonly #seen = new TextSet();

  constructor(
    readonly siteUrl: string,
    readonly fetch: FetchFile,
    readonly options: DiscoveryOptions = {},
  ) {}

  /** Each page once, as its first entry gives it. */
  async *pages(): AsyncGenerator<DiscoveredPage> {
    const crawl = crawlOf(this.siteUrl);
    while (!isDone(crawl)) {
      const batches = batchesOfNext(crawl, this.fetch);
      let step = await batches.next();
      for (; !step.done; step = await batches.next()) {
        for (const { url, lastmod } of step.value) {
          const parsed = new URL(url);
          if (this.#takes(parsed)) yield { url, level: levelOf(parsed), lastmod };
        }
        if (!this.isCutOff) continue;
        this.counts.sitemaps++;
        return;
      }
      this.#note(step.value);
    }
  }

  /** Why there are no pages, as a sentence. */
  whyEmpty(): string {
    const { sitemaps, unmatched, foreign } = this.counts;
    const { host } = new URL(this.siteUrl);
    if (unmatched)
      return `None of the ${counted(unmatched, "page")} in the sitemaps of ${host} has a path that matches.`;
    if (foreign) return `The sitemaps of ${host} list only pages of other sites. Try ${this.foreignSite}.`;
    if (this.failures.length) return `No page could be read from the sitemaps of ${host}.`;
    return sitemaps
      ? `The sitemaps of ${host} list no pages.`
      : `${host} has no sitemap in its robots.txt or at the usual addresses. If you know of one, give its address.`;
  }

  #takes(url: URL): boolean {
    const { counts, options } = this;
    if (!this.#seen.add(identityOf(url))) counts.duplicates++;
    else if (options.matches?.(url.href) === false) counts.unmatched++;
    else if (counts.pages === options.maxPages) this.isCutOff = true;
    else {
      counts.pages++;
      return true;
    }
    return false;
  }

  #note(read: FileRead): void {
    if (read.failure) this.failures.push(read);
    else if (read.isSitemap) this.counts.sitemaps++;
    this.counts.foreign += read.foreign?.count ?? 0;
    this.counts.unusable += read.unusable ?? 0;
    this.foreignSite ??= read.foreign?.site;
    this.options.onFile?.(read);
  }
}
