import { Option } from "commander";
import { SITEMAP_PAGES } from "../../shared/app/about.ts";
import { wholeNumber } from "../input/options.ts";
import { type Define, lazily } from "./define.ts";
import { withFetching } from "./settings.ts";

export function defineCoverage(define: Define): void {
  const command = define(
    "coverage [site...]",
    "Compare sites' sitemaps with Common Crawl",
    "coverage shop.example --quads offers.nq.gz --html report.html",
  )
    .option("--quads <file...>", "Web Data Commons N-Quads, gzipped or not, for the crawl's offer pages")
    .option("--sample <n>", "draw this many sites from the N-Quads", wholeNumber)
    .option("--seed <text>", "the same seed draws the same sites", "1")
    .option("--crawl <id>", "such as CC-MAIN-2025-33 (default: the newest)")
    .option("--index-url <url>", "the Common Crawl index", "https://index.commoncrawl.org")
    .addOption(
      new Option("--index-reply <file...>", "saved replies of the index, instead of asking it").conflicts("crawl"),
    )
    .option("--max-pages <n>", "read no page of a site that has more", wholeNumber, SITEMAP_PAGES)
    .option("--no-offers", "compare addresses only, and read no page")
    .option("--html <file>", "also write a report with box plots")
    .addOption(new Option("--format <format>", "how to print").choices(["table", "json"]).default("table"))
    .addOption(new Option("--json", "short for --format json").implies({ format: "json" }));
  withFetching(command).action(lazily(() => import("../commands/coverage.ts"), "coverage"));
}
