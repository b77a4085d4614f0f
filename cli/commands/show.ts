import { surveyOf } from "../../shared/checking/shop/survey.ts";
import { recentChecks } from "../../shared/history/checks.ts";
import { type Overview, overviewOf } from "../../shared/history/overview.ts";
import type { Check, Target, Watch } from "../../shared/model/records.ts";
import { describeSchedule } from "../../shared/model/schedule.ts";
import { isDetail, type Wrapper } from "../../shared/readers/examples/wrapper/wrapper.ts";
import { wrapperOf } from "../../shared/store/archive.ts";
import { watchNamed } from "../../shared/store/table.ts";
import { counted } from "../../shared/text.ts";
import { formatDuration } from "../../shared/time.ts";
import type { StoreOptions } from "../options.ts";
import { summaryLine } from "../print/differences.ts";
import { table } from "../print/table.ts";
import { jsonLine, localTime, print, printProse, write } from "../print/terminal.ts";
import { describeWrapper } from "../print/wrapper.ts";
import { settingsByFlag } from "../settings.ts";
import { withWorld } from "../world.ts";
import { listed } from "./list.ts";

const RECENT = 10;

export function show(name: string, options: StoreOptions & { json?: boolean }): Promise<void> {
  return withWorld(options, async (world) => {
    const watch = await watchNamed(world.table, name);
    const [overview, wrapper, checks] = await Promise.all([
      overviewOf(world, watch),
      wrapperOf(world, watch),
      recentChecks(world, watch, RECENT),
    ]);
    const { key, wrapperVersion, pinned, versions } = watch;
    if (options.json)
      return write(
        jsonLine({
          ...listed(overview),
          urls: overview.targets.map(({ url }) => url),
          key,
          settings: { ...settingsByFlag(watch), header: headersOf(watch) },
          wrapperVersion,
          pinned,
          versions,
          wrapper,
          checks,
        }),
      );
    const { status, rows, reason } = overview.summary;
    print(`${watch.name}: ${status ?? "new"}, ${counted(rows, "row")}`);
    if (reason) printProse(`  ${reason}`);
    print(`\n${facts(overview, wrapper)}`);
    print(`\nWrapper version ${wrapperVersion}${pinned ? ", pinned" : ""}\n${describeWrapper(wrapper)}`);
    const history = versions.map(({ origin, atMs }, index) => [String(index + 1), origin, localTime(atMs)]);
    if (versions.length > 1) print(`\n${table(["version", "origin", "stored"], history.slice(-RECENT))}`);
    printChecks(watch, checks);
  });
}

function facts({ watch, targets, lastCheckMs, nextCheckMs }: Overview, wrapper: Wrapper): string {
  const named = watch.shop ? targets.filter(({ failures }) => failures) : targets;
  const failingFirst = named.toSorted((a, b) => b.failures - a.failures).slice(0, RECENT);
  const addresses = failingFirst.map(({ url, last, failures }) =>
    failures && targets.length > 1 ? `${url} (${last?.status})` : url,
  );
  if (named.length > RECENT) addresses.push(`and ${named.length - RECENT} more`);
  const lines = {
    ...(watch.shop && {
      Shop: watch.shop.url,
      Pages: surveyLine(targets),
      Matching: watch.sitemap?.match.join(", ") || undefined,
    }),
    [watch.shop ? "Failing" : "Address"]: addresses.join(`\n${" ".repeat(14)}`) || undefined,
    Key: watch.key.join(watch.readsOffers ? ", else " : ", "),
    Schedule: `${describeSchedule(watch.schedule)}, ${formatDuration(watch.delayMs)} between requests${watch.ignoreRobots ? ", robots.txt ignored" : ""}`,
    ...settingFacts(watch, wrapper),
    "Last check": localTime(lastCheckMs),
    "Next check": watch.paused ? "paused" : localTime(nextCheckMs),
  };
  return Object.entries(lines)
    .filter(([, text]) => text !== undefined)
    .map(([label, text]) => `  ${label.padEnd(12)}${text}`)
    .join("\n");
}

function surveyLine(targets: Target[]): string {
  const { pages, read, withOffers } = surveyOf(targets);
  return `${pages} in its sitemaps, ${read < pages ? `${read} read so far, ` : ""}${withOffers} with offers`;
}

function settingFacts(watch: Watch, wrapper: Wrapper): Record<string, string | undefined> {
  const { maxPages, pageTemplate, newOnly, ignore, render, access } = watch;
  const paging = `at most ${counted(maxPages, "page")}, ${pageTemplate ? `at ${pageTemplate}` : "by the listing's own links"}`;
  return {
    Paging: isDetail(wrapper) ? undefined : paging,
    "New only": newOnly ? "a row is reported when first seen, and never as removed" : undefined,
    Tags: watch.tags?.join(", "),
    Alerts: watch.notify?.join(", "),
    When: watch.when?.join("; "),
    "Pages kept": watch.keepMs === undefined ? undefined : `for ${formatDuration(watch.keepMs)}`,
    Ignored: ignore.join(", ") || undefined,
    Rendering: render && `in a browser, loading more at most ${counted(render.maxLoads, "time")}`,
    Headers: headersOf(watch)?.join(", ") || undefined,
    "Basic auth": access?.basicAuth,
    Proxy: access?.proxy,
  };
}

/** A header's name with its references, and none of what is spelled out. */
function headersOf({ access }: Watch): string[] | undefined {
  return access?.headers?.map((header) => {
    const [name, references] = [header.slice(0, header.indexOf(":")), header.match(/\$\{[^}]*\}/g)];
    return references ? `${name} (${references.join(", ")})` : name;
  });
}

function printChecks({ targetCount }: Watch, checks: Check[]): void {
  print("\nRecent checks that found something");
  for (const [index, check] of checks.entries()) {
    print(`  ${summaryLine(localTime(check.atMs), check)}${targetCount > 1 ? `, at ${check.url}` : ""}`);
    if (check.reason) printProse(`    ${check.reason === checks[index - 1]?.reason ? "The same." : check.reason}`);
  }
}
