import { isDeepStrictEqual } from "node:util";
import { checkAmounts, checkChannels, ruleFieldsOf } from "../alerts/validate.ts";
import { followedFields, learnFollowing } from "../checking/follow/learn.ts";
import { InputError } from "../errors.ts";
import { finderFor } from "../finders/finders.ts";
import { currentRows } from "../history/rows.ts";
import { type Access, checkOrigins } from "../model/access.ts";
import { checkedAddress } from "../model/address.ts";
import { AS_LEARNED, nameNow } from "../model/columns.ts";
import type { FiledWrapper } from "../model/filed-wrapper.ts";
import type { Following } from "../model/follow.ts";
import { hasReference } from "../model/login.ts";
import type { StoredWrapper } from "../model/reader.ts";
import type { Settings, TypedSettings } from "../model/settings.ts";
import { outdatedBy } from "../model/typed-settings.ts";
import { pausesAfter, type Watch } from "../model/watch.ts";
import { ABSENT } from "../ports/storage.ts";
import type { World } from "../ports/world.ts";
import { fingerprint, layoutOf } from "../rows/key.ts";
import { dropSharedSessions } from "../store/accounts.ts";
import { jarsOf, nameAddress, PARTS } from "../store/addresses.ts";
import { wrapperOf } from "../store/archive.ts";
import type { Jar } from "../store/jar.ts";
import { targetRecordsOf } from "../store/jobs.ts";
import { all, read } from "../store/table.ts";
import { clear, idIfNamed, updateWatch } from "../store/watches.ts";
import { collect } from "../streams.ts";
import { fieldFor } from "../values/roles.ts";
import { credentialsFor } from "../web/credentials.ts";
import { type ColumnEdit, versionsIn, withColumns } from "./edit-columns.ts";
import { type AddressChange, addressChange, editTargets } from "./edit-targets.ts";
import { checkSettings, fillJars, nameTaken, validated } from "./new-watch.ts";
import type { CookiesFor } from "./visitor.ts";

export { restorableColumns } from "./edit-columns.ts";

/** What is left out stays as it is. */
export interface Edit extends ColumnEdit {
  name?: string | undefined;
  key?: string[] | undefined;
  /** All the addresses that the watch is to have. */
  urls?: string[] | undefined;
  settings?: Settings | undefined;
  paused?: boolean | undefined;
  /** The part of `settings` that was given for the old addresses, and that the owner has not given again. */
  inherited?:
    | Partial<Pick<Settings, "headers" | "query" | "basicAuth" | "body" | "steps" | "pageTemplate">>
    | undefined;
  /** What to fill the cookie jars with. False empties them. */
  cookies?: CookiesFor | false | undefined;
  /** Channels that will have been named by the time that the edit is applied. */
  channelsComing?: string[] | undefined;
  /** For rows that are to be followed anew. */
  followWrapper?: FiledWrapper | undefined;
}

/** What an edit would do. Nothing is stored until it is given to `applyEdit`. */
export interface EditPlan {
  before: Watch;
  after: Watch;
  urls: string[];
  addresses: AddressChange;
  cookies: Edit["cookies"];
  columns: ColumnEdit;
  followWrapper?: Edit["followWrapper"];
}

/** A new key may confuse as few rows as an inferred one may. */
const LEAST_DISTINCT = 0.95;

/** A record has no undefined members once it is stored, so values are compared as they would be stored. */
const isSame = (a: object, b: object): boolean =>
  isDeepStrictEqual(JSON.parse(JSON.stringify(a)), JSON.parse(JSON.stringify(b)));

const choicesOf = ({ name, key, columns, paused, settings }: Watch): Partial<Watch> => ({
  name,
  key,
  columns,
  paused,
  settings,
});

const accessOf = ({ headers, query, basicAuth, proxy, body, loginFields, steps }: Settings): Access => ({
  headers,
  query,
  basicAuth,
  proxy,
  body,
  loginFields,
  steps,
});

export const changesNothing = ({ before, after, addresses, cookies }: EditPlan): boolean =>
  cookies === undefined && !addresses.added.length && !addresses.dropped.length && isSame(before, after);

/** The addresses that its owner gave. */
export async function addressesOf({ table }: World, { id, site }: Watch): Promise<string[]> {
  return site ? [site.url] : (await targetRecordsOf(table, id)).map(({ data }) => data.url);
}

export function addressesAfter(old: string[], added: string[] = [], dropped: string[] = []): string[] {
  const [had, going] = [new Set(old), new Set(dropped.map(checkedAddress))];
  const unknown = [...going].find((one) => !had.has(one));
  if (unknown)
    throw new InputError(`${unknown} is not one of this watch's addresses.`, { remedy: { do: "list-addresses" } });
  return [...old.filter((one) => !going.has(one)), ...added];
}

/** The origins whose jars were filled from a browser's cookies. */
export async function originsWithCookies({ table }: World, { id }: Watch): Promise<Set<string>> {
  const jars = await all<Jar>(table, jarsOf(id));
  return new Set(jars.filter(({ data }) => data.filling).map((jar) => jar.id));
}

export async function planEdit(world: World, before: Watch, edit: Edit): Promise<EditPlan> {
  const oldUrls = await addressesOf(world, before);
  if (edit.urls?.length === 0)
    throw new InputError("A watch needs an address.", { remedy: { do: "remove", watch: before.name } });
  const chosen = { ...before, key: edit.key ?? before.key, settings: edit.settings ?? before.settings };
  const reshaped = await withColumns(world, chosen, edit);
  const { settings, columns } = reshaped;
  // Its rows as they stand, and its key, in the new columns.
  const standing = { ...before, columns, key: before.key.map((name) => nameNow(columns ?? AS_LEARNED, name)) };
  const { name, urls } = validated({
    name: edit.name ?? before.name,
    urls: edit.urls ?? oldUrls,
    teaching: {},
    settings,
  });
  const owner = await idIfNamed(world.table, name);
  if (owner && owner !== before.id) throw nameTaken(name);
  const wrapper = await wrapperOf(world, standing);
  const key = [...new Set(layoutOf(wrapper.fields, reshaped.key).key.map((field) => field.name))];
  const after = {
    ...before,
    settings,
    name,
    key,
    columns,
    follow: followingAfter(standing, settings, wrapper),
    paused: edit.paused ?? before.paused,
    targetCount: before.site ? before.targetCount : urls.length,
  };
  if (finderFor(settings) !== before.finder || (before.site && urls[0] !== before.site.url))
    throw new InputError(
      "A watch cannot become or cease to be a whole shop, or move to another. Add one under a new name.",
    );
  checkSettings(after, wrapper);
  const rules = settings.when.filter((rule) => !before.settings.when.includes(rule));
  if (rules.length) {
    const rows = (await collect(currentRows(world, standing))).map(({ row }) => row);
    checkAmounts(rules, ruleFieldsOf(after, wrapper), rows);
  }
  await checkChannels(world, settings, [...before.settings.notify, ...(edit.channelsComing ?? [])]);
  if (!isSame(key, standing.key)) await checkKey(world, before, after);
  const addresses = addressChange(oldUrls, urls);
  if (!isSame(accessOf(before.settings), accessOf(settings)))
    await credentialsFor(settings, urls[0] as string, world.secrets);
  checkInherited(edit.inherited ?? {}, oldUrls, addresses);
  checkOrigins(settings, urls);
  const { rename, drop, restore, cookies, followWrapper } = edit;
  return { before, after, urls, addresses, cookies, followWrapper, columns: { rename, drop, restore } };
}

/** What of `settings` the owner has not just `given`. */
export const inheritedBy = (given: TypedSettings, settings: Settings): Edit["inherited"] => ({
  headers: given.header === undefined ? settings.headers : undefined,
  query: given.query === undefined ? settings.query : undefined,
  basicAuth: given.basicAuth === undefined ? settings.basicAuth : undefined,
  body: given.body === undefined ? settings.body : undefined,
  steps: given.step === undefined ? settings.steps : undefined,
  pageTemplate: given.pageTemplate === undefined ? settings.pageTemplate : undefined,
});

const followsAnew = (before: Settings, after: Settings): boolean =>
  after.follow && !(before.follow && isSame(before.followExamples, after.followExamples));

/** For rows that are to be followed anew, only the fields: the rest is learned when the edit is applied. */
function followingAfter(before: Watch, settings: Settings, wrapper: StoredWrapper): Following | undefined {
  if (!followsAnew(before.settings, settings)) return settings.follow ? before.follow : undefined;
  const fields = followedFields({ ...before, settings, wrapper });
  const prices = fields.filter((field) => field === fieldFor("price", fields)).map(({ name }) => name);
  return { id: "", reader: "examples", key: [], fields, prices, versions: [], outline: [] };
}

/** Rows are paired by their values at each check, so they keep their ids under any key that tells them apart. */
async function checkKey(world: World, before: Watch, after: Watch): Promise<void> {
  if (before.settings.newOnly && after.settings.newOnly)
    throw new InputError(
      "A new-only watch remembers rows by their key, and under another would report a row that comes back as new. Switch new-only off as you change the key.",
    );
  const keysOf = async (watch: Watch): Promise<string[]> => {
    const { key } = layoutOf((await wrapperOf(world, watch)).fields, watch.key);
    return (await collect(currentRows(world, watch))).map(({ url, row }) => `${url} ${fingerprint(row, key)}`);
  };
  const rows = await keysOf(after);
  const count = new Set(rows).size;
  if (count < new Set(await keysOf(before)).size * LEAST_DISTINCT)
    throw new InputError(
      `The key ${after.key.join(", ")} tells only ${count} of the ${rows.length} rows apart, so their histories would be mixed. Add a field to it.`,
    );
}

function checkInherited(
  { headers, query, basicAuth, body, steps, pageTemplate }: NonNullable<Edit["inherited"]>,
  oldUrls: string[],
  { added }: AddressChange,
): void {
  const origins = new Set(oldUrls.map((url) => new URL(url).origin));
  const other = added.map((url) => new URL(url).origin).find((origin) => !origins.has(origin));
  const options = [
    ...(headers?.length ? ["header"] : []),
    ...(query ? ["query"] : []),
    ...(basicAuth ? ["basicAuth"] : []),
    ...(body ? ["body"] : []),
    ...(steps?.some(hasReference) ? ["step"] : []),
  ];
  if (other && options.length)
    throw new InputError(`This watch's credentials were not given for ${other}.`, {
      remedy: { do: "give-again", options },
    });
  if (added.length && pageTemplate && !/^[?&]/.test(pageTemplate))
    throw new InputError(`The page template ${pageTemplate} may lead back to the old list.`, {
      remedy: { do: "give-again", options: ["pageTemplate"] },
    });
}

function isGuestAfter({ before, after, cookies }: EditPlan): boolean | undefined {
  const signsIn = ({ login, steps, basicAuth }: Settings): boolean => !!(login || steps?.length || basicAuth);
  if (cookies || signsIn(after.settings)) return undefined;
  return cookies === false || signsIn(before.settings) || before.isGuest;
}

/** The watch is written before its records move, so that whoever reads a moved record checks it on the new terms. */
export async function applyEdit(world: World, plan: EditPlan): Promise<Watch> {
  const { before, after, urls, addresses, cookies } = plan;
  if (cookies === false) await dropSharedSessions(world.table, before.id);
  if (cookies === false) await clear(world.table, PARTS.cookies(before.id));
  else await fillJars(world, before.id, urls, cookies);
  const wrapper = await wrapperOf(world, after);
  const learned = followsAnew(before.settings, after.settings)
    ? await learnFollowing(world, { ...after, wrapper, url: urls[0] as string, followWrapper: plan.followWrapper })
    : undefined;
  if (learned) checkSettings({ ...after, follow: learned }, wrapper);
  const followOf = (current: Watch): Following | undefined => learned ?? (after.follow && current.follow);
  const watch = await underName(world, plan, () =>
    updateWatch(world.table, before.id, (current) =>
      isSame(choicesOf(current), choicesOf(before)) && (current.site || current.targetCount === before.targetCount)
        ? {
            ...current,
            ...choicesOf(after),
            versions: versionsIn(current, after.columns),
            pauses: pausesAfter(current, after.paused, world.clock.nowMs()),
            follow: followOf(current),
            isGuest: isGuestAfter(plan),
            targetCount: (current.site ? current : after).targetCount,
          }
        : undefined,
    ),
  );
  const outdated = outdatedBy(before.settings, after.settings);
  const hasOtherColumns = !isSame(before.columns?.dropped ?? [], after.columns?.dropped ?? []);
  await editTargets(world, watch, {
    addresses,
    hasNewTerms: cookies !== undefined || hasOtherColumns || outdated.has("rows") || outdated.has("paging"),
    hasNewPaging: outdated.has("paging"),
    hasNewSchedule: outdated.has("schedule"),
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
