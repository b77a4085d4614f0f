import { type Context, Hono } from "hono";
import type { World } from "../../../shared/app/basics.ts";
import { InputError } from "../../../shared/app/errors.ts";
import { branchOf, OutsideRows } from "../../../shared/app/picking.ts";
import { bodyOf, queryOf } from "../http/input.ts";
import { isAddDraft } from "./add-picked.ts";
import { addRoutes, openedToAdd } from "./add-routes.ts";
import { BRANCHING, RESTORING, STEPPING, TARGETING, TEACHING } from "./bodies.ts";
import { breakageRoutes } from "./breakage-routes.ts";
import { type Draft, takeStep } from "./draft.ts";
import { draftOf, openedOf, openPagesOf } from "./open-pages.ts";
import { isTeachDraft, keepsColumns, openForTeaching, teachPicked } from "./teach-picked.ts";

export function pickingRoutes(world: World): Hono {
  const routes = new Hono().basePath("/picking");
  const draftIn = ({ req }: Context): Draft => draftOf(world, req.param("id") ?? "");
  routes.route("/", addRoutes(world));
  routes.post("/watches/:name/drafts", async (context) => {
    const { url } = await bodyOf(context, TARGETING);
    const draft = await openForTeaching(world, context.req.param("name"), url);
    return context.json(openedOf(world, openPagesOf(world).drafts.put(draft), draft, [0]));
  });
  routes.get("/drafts/:id", async (context) => {
    const [id, draft, { steps }] = [context.req.param("id"), draftIn(context), queryOf(context, RESTORING)];
    return context.json(
      isAddDraft(draft) ? await openedToAdd(world, id, draft, steps) : openedOf(world, id, draft, steps),
    );
  });
  routes.get("/drafts/:id/branch", (context) => {
    const { path, most } = queryOf(context, BRANCHING);
    return context.json(branchOf(draftIn(context).fetched, path, most));
  });
  routes.post("/drafts/:id/steps", async (context) => {
    const { from, action } = await bodyOf(context, STEPPING);
    const draft = draftIn(context);
    if (isTeachDraft(draft) && !keepsColumns(action))
      throw new InputError("Teaching keeps a watch's columns as they are.");
    try {
      return context.json(takeStep(draft, from, action));
    } catch (error) {
      if (error instanceof OutsideRows) return context.json({ error: error.message }, 409);
      throw error;
    }
  });
  routes.post("/drafts/:id/version", async (context) => {
    const { step } = await bodyOf(context, TEACHING);
    const draft = draftIn(context);
    if (!isTeachDraft(draft)) throw new InputError("This page was not opened from a watch.");
    return context.json({ version: (await teachPicked(world, draft, step)).wrapperVersion }, 201);
  });
  routes.route("/watches/:name", breakageRoutes(world));
  return routes;
}
