import { Hono } from "hono";
import { z } from "zod";
import { applyEdit, changesNothing, planEdit } from "../../../shared/app/edit.ts";
import { removeWatch } from "../../../shared/app/manage.ts";
import type { Watch } from "../../../shared/model/records.ts";
import { wrapperOf } from "../../../shared/store/archive.ts";
import type { Field } from "../../../shared/values/value.ts";
import { bodyOf, queryOf } from "../input.ts";
import { type Roles, rolesOf } from "../views/roles.ts";
import type { ListedWatch, RowCache } from "../views/row-cache.ts";
import type { TypedSettings, Wording } from "../wording.ts";
import { SEARCH, Text, watchOf } from "./parameters.ts";

export interface WatchDetail extends ListedWatch {
  fields: Field[];
  key: string[];
  roles: Roles;
  wrapperVersion: number;
  settings: TypedSettings;
}

const Texts = z.array(z.string().max(2000)).max(100);
const Off = z.literal(false);

/** Credentials and proxies are neither shown nor set here. */
const Settings = z
  .strictObject({
    every: Text,
    cron: Text,
    timezone: Text,
    delay: Text,
    maxPages: z.int().min(1).or(Off),
    newOnly: z.boolean(),
    ignore: Texts,
    match: Texts.or(Off),
    render: z.boolean(),
    notify: Texts,
    when: Texts,
    tag: Texts,
    keep: Text.or(Off),
  })
  .partial();

const Edit = z
  .strictObject({ name: Text, paused: z.boolean(), settings: Settings })
  .partial()
  .refine(({ settings }) => !(settings?.every && settings.cron), "Give every or cron, not both");

export function watchRoutes(cache: RowCache, wording: Wording): Hono {
  const { world } = cache;
  return new Hono()
    .get("/watches", async (context) => context.json(await cache.watches(queryOf(context, z.strictObject(SEARCH)))))
    .get("/watches/:name", async (context) =>
      context.json(await detailOf(cache, wording, await watchOf(world, context))),
    )
    .patch("/watches/:name", async (context) => {
      const watch = await edited(cache, wording, await watchOf(world, context), await bodyOf(context, Edit));
      return context.json(await detailOf(cache, wording, watch));
    })
    .delete("/watches/:name", async (context) => {
      const { name } = await watchOf(world, context);
      await removeWatch(world, name);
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

async function detailOf(cache: RowCache, wording: Wording, watch: Watch): Promise<WatchDetail> {
  const fields = (await wrapperOf(cache.world, watch)).fields.map(({ name, type }) => ({ name, type }));
  const { every, ...typed } = wording.typedOf(watch);
  const shown = Object.entries(typed.cron ? typed : { every, ...typed }).filter(([name]) => name in Settings.shape);
  const { key, wrapperVersion } = watch;
  const roles = rolesOf(watch, fields);
  return { ...(await cache.watch(watch)), fields, key, roles, wrapperVersion, settings: Object.fromEntries(shown) };
}

async function edited(cache: RowCache, wording: Wording, watch: Watch, edit: z.output<typeof Edit>): Promise<Watch> {
  const settings = edit.settings && wording.settingsAfter(watch, edit.settings);
  const plan = await planEdit(cache.world, watch, { ...edit, settings });
  const after = changesNothing(plan) ? watch : await applyEdit(cache.world, plan);
  cache.forget(after);
  return after;
}
