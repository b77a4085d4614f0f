import { type Added, addWatch } from "../../shared/app/add.ts";
import { type AddedShop, addShop } from "../../shared/app/add-shop.ts";
import { type NewWatch, validated } from "../../shared/app/new-watch.ts";
import { currentRows } from "../../shared/history/rows.ts";
import { isHealthy, type Watch } from "../../shared/model/records.ts";
import { describeSchedule } from "../../shared/model/schedule.ts";
import type { World } from "../../shared/ports/world.ts";
import { counted } from "../../shared/text.ts";
import type { Row } from "../../shared/values/value.ts";
import { cookieImport } from "../access.ts";
import { addressesIn } from "../files.ts";
import type { StoreOptions, TeachingOptions } from "../options.ts";
import { warnIfUnheard } from "../print/deliveries.ts";
import { pageProgress } from "../print/progress.ts";
import { print, printProse, say } from "../print/terminal.ts";
import { offerPreview, preview } from "../print/wrapper.ts";
import { type SettingsOptions, settingsFrom } from "../settings.ts";
import { teachingFrom } from "../teaching.ts";
import { withWorld } from "../world.ts";

interface AddOptions extends TeachingOptions, SettingsOptions, StoreOptions {
  urls?: string;
  key?: string[];
}

const FIRST_OFFERS = 10;

export async function add(name: string, urls: string[], options: AddOptions): Promise<void> {
  const request = validated({
    name,
    urls: [...urls, ...(await addressesIn(options.urls))],
    teaching: await teachingFrom(options),
    key: options.key,
    settings: settingsFrom(options),
    prepare: await cookieImport(options),
  });
  const { watch, summary, warning } = await withWorld(options, async (world) => {
    const added = await (request.settings.sitemap ? addWholeShop : addPages)(world, request);
    await warnIfUnheard(world, added.watch);
    return added;
  });
  if (summary.reason) say(summary.reason);
  if (warning) say(warning);
  say(
    options.stack
      ? "The stack will check it on that schedule."
      : `"wrapwatch run" keeps to the schedule; "wrapwatch check ${watch.name}" checks now.`,
  );
  process.exitCode = isHealthy(summary.status) ? 0 : 1;
}

async function addPages(world: World, request: NewWatch): Promise<Added> {
  const added = await addWatch(world, request, pageProgress());
  const { watch, wrapper, extractions, summary, unread, pages } = added;
  print(
    watch.readsOffers
      ? await firstOffers(world, added)
      : preview(wrapper, extractions, Math.max(pages, extractions.length)),
  );
  const where = pages > 1 ? ` on ${pages} pages` : "";
  const rows = watch.readsOffers
    ? `the price and stock of ${counted(summary.rows, "offer")}${where}`
    : `${counted(summary.rows, "row")}${where}, told apart by ${watch.key.join(" and ")}`;
  printProse(`\n${watching(watch)}: ${rows}.`);
  if (unread) say(`The other ${counted(unread, "page")} will be read at the first check.`);
  return added;
}

async function addWholeShop(world: World, request: NewWatch): Promise<AddedShop> {
  say(`Reading the sitemaps of ${new URL(request.urls[0] as string).host}.`);
  const added = await addShop(
    world,
    request,
    pageProgress('Ctrl-C loses nothing: this command, or "wrapwatch run", carries on.'),
  );
  const { watch, summary, survey } = added;
  print(await firstOffers(world, added));
  printProse(
    `\n${watching(watch)}: ${counted(summary.rows, "offer")} on ${survey.withOffers} of ${counted(survey.pages, "page")}. New products are found through the sitemaps.`,
  );
  return added;
}

const watching = ({ name, schedule }: Watch): string => `Watching "${name}" ${describeSchedule(schedule)}`;

async function firstOffers(world: World, { watch, summary }: Pick<Added, "watch" | "summary">): Promise<string> {
  const offers: Row[] = [];
  for await (const { row } of currentRows(world, watch)) if (offers.push(row) === FIRST_OFFERS) break;
  return offerPreview(offers, summary.rows);
}
