import { labelOf } from "../alerts/outbox/named-channels.ts";
import type { Progress } from "../checking/check-now.ts";
import { InputError } from "../errors.ts";
import { lastingPlace } from "../exports/plan.ts";
import type { ProductSheet } from "../files/product-sheet.ts";
import type { Catalog } from "../model/catalog.ts";
import { typedOf } from "../model/typed-settings.ts";
import type { World } from "../ports/world.ts";
import { reimported } from "../products/reimport.ts";
import { byKey, type Reason, reason } from "../reasons.ts";
import { CATALOG, readCatalog, readProducts } from "../store/catalog.ts";
import { idIfNamed, readWatch } from "../store/watches.ts";
import { counted, foldedName } from "../text.ts";
import type { Done, Planned, Planner } from "../watch-file/plan.ts";
import { productText } from "../watch-file/products.ts";
import { checkWatchComing } from "./apply-watches.ts";
import { checkChoices, removeCatalog, saveCatalog, useOwnShop, watchNamesOf } from "./catalog.ts";
import { channelsOfCatalog } from "./channels.ts";
import { changedLines, type Shown } from "./edit-lines.ts";
import { choicesEntry, type FiledCatalog, type FiledChoices } from "./filed-catalog.ts";
import { channelsComing } from "./filed-channels.ts";
import { importCatalog, pagesByShop, readNewPages, shopSettingsAfter } from "./import-catalog.ts";
import type { WatchFile } from "./read-watch-file.ts";

const MOST_WARNINGS = 20;

export async function planCatalog(world: World, file: WatchFile, planner: Planner): Promise<void> {
  const { catalog: filed } = file;
  const old = filed === undefined ? undefined : await readCatalog(world.table);
  if (filed === false && old) planner.addOther("catalog", CATALOG, () => removeCatalog(world));
  if (!filed) return;
  await planner.add({ kind: "catalog", name: CATALOG, line: filed.line }, async (): Promise<Planned> => {
    const { sheet, watch, choices } = filed;
    await checkChoices(world, choices, channelsComing(file, channelsOfCatalog(choices)));
    for (const place of choices.schedule?.places ?? []) lastingPlace(world, place);
    if (watch) await checkWatchComing(world, file, planner, watch);
    const own = old && (await watchNamesOf(world, old)).own;
    const details = [
      ...changedLines(old && { watch: own && foldedName(own) }, { watch: watch && foldedName(watch) }),
      ...(sheet ? await sheetLines(world, file, filed, sheet, old) : []),
      ...choiceLines(old, choices),
    ];
    if (old && !details.length) return { action: "unchanged" };
    const remarks = (sheet?.warnings ?? []).slice(0, MOST_WARNINGS).map((text) => reason("cell", text));
    return {
      action: old ? "update" : "create",
      details,
      remarks,
      run: (progress) => store(world, file, filed, progress),
    };
  });
}

function choiceLines(old: FiledChoices | undefined, now: FiledChoices): string[] {
  const shown = (choices: FiledChoices, nameOf: (channel: string) => string): Shown => {
    const { rates, report, notify, ...rest } = choicesEntry(choices, String);
    const ofReport = Object.entries({ ...report, notify: report?.notify?.map(nameOf) });
    const table =
      typeof rates === "object" && Object.entries(rates).flatMap(([code, rate]) => (rate ? `${code} ${rate}` : []));
    return {
      ...{ ...rest, rates: table ? table.sort() : (rates as string | undefined), notify: notify?.map(nameOf) },
      ...Object.fromEntries(ofReport.map(([key, value]) => [`report ${key}`, value])),
    };
  };
  const linesBy = (nameOf: (channel: string) => string): string[] =>
    changedLines(old && shown(old, nameOf), shown(now, nameOf));
  // An address is told without its options, as it is wherever else it is shown.
  const lines = linesBy(labelOf);
  return lines.length < linesBy(String).length ? [...lines, "notify: other options"] : lines;
}

async function sheetLines(
  world: World,
  file: WatchFile,
  filed: FiledCatalog,
  sheet: ProductSheet,
  old: Catalog | undefined,
): Promise<string[]> {
  const known = await readProducts(world.table);
  const { products, added, repriced, removed } = reimported(known, sheet.products, 0);
  const isSame =
    !old?.ownWatchId &&
    String(old?.ownShops ?? []) === String(sheet.ownShops) &&
    String(known.map(productText)) === String(products.map(productText));
  const counts = Object.entries({ new: added, repriced, removed }).flatMap(([what, count]) =>
    count ? `${count} ${what}` : [],
  );
  const lines =
    old && isSame ? [] : [`products: ${products.length}${old ? ` (${counts.join(", ") || "other details"})` : ""}`];
  const listed = shopsListed(file);
  const pages = pagesByShop(products);
  for (const shop of new Set([...pages.keys(), ...listed.keys()])) {
    const [id, name] = [old && Object.hasOwn(old.watches, shop) ? old.watches[shop] : undefined, listed.get(shop)];
    const own = name
      ? await linesOfListedShop(world, id, name)
      : await linesOfShop(world, file, filed, { shop, id, pages: pages.get(shop)?.length ?? 0, isSame });
    lines.push(...own.map((line) => `shop ${shop}: ${line}`));
  }
  for (const shop of pagesByShop(known).keys())
    if (!pages.has(shop) && !listed.has(shop)) lines.push(`shop ${shop}: its pages are no longer checked`);
  return lines;
}

/** The names of the watches that the file lists as the catalogue's, by their shops. */
const shopsListed = ({ watches = [] }: WatchFile): Map<string, string> =>
  new Map(watches.flatMap(({ shop, name }) => (shop ? [[shop, name]] : [])));

async function linesOfListedShop(world: World, id: string | undefined, name: string): Promise<string[]> {
  return id && id === (await idIfNamed(world.table, name)) ? [] : [`the watch ${name}`];
}

async function linesOfShop(
  world: World,
  { watches = [] }: WatchFile,
  { settings }: FiledCatalog,
  { shop, id, pages, isSame }: { shop: string; id: string | undefined; pages: number; isSame: boolean },
): Promise<string[]> {
  const watch = await readWatch(world.table, id ?? "none");
  // A watch that its owner has removed comes back only with a new sheet.
  if (!watch) return id && isSame ? [] : [`a watch of ${counted(pages, "page")}`];
  if (watches.some(({ name }) => foldedName(name) === foldedName(watch.name)))
    throw new InputError(
      `"${watch.name}" is its watch of a shop. Give that "shop: ${shop}" in place of the sheet's addresses.`,
    );
  return changedLines(byKey(typedOf(watch.settings)), byKey(typedOf(shopSettingsAfter(watch, settings))));
}

async function store(
  world: World,
  file: WatchFile,
  filed: FiledCatalog,
  progress: Progress,
): Promise<Done | undefined> {
  const { sheet, watch, choices, settings } = filed;
  if (!sheet) return void (await useOwnShop(world, watch as string, choices));
  const listed = shopsListed(file);
  const currency = settings.currency ? { currency: settings.currency } : {};
  const imported = await importCatalog(world, { sheet, choices: currency, settings, otherShops: [...listed.keys()] });
  const watches = { ...imported.catalog.watches };
  for (const [shop, name] of listed) {
    const id = await idIfNamed(world.table, name);
    if (id) watches[shop] = id;
  }
  const catalog = await saveCatalog(world, { ...choices, watches });
  const { failed, left } = await readNewPages(world, { ...imported, catalog }, progress);
  const remarks: Reason[] = [
    ...(failed ? [reason("no-offer", `${counted(failed, "page")} gave no offer.`)] : []),
    ...(left ? [reason("unread", `The other ${counted(left, "page")} will be read on the schedule.`)] : []),
  ];
  return { remarks: imported.warning ? [...remarks, imported.warning] : remarks };
}
