import { isDeepStrictEqual } from "node:util";
import { checkChannels } from "../alerts/validate.ts";
import { InputError } from "../errors.ts";
import { currentRows } from "../history/rows.ts";
import { checkOrigins } from "../model/access.ts";
import type { Settings, Watch } from "../model/records.ts";
import { checkSettings } from "../model/settings.ts";
import { ABSENT } from "../ports/storage.ts";
import type { World } from "../ports/world.ts";
import type { Wrapper } from "../readers/examples/wrapper/wrapper.ts";
import { fingerprint, layoutOf } from "../rows/key.ts";
import { wrapperOf } from "../store/archive.ts";
import { jarsOf } from "../store/jar.ts";
import { all, nameAddress, read, targetRecordsOf, updateWatch } from "../store/table.ts";
import { collect } from "../streams.ts";
import { credentialsFor } from "../web/credentials.ts";
import { type AddressChange, addressChange, editTargets } from "./edit-targets.ts";
import { type NewWatch, validated } from "./new-watch.ts";

/** What is left out stays as it is. */
export interface Edit {
  name?: string | undefined;
  key?: string[] | undefined;
  /** All the addresses that the watch is to have. */
  urls?: string[] | undefined;
  settings?: Settings | undefined;
  paused?: boolean | undefined;
  /** The part of `settings` that was given for the old addresses, and that the owner has not given again. */
  inherited?: Pick<Settings, "access" | "pageTemplate"> | undefined;
  prepare?: NewWatch["prepare"];
}

/** What an edit would do. Nothing is stored until it is given to `applyEdit`. */
export interface EditPlan {
  before: Watch;
  after: Watch;
  urls: string[];
  addresses: AddressChange;
  prepare?: NewWatch["prepare"];
}

/** A new key may confuse as few rows as an inferred one may. */
const LEAST_DISTINCT = 0.95;

/** A record has no undefined members once it is stored, so values are compared as they would be stored. */
const isSame = (a: object, b: object): boolean =>
  isDeepStrictEqual(JSON.parse(JSON.stringify(a)), JSON.parse(JSON.stringify(b)));

/** The settings that bear on what a check reads. */
const termsOf = ({ access, render, ignoreRobots, maxPages, pageTemplate, sitemap }: Settings): Partial<Settings> => ({
  sitemap,
  access,
  render,
  ignoreRobots,
  maxPages,
  pageTemplate,
});

function choicesOf(watch: Watch): Partial<Watch> {
  const { name, key, paused, schedule, delayMs, newOnly, ignore, notify, when, tags, keepMs } = watch;
  const telling = { newOnly, ignore, notify, when };
  return { ...termsOf(watch), ...telling, name, key, paused, schedule, delayMs, tags, keepMs };
}

export const changesNothing = ({ before, after, addresses, prepare }: EditPlan): boolean =>
  !prepare && !addresses.added.length && !addresses.dropped.length && isSame(before, after);

export async function emptyJars({ table }: World, watchId: string): Promise<void> {
  const jars = await all(table, jarsOf(watchId));
  if (jars.length) await table.delete(jars.map(({ partition, id }) => ({ partition, id })));
}

/** The addresses that its owner gave. */
export async function addressesOf({ table }: World, { id, shop }: Watch): Promise<string[]> {
  return shop ? [shop.url] : (await targetRecordsOf(table, id)).map(({ data }) => data.url);
}

export async function planEdit(world: World, before: Watch, edit: Edit): Promise<EditPlan> {
  const oldUrls = await addressesOf(world, before);
  if (edit.urls?.length === 0)
    throw new InputError(`A watch needs an address. To be rid of it, run "wrapwatch remove ${before.name}".`);
  const settings = edit.settings ?? before;
  const { name, urls } = validated({
    name: edit.name ?? before.name,
    urls: edit.urls ?? oldUrls,
    teaching: {},
    settings,
  });
  const owner = (await read<string>(world.table, nameAddress(name)))?.data;
  if (owner && owner !== before.id) throw nameTaken(name);
  const wrapper = await wrapperOf(world, before);
  const key = [...new Set(layoutOf(wrapper.fields, edit.key ?? before.key).key.map((field) => field.name))];
  const after = {
    ...before,
    ...settings,
    name,
    key,
    paused: edit.paused ?? before.paused,
    targetCount: before.shop ? before.targetCount : urls.length,
  };
  if (!before.sitemap !== !after.sitemap || (before.shop && urls[0] !== before.shop.url))
    throw new InputError(
      "A watch cannot become or cease to be a whole shop, or move to another. Add one under a new name.",
    );
  checkSettings(after, wrapper, key);
  await checkChannels(world, after, before);
  if (!isSame(key, before.key)) await checkKey(world, before, after, wrapper);
  const addresses = addressChange(oldUrls, urls);
  if (!isSame(before.access ?? {}, after.access ?? {}))
    await credentialsFor(after.access, urls[0] as string, world.secrets);
  checkInherited(edit.inherited ?? {}, oldUrls, addresses);
  checkOrigins(after.access, urls);

  return { before, after, urls, addresses, prepare: edit.prepare };
}

const nameTaken = (name: string): InputError =>
  new InputError(`There is already a watch named "${name}". Choose another name.`);

/** Rows are paired by their values at each check, so they keep their ids under any key that tells them apart. */
async function checkKey(world: World, before: Watch, after: Watch, { fields }: Wrapper): Promise<void> {
  if (before.newOnly && after.newOnly)
    throw new InputError(
      "A new-only watch remembers rows by their key, and under another would report a row that comes back as new. Switch new-only off as you change the key.",
    );
  const rows = await collect(currentRows(world, before));
  const distinct = (names: string[]): number => {
    const { key } = layoutOf(fields, names);
    return new Set(rows.map(({ url, row }) => `${url} ${fingerprint(row, key)}`)).size;
  };
  const count = distinct(after.key);
  if (count < distinct(before.key) * LEAST_DISTINCT)
    throw new InputError(
      `The key ${after.key.join(", ")} tells only ${count} of the ${rows.length} rows apart, so their histories would be mixed. Add a field to it.`,
    );
}

function checkInherited(
  { access, pageTemplate }: NonNullable<Edit["inherited"]>,
  oldUrls: string[],
  { added }: AddressChange,
): void {
  const origins = new Set(oldUrls.map((url) => new URL(url).origin));
  const stranger = added.map((url) => new URL(url).origin).find((origin) => !origins.has(origin));
  const flags = [access?.headers?.length && "header", access?.basicAuth && "basic-auth"].filter(Boolean);
  if (stranger && flags.length)
    throw new InputError(
      `This watch's credentials were not given for ${stranger}. Give ${flags.map((flag) => `--${flag}`).join(" and ")} again to send them there, or clear them with ${flags.map((flag) => `--no-${flag}`).join(" and ")}.`,
    );
  if (added.length && pageTemplate && !/^[?&]/.test(pageTemplate))
    throw new InputError(
      `The page template ${pageTemplate} may lead back to the old list. Give --page-template again, or clear it with --no-page-template.`,
    );
}

/** The watch is written before its heads move, so that whoever reads a moved head checks it on the new terms. */
export async function applyEdit(world: World, plan: EditPlan): Promise<Watch> {
  const { before, after, urls, addresses, prepare } = plan;
  await prepare?.(world, before.id, urls);
  const watch = await underName(world, plan, () =>
    updateWatch(world.table, before.id, (current) =>
      isSame(choicesOf(current), choicesOf(before)) && (current.shop || current.targetCount === before.targetCount)
        ? { ...current, ...choicesOf(after), targetCount: (current.shop ? current : after).targetCount }
        : undefined,
    ),
  );
  await editTargets(world, watch, {
    addresses,
    hasNewTerms: !!prepare || !isSame(termsOf(before), termsOf(after)),
    hasNewPaging: before.pageTemplate !== after.pageTemplate,
    hasNewSchedule: !isSame(before.schedule, after.schedule),
  });
  return watch;
}

/** A new name is claimed before the write and the old one freed after it, so the watch is never without one. */
async function underName(
  { table }: World,
  { before, after }: EditPlan,
  write: () => Promise<Watch | undefined>,
): Promise<Watch> {
  const [old, wanted] = [nameAddress(before.name), nameAddress(after.name)];
  if (old.id !== wanted.id) {
    await table.put({ ...wanted, version: 1, data: before.id }, ABSENT);
    if ((await read<string>(table, wanted))?.data !== before.id) throw nameTaken(after.name);
  }
  const watch = await write();
  if (old.id !== wanted.id) await table.delete([watch ? old : wanted]);
  if (!watch) throw new InputError(`The watch "${before.name}" was changed or removed meanwhile. Try again.`);
  return watch;
}
