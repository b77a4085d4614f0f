import { Hono } from "hono";
import { z } from "zod";
import type { Field, Watch, World } from "../../../shared/app/basics.ts";
import {
  addressesAfter,
  addressesOf,
  applyEdit,
  changesNothing,
  inheritedBy,
  originsWithCookies,
  planEdit,
  restorableColumns,
} from "../../../shared/app/edit.ts";
import { columnsOf, shapeOf, traitsOf, wrapperOf } from "../../../shared/app/history.ts";
import { removeWatch } from "../../../shared/app/manage.ts";
import { cookiesIn, forgetUnusedSecrets } from "../../../shared/app/secrets.ts";
import { type ShownSettings, settingsAfter, typedOf } from "../../../shared/app/settings.ts";
import { allowSignIn } from "../../../shared/app/sign-in.ts";
import { bodyOf, queryOf } from "../http/input.ts";
import { COOKIES_BODY, SETTINGS_BODY } from "../http/settings.ts";
import { type Roles, rolesOf } from "../views/roles.ts";
import type { ListedWatch, RowCache } from "../views/row-cache.ts";
import { SEARCH, Text, watchOf } from "./parameters.ts";

export interface WatchDetail extends ListedWatch {
  fields: Field[];
  key: string[];
  roles: Roles;
  wrapperVersion: number;
  settings: ShownSettings;
}

/** What only its settings need. It reads every page's record, so it is asked for apart. */
export interface WatchSetup {
  urls: string[];
  /** The fields that come from each row's own page. */
  followed: string[];
  /** The fields that were taken to tick by themselves, and are not reported. */
  quiet: string[];
  /** Its columns can be renamed and dropped, and its key chosen. */
  hasOwnColumns: boolean;
  isList: boolean;
  /** Dropped columns that can be read again. */
  restorable: string[];
  /** It holds cookies that a browser gave. */
  hasCookies: boolean;
}

const addresses = z.array(z.string().max(8000));
const names = z.array(Text).max(100);
const Edit = z
  .strictObject({
    ...{ name: Text, paused: z.boolean(), settings: SETTINGS_BODY },
    ...{ addUrls: addresses, dropUrls: addresses },
    key: names.min(1, "Choose a column that tells rows apart"),
    ...{ rename: z.record(Text, Text), drop: names, restore: names },
    cookies: z.union([COOKIES_BODY, z.literal(false)]),
    /** Its headers, logins and the like are meant for the new addresses too. */
    keepsAccess: z.boolean(),
  })
  .partial();

export type WatchEdit = z.output<typeof Edit>;

export function watchRoutes(cache: RowCache): Hono {
  const { world } = cache;
  return new Hono()
    .get("/watches", async (context) => context.json(await cache.watches(queryOf(context, z.strictObject(SEARCH)))))
    .get("/watches/:name", async (context) => context.json(await detailOf(cache, await watchOf(world, context))))
    .get("/watches/:name/setup", async (context) => context.json(await setupOf(world, await watchOf(world, context))))
    .post("/watches/:name/sign-in", async (context) => {
      const watch = await watchOf(world, context);
      await allowSignIn(world, watch.name);
      cache.runs.start(watch);
      return context.json({ run: cache.runs.of(watch) }, 202);
    })
    .patch("/watches/:name", async (context) => {
      const watch = await edited(cache, await watchOf(world, context), await bodyOf(context, Edit));
      return context.json(await detailOf(cache, watch));
    })
    .delete("/watches/:name", async (context) => {
      const { name } = await watchOf(world, context);
      await removeWatch(world, name);
      await forgetUnusedSecrets(world);
      return context.json({ removed: name });
    })
    .post("/watches/:name/check", async (context) => {
      const watch = await watchOf(world, context);
      cache.runs.start(watch);
      return context.json({ run: cache.runs.of(watch) }, 202);
    })
    .get("/watches/:name/check", async (context) =>
      context.json({ run: cache.runs.of(await watchOf(world, context)) }),
    );
}

async function detailOf(cache: RowCache, watch: Watch): Promise<WatchDetail> {
  const columns = await columnsOf(cache.world, watch);
  const fields = columns.map(({ name, type }) => ({ name, type }));
  const { key, wrapperVersion } = watch;
  const roles = rolesOf(watch, columns);
  return {
    ...(await cache.watch(watch)),
    fields,
    key,
    roles,
    wrapperVersion,
    settings: typedOf(watch.settings),
  };
}

async function setupOf(world: World, watch: Watch): Promise<WatchSetup> {
  const { isList, kind } = shapeOf(watch, await wrapperOf(world, watch));
  return {
    urls: await addressesOf(world, watch),
    followed: watch.follow?.fields.map(({ name }) => name) ?? [],
    quiet: (await columnsOf(world, watch)).filter(({ quiet }) => quiet).map(({ name }) => name),
    hasOwnColumns: !!traitsOf(watch).memoryByField,
    isList: isList && kind !== "text",
    restorable: await restorableColumns(world, watch),
    hasCookies: (await originsWithCookies(world, watch)).size > 0,
  };
}

async function edited(cache: RowCache, watch: Watch, edit: WatchEdit): Promise<Watch> {
  const settings = settingsAfter(watch.settings, edit.settings ?? {});
  const plan = await planEdit(cache.world, watch, {
    ...edit,
    urls: addressesAfter(await addressesOf(cache.world, watch), edit.addUrls, edit.dropUrls),
    settings: edit.settings && settings,
    inherited: edit.keepsAccess ? undefined : inheritedBy(edit.settings ?? {}, settings),
    cookies: typeof edit.cookies === "string" ? cookiesIn(edit.cookies) : edit.cookies,
  });
  // Before the edit, so that a secret which it lets go of is still there if it is undone.
  await forgetUnusedSecrets(cache.world, settings);
  const after = changesNothing(plan) ? watch : await applyEdit(cache.world, plan);
  cache.forget(after);
  return after;
}
