import { randomBytes } from "node:crypto";
import type { RuleFields } from "../alerts/rules/rule.ts";
import { checkAlerts, checkChannels, ruleFieldsOf } from "../alerts/validate.ts";
import { followExamplesOf, learnFollowing } from "../checking/follow/learn.ts";
import { InputError, NameTakenError, OptionError } from "../errors.ts";
import { finderFor, searches } from "../finders/finders.ts";
import { checkOrigins } from "../model/access.ts";
import { checkedAddress, hostOf, templateAddress } from "../model/address.ts";
import { AS_LEARNED } from "../model/columns.ts";
import type { FiledWrapper } from "../model/filed-wrapper.ts";
import { newJob, newTarget } from "../model/job.ts";
import { type Learned, type RawPage, type StoredWrapper, saysNothing, type Teaching } from "../model/reader.ts";
import type { Settings } from "../model/settings.ts";
import { WATCH_FORMAT, type Watch } from "../model/watch.ts";
import { ABSENT } from "../ports/storage.ts";
import type { World } from "../ports/world.ts";
import { shapeOf } from "../readers/traits.ts";
import { layoutOf } from "../rows/key.ts";
import { nameAddress, watchAddress } from "../store/addresses.ts";
import { wakeHostsOf } from "../store/hosts.ts";
import { fillJar } from "../store/jar.ts";
import { type JobRecord, jobRecord } from "../store/jobs.ts";
import { newVersion } from "../store/versions.ts";
import { discard, isNameTaken } from "../store/watches.ts";
import { NAME_FORM } from "../text.ts";
import { credentialsFor } from "../web/credentials.ts";
import type { Lender } from "./borrowed.ts";
import type { CookiesFor } from "./visitor.ts";

export interface NewWatch extends Lender {
  name: string;
  urls: string[];
  teaching: Teaching;
  key?: string[] | undefined;
  settings: Settings;
  /** What to fill its cookie jars with. */
  cookies?: CookiesFor | undefined;
  /** How to read its rows' own pages, in place of learning that from examples. */
  followWrapper?: FiledWrapper | undefined;
}

const MOST_TARGETS = 100_000;

export const newWatchId = (): string => randomBytes(8).toString("hex");

export function checkName(name: string): void {
  if (NAME_FORM.test(name)) return;
  throw new InputError(
    `"${name}" cannot name a watch. Use up to 64 letters, digits, dots, dashes and underscores, as in "winter-shoes". The name comes before the address.`,
  );
}

/** Refuses what can be refused without a page or a store, and drops repeated addresses. */
export function validated(request: NewWatch): NewWatch {
  checkName(request.name);
  const urls = [...new Set(request.urls.map(checkedAddress))];
  if (!urls.length) throw new InputError("A watch needs an address.", { remedy: { do: "give-addresses" } });
  if (urls.length > MOST_TARGETS)
    throw new InputError(`A watch takes at most ${MOST_TARGETS} addresses. Split them over several.`);
  if (request.settings.sitemap && urls.length > 1)
    throw new OptionError(
      "sitemap",
      "takes one address: the shop's. Add a watch for each shop, and group them with a tag.",
    );
  checkTemplate(request.settings, urls);
  checkLender(request);
  followExamplesOf(request.settings);
  return { ...request, urls };
}

function checkLender({ filed, wrapper = filed?.wrapper, learnFrom, teaching, settings }: NewWatch): void {
  if (learnFrom) checkedAddress(learnFrom);
  if (((wrapper && wrapper.reader !== "offers") || learnFrom) && settings.sitemap)
    throw new OptionError(wrapper ? "wrapper" : "learnFrom", "is not for a whole shop, whose offers need no wrapper.");
  if (wrapper && (learnFrom || !saysNothing(teaching)))
    throw new OptionError("wrapper", "holds all that is to be read, so nothing more can be taught beside it.");
}

export const nameTaken = (watch: string): InputError =>
  new NameTakenError(`There is already a watch named "${watch}". Choose another name.`, {
    remedy: { do: "edit-or-remove", watch },
  });

/** A list's pages are fetched under its host's lease, so they must all be on that host. */
function checkTemplate({ pageTemplate }: Settings, urls: string[]): void {
  for (const url of pageTemplate ? urls : []) {
    const address = templateAddress(pageTemplate as string, url, 2);
    if (!address || !/^https?:/.test(address) || hostOf(address) !== hostOf(url))
      throw new InputError(`The page template must give an address on the same host as ${url}, as '?page={n}' does.`);
  }
}

/** Refuses settings that do not fit what a watch has learned. */
export function checkSettings(
  watch: Pick<Watch, "reader" | "key" | "settings" | "follow">,
  wrapper: StoredWrapper,
): void {
  if (watch.settings.pageTemplate && !shapeOf(watch, wrapper).isList)
    throw new InputError(
      "A page template is for a listing, and this page has one row. Give each page's address instead.",
    );
  checkAgainstFields(watch.settings, ruleFieldsOf(watch, wrapper));
}

export function checkAgainstFields(settings: Settings, fields: RuleFields): void {
  const names = fields.fields.map(({ name }) => name);
  for (const name of settings.ignore) {
    if (!names.includes(name))
      throw new InputError(`"${name}" cannot be ignored, since the fields are ${names.join(", ")}.`);
    if (fields.key.includes(name))
      throw new InputError(
        `"${name}" tells rows apart, so it cannot be ignored. Ignore another field, or choose another key.`,
      );
  }
  checkAlerts(settings, fields);
}

/** Makes sure that a watch's secrets can be read, and that they have one origin to go to. */
export async function checkAccess(
  { secrets }: World,
  { settings, urls }: Pick<NewWatch, "settings" | "urls">,
): Promise<void> {
  checkOrigins(settings, urls);
  await credentialsFor(settings, urls[0] as string, secrets);
}

export async function fillJars(
  { table }: World,
  watchId: string,
  urls: string[],
  cookiesFor: CookiesFor | undefined,
): Promise<void> {
  for (const [origin, cookies] of cookiesFor?.(urls) ?? [])
    if (cookies.length) await fillJar(table, watchId, origin, cookies);
}

/** How a new watch reads its pages. */
export interface FirstReading extends Pick<Watch, "reader" | "key"> {
  learned: Learned;
  /** A page of the list, if one is at hand. */
  listPage?: RawPage | undefined;
}

/** Stores a watch with its jobs. `learn` may fetch under the watch's id, and nothing is left if it fails. */
export async function createWatch<First extends FirstReading>(
  world: World,
  request: NewWatch,
  learn: (watchId: string) => Promise<First>,
): Promise<{ watch: Watch; records: JobRecord[]; first: First }> {
  const { name, urls, settings } = request;
  if (await isNameTaken(world, name)) throw nameTaken(name);
  await checkChannels(world, settings);
  const id = newWatchId();
  let [first, watch]: [First?, Watch?] = [];
  try {
    await checkAccess(world, request);
    await fillJars(world, id, urls, request.cookies);
    first = await learn(id);
    watch = await newWatch(world, id, request, first);
    await world.table.put({ ...watchAddress(id), version: 1, data: watch }, ABSENT);
    if (!(await world.table.put({ ...nameAddress(name), version: 1, data: id }, ABSENT))) throw nameTaken(name);
  } catch (error) {
    await discard(world, id);
    throw error;
  }
  return { watch, records: await storeJobs(world, watch, urls), first };
}

async function newWatch(
  world: World,
  id: string,
  { name, urls, settings, learnFrom, filed, followWrapper }: NewWatch,
  first: FirstReading,
): Promise<Watch> {
  const { reader, learned } = first;
  const key = layoutOf(learned.wrapper.fields, first.key).key.map((field) => field.name);
  const dropped = filed?.notes?.formerColumns;
  const columns = dropped && { ...AS_LEARNED, dropped };
  const list = { id, reader, key, settings, columns, followWrapper, wrapper: learned.wrapper, url: urls[0] as string };
  const follow = settings.follow ? await learnFollowing(world, list, first.listPage) : undefined;
  checkSettings({ reader, key, settings, follow }, learned.wrapper);
  const finder = finderFor(settings);
  const site = searches(finder) ? { url: urls[0] as string, memory: null, version: 0 } : null;
  return {
    ...{ format: WATCH_FORMAT, id, name, createdAtMs: world.clock.nowMs() },
    ...{ reader, finder, site, key, columns, settings, follow, learnedFrom: learnFrom },
    paused: false,
    targetCount: site ? 0 : urls.length,
    versions: [await newVersion(world, id, learned, "added")],
    wrapperVersion: 1,
    pinned: !!filed?.notes?.pinned,
  };
}

/** Jobs are stored due, so that the scheduler reads whichever of them this process does not live to read. */
async function storeJobs(world: World, watch: Watch, urls: string[]): Promise<JobRecord[]> {
  const records = urls.map((url, index) => {
    const job = newJob(watch.id, url, world.clock.nowMs());
    return jobRecord(watch.site ? job : newTarget(job, String(index).padStart(6, "0")), 1);
  });
  await world.table.putEach(records.map((item) => ({ item, condition: ABSENT })));
  await wakeHostsOf(world, records);
  return records;
}
