import { Hono } from "hono";
import { z } from "zod";
import { DAY_MS, type DatedLine, isoOf, type World } from "../../../shared/app/basics.ts";
import { requireCatalog } from "../../../shared/app/catalog.ts";
import type { Known } from "../../../shared/app/links.ts";
import {
  audienceOf,
  previewCatalogRules,
  previewRules,
  type RulePreview,
  unheardWatches,
} from "../../../shared/app/rules.ts";
import { bodyOf } from "../http/input.ts";
import { Text, watchOf } from "./parameters.ts";

export interface ShownPreview {
  /** Later than 30 days ago only if `isCut`: there were too many changes to go through. */
  since: string;
  isCut: boolean;
  total: number;
  /** For each rule, how many of the lines met it. */
  counts: number[];
  /** The newest. */
  lines: DatedLine[];
}

const [PREVIEWED_MS, MOST_LINES] = [30 * DAY_MS, 50];

export const Rules = z.array(z.string().max(2000)).max(100);
export const Channels = z.array(z.string().max(2000)).max(100);

const Tried = z.strictObject({ when: Rules });
const Heard = z.strictObject({
  when: Rules.default([]),
  notify: Channels.default([]),
  tags: z.array(Text).max(100).default([]),
});

/** They change nothing. The rules come in a body since they may be long. */
export function ruleRoutes(world: World, known: () => Promise<Known>): Hono {
  const tried = async (when: string[], preview: (sinceMs: number) => Promise<RulePreview>): Promise<ShownPreview> => {
    const askedMs = world.clock.nowMs() - PREVIEWED_MS;
    const { sinceMs, total, lines } = await preview(askedMs);
    const counts = when.map((rule) => lines.filter(({ rules }) => rules.includes(rule)).length);
    return { since: isoOf(sinceMs), isCut: sinceMs > askedMs, total, counts, lines: lines.slice(0, MOST_LINES) };
  };
  return new Hono()
    .post("/watches/:name/preview", async (context) => {
      const [watch, { when }] = [await watchOf(world, context), await bodyOf(context, Tried)];
      return context.json(await tried(when, (sinceMs) => previewRules(world, watch, [...new Set(when)], sinceMs)));
    })
    .post("/catalog/preview", async (context) => {
      const { when } = await bodyOf(context, Tried);
      const catalog = { ...(await requireCatalog(world.table)), when: [...new Set(when)] };
      return context.json(
        await tried(when, async (sinceMs) => previewCatalogRules(world, catalog, sinceMs, await known())),
      );
    })
    .post("/audience", async (context) => context.json(await audienceOf(world, await bodyOf(context, Heard))))
    .get("/unheard", async (context) => context.json({ watches: await unheardWatches(world) }));
}
