import { escapeUTF8 as escaped } from "entities/escape";
import { counted } from "../../../shared/app/basics.ts";
import type { Compared, Coverage, MeasureComparison } from "../../../shared/app/discovery.ts";
import { boxPlot } from "./box-plot.ts";
import { STYLE } from "./style.ts";
import { factorText, figure, type ReportTable, remarksOf, sourcesOf, tablesOf } from "./tables.ts";

/** The tables go on below this; in a plot the deeper levels are nearly all zeros. */
const PLOTTED_LEVELS = 8;

/** One file with no script, which loads nothing. */
export function reportHtml(coverage: Coverage): string {
  const { addresses, offerPages, at } = coverage;
  const [sites, addressLevels, offerLevels, matches] = tablesOf(coverage);
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Crawl coverage, ${at.slice(0, 10)}</title>
<style>${STYLE}</style>
<main>
<header><p>Crawl coverage · ${at.slice(0, 10)}</p><h1>${headlineOf(coverage)}</h1>${leadOf(coverage)}</header>
<dl class="totals">${totals("Offer pages", offerPages)}${totals("Addresses", addresses)}</dl>
${section(offerLevels, plot(offerPages, "offer pages"))}
${section(addressLevels, plot(addresses, "addresses"))}
${offerPages ? section(matches, overlapOf(offerPages)) : ""}
${section(sites)}
${remarks(coverage)}
<footer>${[...sourcesOf(coverage), ...METHOD].map((text) => `<p>${escaped(text)}</p>`).join("")}</footer>
</main>
</html>
`;
}

const METHOD = [
  "A level is the number of folders in a path: /tea is at level 0, and /tea/ and /tea/green are at level 1. The factor is the sitemaps' mean over the crawl's. A box spans the middle half of the sites, with a bar at the median; whiskers reach the last site within 1.5 boxes, and rings are the sites beyond.",
  "Made by wrapwatch, after Stolz and Hepp, “Towards Crawling the Web for Structured Data: Pitfalls of Common Crawl for E-Commerce” (2015).",
];

function headlineOf({ offerPages, addresses }: Coverage): string {
  const [total, what] = offerPages ? [offerPages.total, "pages with offers"] : [addresses?.total, "addresses"];
  if (!total) return "No site could be counted on both sides";
  if (total.factor === null) return `Neither the sitemaps nor the crawl have ${what}`;
  if (total.factor === "infinity") return `The sitemaps have ${what}, and the crawl has none`;
  return `The sitemaps have <span class="sitemaps">${factorText(total)} times</span> as many ${what} as the crawl`;
}

function leadOf({ sites }: Coverage): string {
  const partial = sites.filter(({ failures }) => failures.length).length;
  const subject = sites.length === 1 ? escaped(sites[0]?.site ?? "") : `${sites.length} sites`;
  const warning = partial ? ` ${counted(partial, "site")} could not be read in full; see the notes.` : "";
  return `<p>What Common Crawl holds of ${subject}, beside what following the sitemaps finds.${warning}</p>`;
}

function totals(name: string, comparison: MeasureComparison | null): string {
  if (!comparison) return "";
  const { total, sites } = comparison;
  const most = Math.max(total.crawl.mean, total.sitemaps.mean) || 1;
  const bar = (label: string, { mean }: Compared["crawl"]): string =>
    `<dd class="${label.toLowerCase()}">${label}<i style="width:${figure((100 * mean) / most, 1)}%"></i><b>${figure(mean * sites)}</b></dd>`;
  return `<div><dt>${name} on ${counted(sites, "site")}</dt>${bar("Crawl", total.crawl)}${bar("Sitemaps", total.sitemaps)}</div>`;
}

function plot(comparison: MeasureComparison | null, measure: string): string {
  if (!comparison) return "";
  const levels = comparison.levels.slice(0, PLOTTED_LEVELS).map((one, level): [string, Compared] => [`${level}`, one]);
  const key = `<b class="crawl">Crawl</b><b class="sitemaps">Sitemaps</b>${measure} per site, log scale`;
  return `<figure><figcaption>${key}</figcaption>${boxPlot([...levels, ["All", comparison.total]], measure)}</figure>`;
}

function overlapOf({ total: { sitesWithAny } }: MeasureComparison): string {
  const overlap = `${sitesWithAny.both} of the ${counted(sitesWithAny.crawl, "site")} with offers in the crawl`;
  return `<p><b>The sitemaps lead to offers on ${overlap}.</b> A level's factor compares like with like only as far as the same sites stand behind both of its means. The last column counts those.</p>`;
}

function section(table: ReportTable, beside = ""): string {
  const body = table.rows.length ? `<div class="pair">${beside}${tableHtml(table)}</div>` : "";
  return `<section><h2>${table.title}</h2><p>${escaped(table.caption)}</p>${body}</section>`;
}

function tableHtml({ header, rows }: ReportTable): string {
  const sides = header.map(([side, name], column) => {
    if (!side) return `<th rowspan="2" scope="col">${name}</th>`;
    return header[column - 1]?.[0] === side ? "" : `<th colspan="2" class="${side.toLowerCase()}">${side}</th>`;
  });
  const names = header.map(([side, name]) => (side ? `<th scope="col">${name}</th>` : ""));
  const row = ([first = "", ...cells]: string[]): string =>
    `<tr${first === "All" ? ' class="all"' : ""}><th scope="row">${escaped(first).replaceAll(".", "<wbr>.")}</th><td>${cells.join("</td><td>")}</td></tr>`;
  const head = `<thead><tr>${sides.join("")}</tr><tr>${names.join("")}</tr></thead>`;
  return `<div class="scroll"><table>${head}<tbody>${rows.map(row).join("\n")}</tbody></table></div>`;
}

function remarks(coverage: Coverage): string {
  const items = remarksOf(coverage).map(({ site, text }) => `<li><b>${escaped(site)}</b>: ${escaped(text)}</li>`);
  return items.length ? `<section><h2>Notes</h2><ul>${items.join("")}</ul></section>` : "";
}
