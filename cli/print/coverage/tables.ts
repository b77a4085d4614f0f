import { basename } from "node:path";
import { counted } from "../../../shared/app/basics.ts";
import {
  type Compared,
  type Coverage,
  type Levels,
  type MeasureComparison,
  totalOf,
} from "../../../shared/app/discovery.ts";

export interface ReportTable {
  title: string;
  /** What the table covers or, if it has no rows, what it would take. */
  caption: string;
  /** Each column's side, if it has one, and its name. */
  header: [side: "Crawl" | "Sitemaps" | "", name: string][];
  rows: string[][];
}

const UNKNOWN = "–";

export const figure = (value: number, decimals = 0): string =>
  value.toLocaleString("en", { minimumFractionDigits: decimals, maximumFractionDigits: decimals });

export const factorText = ({ factor }: Compared): string =>
  factor === null ? UNKNOWN : factor === "infinity" ? "∞" : figure(factor, 2);

const perSide = (...names: string[]): ReportTable["header"] =>
  (["Crawl", "Sitemaps"] as const).flatMap((side) => names.map((name): ReportTable["header"][0] => [side, name]));

const averages = ({ crawl, sitemaps }: Compared): string[] =>
  [crawl, sitemaps].flatMap(({ median, mean }) => [figure(median, median % 1 ? 1 : 0), figure(mean, 2)]);

/** The four tables of the study, in its order. */
export function tablesOf(coverage: Coverage): [ReportTable, ReportTable, ReportTable, ReportTable] {
  const { addresses, offerPages, quads } = coverage;
  const noOffers = quads.length
    ? "No site has offer pages counted on both sides."
    : "This needs the crawl's offer pages: give Web Data Commons N-Quads with --quads.";
  return [
    siteTable(coverage),
    {
      title: "Addresses by URL level",
      header: [["", "Level"], ...perSide("median", "mean")],
      ...byLevel(addresses, averages, "No site has addresses counted on both sides."),
    },
    {
      title: "Offer pages by URL level",
      header: [["", "Level"], ...perSide("median", "mean"), ["", "Factor"]],
      ...byLevel(offerPages, (level) => [...averages(level), factorText(level)], noOffers),
    },
    {
      title: "Sites with offer pages by URL level",
      header: ["Level", "Crawl", "Sitemaps", "Both"].map((name) => ["", name]),
      ...byLevel(
        offerPages,
        ({ sitesWithAny: { crawl, sitemaps, both } }) => [crawl, sitemaps, both].map(String),
        noOffers,
      ),
    },
  ];
}

function siteTable({ sites }: Coverage): ReportTable {
  const total = (levels: Levels | null): string => (levels ? figure(totalOf(levels)) : UNKNOWN);
  const rows = sites.map(({ site, crawl, sitemaps, failures }) => [
    failures.length ? `${site} *` : site,
    ...[crawl, sitemaps].flatMap(({ addresses, offerPages }) => [total(addresses), total(offerPages)]),
  ]);
  const caption = [
    `${counted(sites.length, "site")}.`,
    rows.some((row) => row.includes(UNKNOWN)) && "A dash was not measured.",
    sites.some(({ failures }) => failures.length) && "A star marks a site that could not be read in full.",
  ];
  const header: ReportTable["header"] = [["", "Site"], ...perSide("addresses", "offer pages")];
  return { title: "Addresses and offer pages by site", caption: caption.filter(Boolean).join(" "), header, rows };
}

function byLevel(
  comparison: MeasureComparison | null,
  cells: (level: Compared) => string[],
  lack: string,
): Pick<ReportTable, "caption" | "rows"> {
  if (!comparison) return { caption: lack, rows: [] };
  const rows = comparison.levels.map((compared, level) => [String(level), ...cells(compared)]);
  const caption = `Over the ${counted(comparison.sites, "site")} with both sides counted.`;
  return { caption, rows: [...rows, ["All", ...cells(comparison.total)]] };
}

/** Where the crawl's side came from. */
export function sourcesOf({ crawl, replies, quads, sample }: Coverage): string[] {
  const described = (files: Coverage["quads"]): string => {
    const sum = (name: "lines" | "badLines"): string => figure(totalOf(files.map((file) => file[name])));
    const names = files.length > 3 ? `${files.length} files` : files.map(({ name }) => basename(name)).join(", ");
    return `${names} (lines: ${sum("lines")}, of which bad: ${sum("badLines")})`;
  };
  return [
    `The crawl's addresses are from ${crawl ? `the index of ${crawl}` : described(replies)}.`,
    quads.length ? `The crawl's offer pages are from ${described(quads)}.` : "",
    sample ? `Drew ${sample.size} of ${figure(sample.population)} sites with the seed ${sample.seed}.` : "",
  ].filter(Boolean);
}

const MAX_REMARKS = 5;

export function remarksOf({ sites }: Coverage): { site: string; text: string }[] {
  return sites.flatMap(({ site, notes, failures }) => {
    const more = failures.length > MAX_REMARKS ? [`And ${failures.length - MAX_REMARKS} more.`] : [];
    const text = [...failures.slice(0, MAX_REMARKS), ...more, ...notes].join(" ");
    return text ? [{ site, text }] : [];
  });
}
