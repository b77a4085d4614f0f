import { Hono } from "hono";
import { z } from "zod";
import type { World } from "../../../shared/app/basics.ts";
import {
  type Catalog,
  type CatalogChoices,
  editCatalog,
  putCatalogBack,
  type RemovedCatalog,
  readCatalog,
  readProducts,
  removeCatalog,
  reportScheduleOf,
  requireCatalog,
  useOwnShop,
  watchNamesOf,
} from "../../../shared/app/catalog.ts";
import { InputError } from "../../../shared/app/errors.ts";
import { settingsFrom } from "../../../shared/app/settings.ts";
import { Text } from "../api/parameters.ts";
import { Channels, Rules } from "../api/rules.ts";
import { bodyOf } from "../http/input.ts";
import type { MatrixCache } from "./matrix-cache.ts";
import { ratesIn, ratesText } from "./typed-rates.ts";

export interface ShownCatalog extends Pick<Catalog, "when" | "notify" | "paused"> {
  /** The watch whose rows are the products, or else the number of the sheet's. */
  source: { watch: string | null } | { products: number };
  currency: string | null;
  tax: "with" | "without" | null;
  /** `ecb`, an address, or a line for each currency. */
  rates: string | null;
  report: Catalog["schedule"] | null;
}

const Edit = z
  .strictObject({
    currency: Text.nullable(),
    tax: z.enum(["with", "without"]).nullable(),
    rates: z.string().max(8000).nullable(),
    when: Rules,
    notify: Channels,
    paused: z.boolean(),
    report: z.strictObject({ at: Text, cron: Text, timezone: Text, notify: Channels }).partial().nullable(),
  })
  .partial();

export type CatalogEdit = z.output<typeof Edit>;

export function catalogRoutes(cache: MatrixCache): Hono {
  const { world } = cache;
  let removed: RemovedCatalog | undefined;
  return new Hono()
    .get("/catalog", async (context) => {
      const catalog = await readCatalog(world.table);
      return context.json({ catalog: catalog ? await shown(world, catalog) : null });
    })
    .patch("/catalog", async (context) => {
      const choices = await choicesOf(await bodyOf(context, Edit), await requireCatalog(world.table));
      return context.json({ catalog: await shown(world, await editCatalog(world, choices)) });
    })
    .post("/catalog/shop", async (context) => {
      const { watch } = await bodyOf(context, z.strictObject({ watch: Text }));
      return context.json({ catalog: await shown(world, await useOwnShop(world, watch, {})) });
    })
    .delete("/catalog", async (context) => {
      removed = await removeCatalog(world);
      cache.forget();
      return context.json({ catalog: null });
    })
    .post("/catalog/restore", async (context) => {
      if (!removed) throw new InputError("The removed products are no longer held. Import their sheet again.");
      const catalog = await putCatalogBack(world, removed);
      removed = undefined;
      cache.forget();
      return context.json({ catalog: await shown(world, catalog) });
    });
}

/** Only what is given is a member, since one that is undefined is taken away. */
const choicesOf = async (
  { currency, tax, rates, report, ...rest }: CatalogEdit,
  old: Catalog,
): Promise<CatalogChoices> => ({
  ...rest,
  ...(currency !== undefined && { currency: currency ? settingsFrom({ currency }).currency : undefined }),
  ...(tax !== undefined && { tax: tax ?? undefined }),
  ...(rates !== undefined && { rates: rates === null ? undefined : await ratesIn(rates) }),
  ...(report !== undefined && { schedule: report ? reportScheduleOf(report, old.schedule) : undefined }),
});

async function shown(world: World, catalog: Catalog): Promise<ShownCatalog> {
  const { ownWatchId, currency = null, tax = null, rates, when, notify, paused, schedule = null } = catalog;
  const source = ownWatchId
    ? { watch: (await watchNamesOf(world, catalog)).own ?? null }
    : { products: (await readProducts(world.table)).length };
  return { source, currency, tax, rates: rates ? ratesText(rates) : null, when, notify, paused, report: schedule };
}
