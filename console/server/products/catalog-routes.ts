import { Hono } from "hono";
import { z } from "zod";
import type { World } from "../../../shared/app/basics.ts";
import {
  type Catalog,
  type CatalogChoices,
  ECB_RATES,
  editCatalog,
  readCatalog,
  readProducts,
  removeCatalog,
  reportScheduleOf,
  requireCatalog,
  useOwnShop,
  watchNamesOf,
} from "../../../shared/app/catalog.ts";
import { settingsFrom } from "../../../shared/app/settings.ts";
import { Text } from "../api/parameters.ts";
import { Channels, Rules } from "../api/rules.ts";
import { bodyOf } from "../http/input.ts";
import type { MatrixCache } from "./matrix-cache.ts";

export interface ShownCatalog extends Pick<Catalog, "when" | "notify" | "paused"> {
  /** The watch whose rows are the products, or else the number of the sheet's. */
  source: { watch: string | null } | { products: number };
  currency: string | null;
  tax: "with" | "without" | null;
  /** `own` stands for an address or a file that the command line was given. */
  rates: "ecb" | "own" | null;
  report: Catalog["schedule"] | null;
}

const Edit = z
  .strictObject({
    currency: Text.nullable(),
    tax: z.enum(["with", "without"]).nullable(),
    rates: z.literal("ecb").nullable(),
    when: Rules,
    notify: Channels,
    paused: z.boolean(),
    report: z.strictObject({ at: Text, timezone: Text, notify: Channels }).partial().nullable(),
  })
  .partial();

export type CatalogEdit = z.output<typeof Edit>;

export function catalogRoutes(cache: MatrixCache): Hono {
  const { world } = cache;
  return new Hono()
    .get("/catalog", async (context) => {
      const catalog = await readCatalog(world.table);
      return context.json({ catalog: catalog ? await shown(world, catalog) : null });
    })
    .patch("/catalog", async (context) => {
      const choices = choicesOf(await bodyOf(context, Edit), await requireCatalog(world.table));
      return context.json({ catalog: await shown(world, await editCatalog(world, choices)) });
    })
    .post("/catalog/shop", async (context) => {
      const { watch } = await bodyOf(context, z.strictObject({ watch: Text }));
      return context.json({ catalog: await shown(world, await useOwnShop(world, watch, {})) });
    })
    .delete("/catalog", async (context) => {
      await removeCatalog(world);
      cache.forget();
      return context.json({ catalog: null });
    });
}

/** Only what is given is a member, since one that is undefined is taken away. */
const choicesOf = ({ currency, tax, rates, report, ...rest }: CatalogEdit, old: Catalog): CatalogChoices => ({
  ...rest,
  ...(currency !== undefined && { currency: currency ? settingsFrom({ currency }).currency : undefined }),
  ...(tax !== undefined && { tax: tax ?? undefined }),
  ...(rates !== undefined && { rates: rates ? ECB_RATES : undefined }),
  ...(report !== undefined && { schedule: report ? reportScheduleOf(report, old.schedule) : undefined }),
});

async function shown(world: World, catalog: Catalog): Promise<ShownCatalog> {
  const { ownWatchId, currency = null, tax = null, rates, when, notify, paused, schedule = null } = catalog;
  const source = ownWatchId
    ? { watch: (await watchNamesOf(world, catalog)).own ?? null }
    : { products: (await readProducts(world.table)).length };
  const ratesFrom = rates === ECB_RATES ? "ecb" : "own";
  return { source, currency, tax, rates: rates ? ratesFrom : null, when, notify, paused, report: schedule };
}
