import { SITEMAP_PAGES } from "../../shared/app/about.ts";
import { repeated, wholeNumber, withFormat } from "../input/options.ts";
import { type Define, lazily } from "./define.ts";
import { withAccess, withFetching } from "./settings.ts";

export function defineDiscover(define: Define): void {
  const command = define(
    "discover <url>",
    "List the pages in a site's sitemaps",
    "discover https://shop.example --match '/products/*'",
  )
    .option("--match <glob>", "only addresses like this one: '/products/*' (repeatable)", repeated)
    .option("--max-pages <n>", "stop after this many pages", wholeNumber, SITEMAP_PAGES);
  withFormat(withAccess(withFetching(command))).action(lazily(() => import("../commands/discover.ts"), "discover"));
}
