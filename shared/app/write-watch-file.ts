import { namedChannels } from "../alerts/outbox/named-channels.ts";
import { listWatches, type Overview } from "../history/overview.ts";
import { isSecret } from "../importing/carry/request.ts";
import { checkedAddress } from "../model/address.ts";
import type { Product } from "../model/catalog.ts";
import { chosenSettings } from "../model/typed-settings.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { READERS } from "../readers/readers.ts";
import { byKey } from "../reasons.ts";
import { wrapperOf } from "../store/archive.ts";
import { readCatalog, readProducts } from "../store/catalog.ts";
import { watchFileText } from "../watch-file/print.ts";
import { productsText } from "../watch-file/products.ts";
import { HEADING, PRODUCTS, wrapperPath } from "../watch-file/written.ts";
import { MAX_MEGABYTES } from "../watch-file/yaml.ts";
import { originsWithCookies } from "./edit.ts";
import { catalogEntry } from "./filed-catalog.ts";
import { channelEntry } from "./filed-channels.ts";
import { exportEntries } from "./filed-exports.ts";
import { linkEntries } from "./filed-links.ts";
import { pagesByShop } from "./import-catalog.ts";
import { restatedFollowWrapper, restatedWrapper } from "./restate.ts";

export { filesNamedBy, isWrittenFile, PRODUCTS, sheetNamedBy } from "../watch-file/written.ts";

export interface WrittenFile {
  text: string;
  /** The files that it names and does not hold, by their paths from its folder. */
  files: Map<string, string>;
  /** What would keep something from being created from it. */
  warnings: string[];
}

export interface WriteOptions {
  /** Wrappers and products are files beside it. Otherwise it holds them. */
  beside?: boolean | undefined;
  /** How to write a folder or an address that reports or exports go to. */
  place?: ((stored: string) => string) | undefined;
}

interface Draft extends Omit<WrittenFile, "text"> {
  /** Gives the path. */
  addWrapper(path: string, wrapper: object | undefined): string | undefined;
}

/** All that its owner has set up in a store, as a watch file. It is the same for as long as that is. */
export async function writeWatchFile(
  world: World,
  { beside, place = String }: WriteOptions = {},
): Promise<WrittenFile> {
  const [files, warnings] = [new Map<string, string>(), [] as string[]];
  const addWrapper: Draft["addWrapper"] = (path, wrapper) => {
    if (wrapper) files.set(path, beside ? `${JSON.stringify(wrapper, null, 2)}\n` : JSON.stringify(wrapper));
    return wrapper && path;
  };
  const catalog = await readCatalog(world.table);
  const products = catalog && !catalog.ownWatchId ? await readProducts(world.table) : undefined;
  const shops = new Map(products && shopsOf(products, catalog?.watches ?? {}));
  const watches: object[] = [];
  for await (const overview of listWatches(world))
    watches.push(await watchEntry(world, overview, shops.get(overview.watch.id), { files, warnings, addWrapper }));
  if (products) files.set(PRODUCTS, productsText(products, catalog?.ownShops, beside));
  if (typeof catalog?.rates === "string" && holdsKey(catalog.rates))
    warnings.push("The address of the catalogue's rates seems to hold a key, and is written as it is.");
  const some = <Item>(items: Item[]): Item[] | undefined => (items.length ? items : undefined);
  const content = {
    channels: some((await namedChannels(world)).map(channelEntry)),
    watches,
    catalog: catalog && (await catalogEntry(world, catalog, place, warnings)),
    links: some(await linkEntries(world)),
    exports: some(await exportEntries(world, place, warnings)),
    files: beside || !files.size ? undefined : Object.fromEntries(files),
  };
  const text = watchFileText(content, HEADING);
  if (Buffer.byteLength(text) > MAX_MEGABYTES * 1024 * 1024)
    warnings.push(`The file is over ${MAX_MEGABYTES} MB, and cannot be applied. Write it with its files beside it.`);
  return { text, files: beside ? files : new Map(), warnings };
}

interface Shop {
  name: string;
  pages: Set<string>;
}

/** By the ids of their watches. */
function shopsOf(products: Product[], watches: Record<string, string>): [string, Shop][] {
  const pages = pagesByShop(products);
  return Object.entries(watches).map(([name, id]) => [
    id,
    { name, pages: new Set(pages.get(name)?.map(checkedAddress)) },
  ]);
}

async function watchEntry(world: World, overview: Overview, shop: Shop | undefined, draft: Draft): Promise<object> {
  const { watch, targets, summary } = overview;
  const { name, site, reader, settings } = watch;
  const warn = (fact: string): number => draft.warnings.push(`"${name}": ${fact}`);
  const urls = (site ? [site.url] : targets.map(({ url }) => url)).filter((url) => !shop?.pages.has(url));
  const hasCookies = (await originsWithCookies(world, watch)).size > 0;
  const isPrivate = hasCookies || mayBePrivate(watch) || urls.some(holdsKey);
  const wrapper = draft.addWrapper(wrapperPath(name), await restatedWrapper(world, overview, isPrivate));
  const following = draft.addWrapper(
    wrapperPath(`followed/${name}`),
    await restatedFollowWrapper(world, overview, isPrivate),
  );
  const cookies = hasCookies ? `${name}.cookies.txt` : undefined;
  if (cookies) warn(`its cookies are secret, and are left out. To create it elsewhere, save them as ${cookies}.`);
  if (wrapper && summary.status === "broken")
    warn("it is broken, and so is its wrapper. Teach it, and write the file again.");
  if (urls.some(holdsKey))
    warn('an address of it seems to hold a key, and is written as it is. "query" takes a reference in its place.');
  return {
    ...{ name, shop: shop?.name, url: urls.length > 1 ? urls : urls[0] },
    ...(wrapper ? { wrapper } : await kindOf(world, watch, !!(site || shop))),
    key: reader === "text" || (reader === "offers" && hasUsualKey(watch)) ? undefined : watch.key,
    ...byKey(chosenSettings({ ...settings, followExamples: [] })),
    ...{ "follow-wrapper": following, cookies, paused: watch.paused || undefined },
  };
}

const hasUsualKey = ({ key }: Watch): boolean => String(key) === String(READERS.offers.keyFor([], []));

const holdsKey = (url: string): boolean => [...new URL(url).searchParams].some((pair) => isSecret(...pair));

/** For a watch that needs no wrapper. */
async function kindOf(world: World, watch: Watch, isImplied: boolean): Promise<object> {
  if (watch.reader === "offers") return isImplied ? {} : { kind: "offers" };
  const { select, exclude } = (await wrapperOf(world, watch)) as { select?: string; exclude?: string };
  return { kind: "text", select, exclude };
}

/** Whether it sends anything, or once did, that may show it other pages than the public sees. */
function mayBePrivate({ settings, isGuest }: Watch): boolean {
  const { login, basicAuth, headers, steps, notify: _, ...rest } = settings;
  return !!(
    isGuest ||
    login ||
    basicAuth ||
    headers.length ||
    steps?.length ||
    /\$\{(env|ssm):/.test(JSON.stringify(rest))
  );
}
