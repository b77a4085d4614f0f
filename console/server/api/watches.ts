import { Hono } from "hono";
import { z } from "zod";
import type { Field, Watch } from "../../../shared/app/basics.ts";
import { applyEdit, changesNothing, planEdit } from "../../../shared/app/edit.ts";
import { columnsOf } from "../../../shared/app/history.ts";
import { removeWatch } from "../../../shared/app/manage.ts";
import { type ShownSettings, settingsAfter, typedOf } from "../../../shared/app/settings.ts";
import { bodyOf, queryOf } from "../http/input.ts";
import { SETTINGS_BODY } from "../http/settings.ts";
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

const Edit = z.strictObject({ name: Text, paused: z.boolean(), settings: SETTINGS_BODY }).partial();

export function watchRoutes(cache: RowCache): Hono {
  const { world } = cache;
  return new Hono()
    .get("/watches", async (context) => context.json(await cache.watches(queryOf(context, z.strictObject(SEARCH)))))
    .get("/watches/:name", async (context) => context.json(await detailOf(cache, await watchOf(world, context))))
    .patch("/watches/:name", async (context) => {
      const watch = await edited(cache, await watchOf(world, context), await bodyOf(context, Edit));
      return context.json(await detailOf(cache, watch));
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

async function detailOf(cache: RowCache, watch: Watch): Promise<WatchDetail> {
  const fields = (await columnsOf(cache.world, watch)).map(({ name, type }) => ({ name, type }));

  const { key, wrapperVersion } = watch;
  const roles = rolesOf(watch, fields);
  return {
    ...(await cache.watch(watch)),
    fields,
    key,
    roles,
    wrapperVersion,
    settings: typedOf(watch.settings),
  };
}

async function edited(cache: RowCache, watch: Watch, edit: z.output<typeof Edit>): Promise<Watch> {
  const settings = edit.settings && settingsAfter(watch.settings, edit.settings);
  const plan = await planEdit(cache.world, watch, { ...edit, settings });
  const after = changesNothing(plan) ? watch : await applyEdit(cache.world, plan);
  cache.forget(after);
  return after;
}
