import { Hono } from "hono";
import { z } from "zod";
import { textOf, type Watch, type World } from "../../../shared/app/basics.ts";
import { checkAddressNow } from "../../../shared/app/check.ts";
import { InputError } from "../../../shared/app/errors.ts";
import { explainValue } from "../../../shared/app/explain-value.ts";
import { columnsOf, provenanceOfRow, titleOfChange } from "../../../shared/app/history.ts";
import { acceptTerms, settleValue } from "../../../shared/app/settle.ts";
import { bodyOf, queryOf } from "../http/input.ts";
import { rolesOf } from "../views/roles.ts";
import type { RowCache } from "../views/row-cache.ts";
import { type Why, whyOf } from "../views/why.ts";
import { missing, refOf, Text, watchOf } from "./parameters.ts";

const Asked = z.strictObject({ field: Text.optional(), at: z.iso.datetime().optional() });
const Settling = z.strictObject({ field: Text, text: z.string().max(20_000), isConfirmed: z.boolean().optional() });

export function whyRoutes(cache: RowCache): Hono {
  const { world } = cache;
  return new Hono()
    .get("/watches/:name/rows/:ref/why", async (context) =>
      context.json(await why(world, await watchOf(world, context), refOf(context), queryOf(context, Asked))),
    )
    .post("/watches/:name/rows/:ref/settle", async (context) => {
      const [watch, body] = [await watchOf(world, context), await bodyOf(context, Settling)];
      const settling = settleValue(world, watch, { ref: refOf(context), ...body });
      return context.json({ alters: await settling.finally(() => cache.forget(watch)) });
    })
    .post("/watches/:name/rows/:ref/check", async (context) => {
      const watch = await watchOf(world, context);
      const observation = (await provenanceOfRow(world, watch, refOf(context)))?.observation;
      if (!observation) throw missing("There is no history of that row.");
      const { status } = await checkAddressNow(world, watch.name, observation.url).finally(() => cache.forget(watch));
      return context.json({ status });
    })
    .post("/watches/:name/rows/:ref/accept-terms", async (context) => {
      const watch = await watchOf(world, context);
      return context.json(await acceptTerms(world, watch, refOf(context)).finally(() => cache.forget(watch)));
    });
}

async function why(world: World, watch: Watch, ref: string, asked: z.output<typeof Asked>): Promise<Why> {
  const fields = await columnsOf(world, watch);
  const roles = rolesOf(watch, fields);
  const field = asked.field ?? roles.figure ?? fields[0]?.name ?? "";
  if (!fields.some(({ name }) => name === field)) throw new InputError(`"${watch.name}" has no column "${field}".`);
  const explained = await explainValue(world, watch, { ref, field, atMs: asked.at ? Date.parse(asked.at) : undefined });
  if (!explained) throw missing("That row was not listed then.");
  const title =
    textOf(explained.row[roles.title ?? ""]) || titleOfChange({ before: null, after: explained.row }, fields);
  return whyOf(world, watch, field, title, explained);
}
