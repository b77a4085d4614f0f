import {
  type Check,
  counted,
  formatDuration,
  hasManyTargets,
  type Shape,
  type StoredWrapper,
  sourceOf,
  type Target,
  type Watch,
} from "../../shared/app/basics.ts";
import { byKey } from "../../shared/app/errors.ts";
import { type Overview, overviewOf, shapeOf, surveyOf, traitsOf, watchNamed } from "../../shared/app/history.ts";
import { readerOf } from "../../shared/app/picking.ts";
import { detailsOf } from "../../shared/app/records.ts";
import { describeSchedule, type Settings } from "../../shared/app/settings.ts";
import type { StoreOptions } from "../input/options.ts";
import { withWorld } from "../input/world.ts";
import { summaryLine } from "../print/differences.ts";
import { table } from "../print/table.ts";
import { jsonLine, localTime, print, printProse, widthOf, write } from "../print/terminal.ts";
import { wrapped } from "../print/wrap.ts";
import { COMMAND_LINE, textOfReasons } from "../wording/command-line.ts";

const RECENT = 10;
const LABEL_WIDTH = 14;
const NEXT_LINE = `\n${" ".repeat(LABEL_WIDTH)}`;

export function show(name: string, options: StoreOptions & { json?: boolean }): Promise<void> {
  return withWorld({ ...options, onlyReads: true }, async (world) => {
    const watch = await watchNamed(world.table, name);
    const overview = await overviewOf(world, watch);
    const details = await detailsOf(world, COMMAND_LINE, overview);
    const { settings, wrapper, wrapperVersion, pinned, versions, checks } = details;
    if (options.json)
      return write(jsonLine({ ...details, settings: { ...byKey(settings), header: headersOf(watch.settings) } }));
    const { status, rows, reason } = details;
    print(`${watch.name}: ${status ?? "new"}, ${counted(rows, "row")}`);
    if (reason) printProse(`  ${reason}`);
    print(`\n${facts(overview, wrapper)}`);
    print(`\nWrapper version ${wrapperVersion}${pinned ? ", pinned" : ""}\n${readerOf(watch).describe(wrapper)}`);
    const history = versions.map(({ origin, atMs }, index) => [String(index + 1), origin, localTime(atMs)]);
    if (versions.length > 1) print(`\n${table(["version", "origin", "stored"], history.slice(-RECENT))}`);
    printChecks(watch, checks);
  });
}

function facts({ watch, targets, jobs, lastCheckMs, nextCheckMs }: Overview, wrapper: StoredWrapper): string {
  const { site, settings, follow } = watch;
  const named = site ? jobs.filter(({ failures }) => failures) : targets;
  const failingFirst = named.toSorted((a, b) => b.failures - a.failures).slice(0, RECENT);
  const addresses = failingFirst.map(({ url, last, failures }) =>
    failures && jobs.length > 1 ? `${url} (${last?.status})` : url,
  );
  if (named.length > RECENT) addresses.push(`and ${named.length - RECENT} more`);
  const room = (widthOf(process.stdout) ?? Infinity) - LABEL_WIDTH;
  const lines = {
    ...(site && { Shop: site.url, Pages: surveyLine(targets), Matching: settings.match.join(", ") }),
    Source: wrapped(sourceOf(watch)?.why ?? "", room).replaceAll("\n", NEXT_LINE),
    [site ? "Failing" : "Address"]: addresses.join(NEXT_LINE),
    Key: watch.key.join(traitsOf(watch).keyedBy === "first" ? ", else " : ", "),
    Schedule: `${describeSchedule(settings)}, ${formatDuration(settings.delayMs)} between requests${settings.ignoreRobots ? ", robots.txt ignored" : ""}`,
    Follows:
      follow &&
      `each row's page for ${follow.fields.map(({ name }) => name).join(", ")}, again every ${formatDuration(settings.followEveryMs)}`,
    ...settingFacts(settings, shapeOf(watch, wrapper)),
    "Last check": localTime(lastCheckMs),
    "Next check": watch.paused ? "paused" : localTime(nextCheckMs),
  };
  return Object.entries(lines)
    .filter(([, text]) => text)
    .map(([label, text]) => `  ${label.padEnd(12)}${text}`)
    .join("\n");
}

function surveyLine(targets: Target[]): string {
  const { pages, read, withOffers } = surveyOf(targets);
  return `${pages} found, ${read < pages ? `${read} read so far, ` : ""}${withOffers} with offers`;
}

function settingFacts(settings: Settings, { isList, kind }: Shape): Record<string, string | false | undefined> {
  const { maxPages, pageTemplate, newOnly, render, maxLoads, keepMs } = settings;
  return {
    Paging:
      isList &&
      kind !== "text" &&
      `at most ${counted(maxPages, "page")}, ${pageTemplate ? `at ${pageTemplate}` : "by the listing's own links"}`,
    "New only": newOnly && "a row is reported when first seen, and never as removed",
    Tags: settings.tags.join(", "),
    Alerts: settings.notify.join(", "),
    When: settings.when.join("; "),
    Adverts: settings.oncePerAdvert && "told once among the watches that share a tag and ask for it",
    "Pages kept": keepMs !== undefined && `for ${formatDuration(keepMs)}`,
    Ignored: settings.ignore.join(", "),
    "Ignored text": settings.ignoreText?.join("; "),
    "Only text": settings.onlyText?.join("; "),
    "Trigger text": settings.triggerText?.join("; "),
    "Block text": settings.blockText?.join("; "),
    Rendering: render && `in a browser, loading more at most ${counted(maxLoads, "time")}`,
    Headers: headersOf(settings).join(", "),
    Query: settings.query?.join(", "),
    "Basic auth": settings.basicAuth,
    Login: settings.login && `${settings.login} (${settings.loginFields?.join(", ")})`,
    Steps: settings.steps?.join("; "),
    Proxy: settings.proxy,
    Posts: settings.body,
  };
}

/** A header's name with its references, and none of what is spelled out. */
function headersOf({ headers }: Settings): string[] {
  return headers.map((header) => {
    const [name, references] = [header.slice(0, header.indexOf(":")), header.match(/\$\{[^}]*\}/g)];
    return references ? `${name} (${references.join(", ")})` : name;
  });
}

function printChecks(watch: Watch, checks: Check[]): void {
  print("\nRecent checks that found something");
  for (const [index, check] of checks.entries()) {
    print(`  ${summaryLine(localTime(check.atMs), check)}${hasManyTargets(watch) ? `, at ${check.url}` : ""}`);
    const [reason, earlier] = [check, checks[index - 1]].map((one) => textOfReasons(...(one?.reasons ?? [])));
    if (reason) printProse(`    ${reason === earlier ? "The same." : reason}`);
  }
}
