import { Hono } from "hono";
import { z } from "zod";
import { requireCatalog } from "../../shared/app/catalog.ts";
import { audienceOf, previewCatalogRules, unheardWatches } from "../../shared/app/rules.ts";
import type { SecretSource } from "../../shared/app/secrets.ts";
import { Channels, Names, Rules } from "../../shared/app/use-cases/inputs.ts";
import { tried } from "./api/rules.ts";
import { bodyOf } from "./http/input.ts";
import type { MatrixCache } from "./products/matrix-cache.ts";

export interface SecretsPlace {
  /** Null if none can be kept. */
  source: SecretSource | null;
}

const Heard = z.strictObject({ when: Rules.default([]), notify: Channels.default([]), tags: Names.default([]) });

/** What the console's forms show as they are filled in. They change nothing. */
export function formRoutes(cache: MatrixCache): Hono {
  const { world } = cache;
  return new Hono()
    .post("/catalog/preview", async (context) => {
      const { when } = await bodyOf(context, z.strictObject({ when: Rules }));
      const catalog = { ...(await requireCatalog(world.table)), when: [...new Set(when)] };
      return context.json(
        await tried(world, when, async (sinceMs) => previewCatalogRules(world, catalog, sinceMs, await cache.known())),
      );
    })
    .post("/audience", async (context) => context.json(await audienceOf(world, await bodyOf(context, Heard))))
    .get("/unheard", async (context) => context.json({ watches: await unheardWatches(world) }))
    .get("/secrets", (context) => context.json<SecretsPlace>({ source: world.secrets?.keeper?.source ?? null }));
}
