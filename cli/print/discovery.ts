import { counted } from "../../shared/app/basics.ts";
import type { DiscoveredPage, Discovery } from "../../shared/app/discovery.ts";
import { type Format, printRecords } from "./records.ts";
import { localTime, write } from "./terminal.ts";

const COLUMNS = {
  header: ["url", "level", "lastmod"],
  cells: ({ url, level, lastmod }: DiscoveredPage): string[] => [url, String(level), lastmod ?? ""],
};

const line = (level: string, time: string, url: string): string => `${level.padStart(5)}  ${time.padEnd(16)}  ${url}\n`;

/** Midnight in UTC is how a date without a time is kept, and another zone would move it to the day before. */
const shownTime = (time: string): string =>
  time.endsWith("T00:00:00.000Z") ? time.slice(0, 10) : localTime(Date.parse(time));

/** The table has fixed columns with the address last, so that it streams and no address is shortened. */
export async function printPages(pages: AsyncIterable<DiscoveredPage>, format: Format): Promise<void> {
  if (format !== "table") return void (await printRecords(pages, format, { table: COLUMNS }));
  let head = line("level", "lastmod", "url") + line("─".repeat(5), "─".repeat(16), "───");
  for await (const { url, level, lastmod } of pages) {
    await write(head + line(String(level), lastmod ? shownTime(lastmod) : "", url));
    head = "";
  }
}

export function summaryOf(discovery: Discovery): string {
  const { counts, failures, foreignSite, isCutOff } = discovery;
  if (!counts.pages) return discovery.whyEmpty();
  const leftOut = [
    counts.duplicates && counted(counts.duplicates, "duplicate"),
    counts.unmatched && `${counts.unmatched} that --match does not fit`,
    counts.foreign && `${counts.foreign} on other sites such as ${foreignSite}`,
    counts.unusable && `${counts.unusable} with no web address`,
  ].filter(Boolean);
  const pages = counted(counts.pages, "page");
  return [
    isCutOff ? `Stopped at the limit of ${pages}. There are more: raise --max-pages.` : `Found ${pages}.`,
    leftOut.length && `Left out ${leftOut.join(", ")}.`,
    failures.length && `${counted(failures.length, "file")} could not be read in full, so pages may be missing.`,
  ]
    .filter(Boolean)
    .join(" ");
}
