import { type Added, addWatch } from "../../shared/app/add.ts";
import { counted, isHealthy, sourceOf } from "../../shared/app/basics.ts";
import { shapeOf, traitsOf } from "../../shared/app/history.ts";
import { validated } from "../../shared/app/new-watch.ts";
import { describeSchedule, settingsFrom, type TypedSettings } from "../../shared/app/settings.ts";
import { addressesIn, type CookieOptions, completedAddress, cookiesFrom } from "../input/files.ts";
import type { LenderOptions, StoreOptions, TeachingOptions } from "../input/options.ts";
import { teachingFrom } from "../input/teaching.ts";
import { withWorld } from "../input/world.ts";
import { readWrapper } from "../input/wrapper-file.ts";
import { warnIfUnheard } from "../print/deliveries.ts";
import { pageProgress } from "../print/progress.ts";
import { print, printProse, say } from "../print/terminal.ts";
import { addedPreview } from "../print/wrapper.ts";
import { textOfReasons } from "../wording/command-line.ts";

interface AddOptions extends TeachingOptions, LenderOptions, TypedSettings, CookieOptions, StoreOptions {
  urls?: string;
  key?: string[];
}

export async function add(name: string, urls: string[], options: AddOptions): Promise<void> {
  const request = validated({
    name,
    urls: [...urls.map(completedAddress), ...(await addressesIn(options.urls))],
    teaching: await teachingFrom(options),
    learnFrom: options.learnFrom,
    wrapper: options.wrapper === undefined ? undefined : await readWrapper(options.wrapper),
    key: options.key,
    settings: settingsFrom(options),
    cookies: await cookiesFrom(options),
  });
  const { watch, summary, warning } = await withWorld(options, async (world) => {
    const isShop = request.settings.sitemap;
    if (isShop) say(`Looking for the products of ${new URL(request.urls[0] as string).host}.`);
    const advice = isShop ? 'Ctrl-C loses nothing: this command, or "wrapwatch run", carries on.' : "";
    const added = await addWatch(world, request, pageProgress(advice));
    print(addedPreview(added));
    printProse(`\nWatching "${added.watch.name}" ${describeSchedule(added.watch.settings)}: ${whatIsWatched(added)}`);
    const followed = added.watch.follow?.fields.map((field) => field.name);
    if (followed) printProse(`Each row's own page adds ${followed.join(", ")}.`);
    const source = sourceOf(added.watch);
    if (source) printProse(source.why);
    if (added.unread) say(`The other ${counted(added.unread, "page")} will be read at the first check.`);
    await warnIfUnheard(world, added.watch);
    return added;
  });
  if (summary.reasons.length) say(textOfReasons(...summary.reasons));
  if (warning) say(textOfReasons(warning));
  say(
    options.stack
      ? "The stack will check it on that schedule."
      : `"wrapwatch run" keeps to the schedule; "wrapwatch check ${watch.name}" checks now.`,
  );
  process.exitCode = isHealthy(summary.status) ? 0 : 1;
}

function whatIsWatched({ watch, wrapper, summary, pages, survey }: Added): string {
  const { noun, keyedBy } = traitsOf(watch);
  const rows = counted(summary.rows, noun);
  if (survey) {
    const through = sourceOf(watch)?.kind === "catalogue" ? "catalogue" : "sitemaps";
    return `${rows} on ${survey.withOffers} of ${counted(survey.pages, "page")}. New products are found through the ${through}.`;
  }
  const where = pages > 1 ? ` on ${pages} pages` : "";
  if (shapeOf(watch, wrapper).kind === "text") return `${counted(summary.rows, "block")} of text${where}.`;
  return keyedBy === "all"
    ? `${rows}${where}, told apart by ${watch.key.join(" and ")}.`
    : `the price and stock of ${rows}${where}.`;
}
