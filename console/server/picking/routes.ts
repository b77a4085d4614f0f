import { Hono } from "hono";
import type { PickKind, World } from "../../../shared/app/basics.ts";
import { listChannels } from "../../../shared/app/channels.ts";
import { InputError } from "../../../shared/app/errors.ts";
import { kindsFor, OutsideRows } from "../../../shared/app/picking.ts";
import { settingsFrom } from "../../../shared/app/settings.ts";
import { bodyOf } from "../http/input.ts";
import { addPicked, namesFor, openPage } from "./add-picked.ts";
import { OPENING, SAVING, STEPPING, TARGETING, TEACHING } from "./bodies.ts";
import { breakageRoutes } from "./breakage-routes.ts";
import { type Draft, type StepView, samplesOf, stepOf, takeStep, viewOfStep } from "./draft.ts";
import { draftOf, frameOf, openPagesOf } from "./open-pages.ts";
import { isTeachDraft, keepsColumns, openForTeaching, teachPicked } from "./teach-picked.ts";

export interface Opened {
  id: string;
  url: string;
  frame: string;
  view: StepView;
  samples: Record<string, string>;
}

export interface OpenedToAdd extends Opened {
  isRendered: boolean;
  ignoresRobots: boolean;
  kinds: PickKind[];
  names: { page: string; shop: string };
  channels: { name: string; isDefault: boolean }[];
}

export function pickingRoutes(world: World): Hono {
  const routes = new Hono().basePath("/picking");
  const opened = (draft: Draft): Opened => ({
    id: openPagesOf(world).drafts.put(draft),
    url: draft.url,
    frame: frameOf(world, draft.shown),
    view: viewOfStep(draft, 0),
    samples: samplesOf(draft),
  });
  routes.post("/drafts", async (context) => {
    const { url, render = false, ignoreRobots = false } = await bodyOf(context, OPENING);
    const draft = await openPage(world, url, settingsFrom({ render, ignoreRobots }));
    const channels = (await listChannels(world)).flatMap(({ name, isDefault = false }) =>
      name ? { name, isDefault } : [],
    );
    const names = await namesFor(world, draft);
    const kinds = kindsFor(draft.fetched, stepOf(draft, 0));
    return context.json({
      ...opened(draft),
      isRendered: render,
      ignoresRobots: ignoreRobots,
      kinds,
      names,
      channels,
    } satisfies OpenedToAdd);
  });
  routes.post("/watches/:name/drafts", async (context) => {
    const { url } = await bodyOf(context, TARGETING);
    return context.json(opened(await openForTeaching(world, context.req.param("name"), url)));
  });
  routes.post("/drafts/:id/steps", async (context) => {
    const { from, action } = await bodyOf(context, STEPPING);
    const draft = draftOf(world, context.req.param("id"));
    if (isTeachDraft(draft) && !keepsColumns(action))
      throw new InputError("Teaching keeps a watch's columns as they are.");
    try {
      return context.json(takeStep(draft, from, action));
    } catch (error) {
      if (error instanceof OutsideRows) return context.json({ error: error.message }, 409);
      throw error;
    }
  });
  routes.post("/drafts/:id/watch", async (context) => {
    const { step, name, settings } = await bodyOf(context, SAVING);
    const draft = draftOf(world, context.req.param("id"));
    if (isTeachDraft(draft)) throw new InputError("This page was opened to teach a watch. Open it again to add one.");
    const asFetched = { render: draft.isRendered, ...(draft.ignoresRobots && { ignoreRobots: true }) };
    const watch = await addPicked(world, draft, step, name, settingsFrom({ ...settings, ...asFetched }));
    return context.json({ name: watch.name }, 201);
  });
  routes.post("/drafts/:id/version", async (context) => {
    const { step } = await bodyOf(context, TEACHING);
    const draft = draftOf(world, context.req.param("id"));
    if (!isTeachDraft(draft)) throw new InputError("This page was not opened from a watch.");
    return context.json({ version: (await teachPicked(world, draft, step)).wrapperVersion }, 201);
  });
  routes.route("/watches/:name", breakageRoutes(world));
  return routes;
}
