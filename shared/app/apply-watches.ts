import { checkChannels } from "../alerts/validate.ts";
import type { Progress } from "../checking/check-now.ts";
import { followerOf } from "../checking/follow/read.ts";
import { InputError, PageError } from "../errors.ts";
import { checkedAddress } from "../model/address.ts";
import { isHealthy } from "../model/check.ts";
import type { FiledWrapper } from "../model/filed-wrapper.ts";
import { chosenSettings } from "../model/typed-settings.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { READERS } from "../readers/readers.ts";
import { readerOfFile } from "../readers/wrapper-files.ts";
import { byKey, type Reason, reason } from "../reasons.ts";
import { layoutOf } from "../rows/key.ts";
import { nameAddress } from "../store/addresses.ts";
import { readCatalog, readProducts } from "../store/catalog.ts";
import { setPaused } from "../store/jobs.ts";
import { eachWatch, idIfNamed, isNameTaken } from "../store/watches.ts";
import type { Field } from "../values/value.ts";
import type { Done, Planned, Planner } from "../watch-file/plan.ts";
import { addWatch } from "./add.ts";
import { addressesOf, applyEdit, changesNothing, type EditPlan, originsWithCookies, planEdit } from "./edit.ts";
import { changedLines, editLines, urlLines } from "./edit-lines.ts";
import { channelsComing } from "./filed-channels.ts";
import type { FiledWatch } from "./filed-watch.ts";
import { pagesByShop } from "./import-catalog.ts";
import { removeWatch } from "./manage.ts";
import { checkAccess, checkAgainstFields, checkSettings, createWatch } from "./new-watch.ts";
import type { WatchFile } from "./read-watch-file.ts";
import { hasHad } from "./restate.ts";
import { reshapedExamples, untaught } from "./untaught.ts";

export async function planWatches(world: World, file: WatchFile, planner: Planner): Promise<void> {
  if (!file.watches) return;
  const stored = new Map<string, Watch>();
  for await (const watch of eachWatch(world)) stored.set(nameAddress(watch.name).id, watch);
  const products = file.watches.some(({ shop }) => shop) ? await readProducts(world.table) : [];
  const pagesBefore = pagesByShop(products);
  for (const wanted of file.watches) {
    const { id } = nameAddress(wanted.name);
    const watch = stored.get(id);
    stored.delete(id);
    const coming = channelsComing(file, wanted.settings.notify);
    await planner.add({ ...wanted, kind: "watch" }, async () =>
      watch
        ? planUpdate(world, watch, await withoutDropped(world, watch, wanted, pagesBefore), coming)
        : planCreation(world, wanted, coming),
    );
  }
  const needed = await watchesOfCatalog(world, file, planner.prunes);
  for (const { id, name } of stored.values())
    if (!needed.has(id)) planner.addOther("watch", name, () => removeWatch(world, name));
}

/** The ids of the watches that the catalogue has made or has its products from, unless it is itself to go. */
async function watchesOfCatalog({ table }: World, file: WatchFile, prunes: boolean): Promise<Set<unknown>> {
  const { catalog: wanted, watches = [] } = file;
  const catalog = wanted === false && prunes ? undefined : await readCatalog(table);
  const own = wanted ? wanted.watch && (await idIfNamed(table, wanted.watch)) : catalog?.ownWatchId;
  // For a shop that the file lists, its word counts.
  const shops = Object.entries(catalog?.watches ?? {}).filter(([shop]) => !watches.some((one) => one.shop === shop));
  return new Set([own, ...shops.map(([, id]) => id)]);
}

/** A page of the sheet that the owner has since dropped from its shop's watch stays dropped. */
async function withoutDropped(
  world: World,
  watch: Watch,
  wanted: FiledWatch,
  pagesBefore: Map<string, string[]>,
): Promise<FiledWatch> {
  if (!wanted.shop) return wanted;
  const [known, standing] = [
    new Set(pagesBefore.get(wanted.shop)?.map(checkedAddress)),
    new Set(await addressesOf(world, watch)),
  ];
  const urls = wanted.urls.filter((url) => standing.has(url) || !known.has(url));
  return urls.length ? { ...wanted, urls } : wanted;
}

async function planCreation(world: World, wanted: FiledWatch, channels: string[]): Promise<Planned> {
  const { urls, settings, paused } = wanted;
  await checkAccess(world, wanted);
  await checkChannels(world, settings, channels);
  wanted.cookies?.(urls);
  if (wanted.filed) checkAgainstWrapper(wanted, wanted.filed);
  else checkAgainstExamples(wanted);
  const details = [
    ...urlLines("add", urls),
    ...changedLines(undefined, { ...byKey(chosenSettings(settings)), paused }),
  ];
  const run = (progress: Progress): Promise<Done> =>
    create(world, wanted, progress).catch((error) => createUnread(world, wanted, error));
  return { action: "create", details, run };
}

function checkAgainstWrapper({ key, settings }: FiledWatch, { wrapper }: FiledWrapper): void {
  if (key) layoutOf(wrapper.fields, key);
  // The fields of followed pages are known only once those are read.
  if (!settings.follow) checkSettings({ reader: readerOfFile(wrapper), key: key ?? [], settings }, wrapper);
}

/** With examples the fields are known before a page is, and so is a setting that names none of them. */
function checkAgainstExamples({ teaching, key = [], settings }: FiledWatch): void {
  const given = Object.keys(teaching.examples?.[0] ?? {});
  // The fields of followed pages are known only once those are read.
  if (given.length && !settings.follow) {
    const { types = {}, rename = {}, drop = [] } = teaching;
    const unknown = [...Object.keys(types), ...Object.keys(rename), ...drop].find((name) => !given.includes(name));
    if (unknown !== undefined)
      throw new InputError(`The examples have no field "${unknown}". Their fields are ${given.join(", ")}.`);
    const names = Object.keys(reshapedExamples(teaching)[0] ?? {});
    const fields = names.map((name): Field => ({ name, type: "text" }));
    const { ignore, newOnly } = settings;
    const keyNames = layoutOf(fields, key).key.map(({ name }) => name);
    checkAgainstFields(settings, {
      fields,
      prices: [],
      key: keyNames,
      ignore,
      newOnly,
      silenceIsStock: true,
      isUntyped: true,
    });
  }
}

async function create(world: World, wanted: FiledWatch, progress: Progress): Promise<Done> {
  const { watch, summary, warning } = await addWatch(world, wanted, progress);
  if (wanted.paused) await setPaused(world, watch.name, true);
  const remarks = warning ? [warning] : [];
  if (isHealthy(summary.status)) return { rows: summary.rows, remarks };
  const reasons = summary.reasons.length ? summary.reasons : [reason("", "Its first check failed.")];
  // One dead address among several is a remark on a watch that works.
  return { rows: summary.rows, remarks: [...remarks, ...reasons], hasFailed: !summary.rows };
}

/**
 * A watch is often paused because its site is gone. It is made without its page if it reads text or offers, which say at
 * their first check if they do not fit. A wrapper of rows must be seen to.
 */
async function createUnread(world: World, wanted: FiledWatch, error: unknown): Promise<Done> {
  const { name, paused, filed, teaching, settings } = wanted;
  const isText = !filed && READERS.text.suits([], teaching);
  const isKnown = isText || (filed?.wrapper.reader === "offers" && !settings.sitemap);
  if (!(error instanceof PageError && paused && isKnown) || (await isNameTaken(world, name))) throw error;
  const [reader, wrapper] = filed
    ? (["offers", filed.wrapper] as const)
    : (["text", READERS.text.learn([], teaching)] as const);
  const key = wanted.key ?? READERS[reader].keyFor([], wrapper.fields);
  await createWatch(world, wanted, async () => ({ reader, key, learned: { wrapper } }));
  await setPaused(world, name, true);
  return { remarks: [reason("unread", `${error.message} It is paused, and has no rows until it is resumed.`)] };
}

async function planUpdate(world: World, watch: Watch, wanted: FiledWatch, channels: string[]): Promise<Planned> {
  const { name, urls, key, paused, teaching, followWrapper } = wanted;
  const { followExamples } = followWrapper && watch.settings.followExamples.length ? watch.settings : wanted.settings;
  const choices = { name, urls, key, paused, followWrapper, settings: { ...wanted.settings, followExamples } };
  const edit = await planEdit(world, watch, { ...choices, channelsComing: channels });
  if (wanted.cookies && (await needsCookies(world, edit)) && wanted.cookies(urls)) edit.cookies = wanted.cookies;
  const isLent = wanted.learnFrom || wanted.filed;
  const remarks = [
    ...(isLent ? [] : await untaught(world, watch, teaching)),
    ...(await otherWrappers(world, edit, wanted)),
  ];
  if (changesNothing(edit)) return { action: "unchanged", remarks };
  const run = async (): Promise<undefined> => {
    if (!wanted.shop || !edit.addresses.isMove) return void (await applyEdit(world, edit));
    // In two steps, since an only address that gives way to another would hand its rows on to another product.
    const both = await applyEdit(world, await planEdit(world, watch, { urls: [...edit.addresses.dropped, ...urls] }));
    await applyEdit(world, await planEdit(world, both, { ...choices, cookies: edit.cookies }));
  };
  return { action: "update", details: editLines(edit), remarks, run };
}

/** A file never replaces a wrapper, since the watch's own may have been repaired after the file was written. */
async function otherWrappers(world: World, { before, after }: EditPlan, wanted: FiledWatch): Promise<Reason[]> {
  const { filed, followWrapper } = wanted;
  const remarks: Reason[] = [];
  if (filed?.wrapper.reader === "offers" && !filed.notes) {
    if (before.reader !== "offers")
      remarks.push(reason("other-shape", "The watch does not read offers, which cannot be changed in place."));
  } else if (filed && !(await hasHad(world, before, filed))) {
    const evidence = "The watch has never had this wrapper, and a file does not replace it.";
    remarks.push(reason("other-wrapper", evidence, { do: "replace-wrapper", watch: before.name }));
  }
  const follow = before.follow?.id === after.follow?.id && before.follow;
  if (followWrapper && follow && !(await hasHad(world, followerOf(before, follow), followWrapper))) {
    const evidence = "The watch has never had this follow-wrapper, and a file does not replace it.";
    remarks.push(reason("other-wrapper", evidence, { do: "teach-follow", watch: before.name }));
  }
  return remarks;
}

/** A jar that was filled has lived on since, and the file's cookies are older than its own. */
async function needsCookies(world: World, { before, addresses }: EditPlan): Promise<boolean> {
  const filled = await originsWithCookies(world, before);
  return !filled.size || addresses.added.some((url) => !filled.has(new URL(url).origin));
}

/** Refuses the name of a watch that will not be there once the file is applied. */
export async function checkWatchComing(
  world: World,
  { watches = [] }: WatchFile,
  planner: Planner,
  name: string,
): Promise<void> {
  const { id } = nameAddress(name);
  if (watches.some((one) => nameAddress(one.name).id === id)) return;
  if (planner.actionOn("watch", name) === "remove")
    throw new InputError(`The watch "${name}" would be removed. Add it under "watches:".`);
  if (!(await isNameTaken(world, name)))
    throw new InputError(`There is no watch named "${name}", in the file or stored.`);
}
