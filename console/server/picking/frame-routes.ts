import { setTimeout as sleep } from "node:timers/promises";
import { Hono } from "hono";
import type { World } from "../../../shared/app/basics.ts";
import { openPagesOf } from "./open-pages.ts";

/** It holds even where the frame's address is opened in a tab of its own. */
export const FRAME_POLICY = [
  "sandbox allow-same-origin",
  "default-src 'none'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'self'",
].join("; ");

const FRAME_HEADERS = { "content-security-policy": FRAME_POLICY, "x-dns-prefetch-control": "off" };
const ASSET_HEADERS = {
  "content-security-policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:",
  "content-disposition": "attachment",
  "cache-control": "private, max-age=3600",
};

/** A browser opens six connections to the console, and a slow site must not keep them from the API. */
const ASSET_PATIENCE_MS = 4000;

export function frameRoutes(world: World): Hono {
  const { frames } = openPagesOf(world);
  const routes = new Hono();
  routes.get("/:id/page", (context) => {
    const shown = frames.get(context.req.param("id"));
    return shown
      ? context.html(shown.markup, 200, FRAME_HEADERS)
      : context.text("This page is no longer held. Open it again.", 410, FRAME_HEADERS);
  });
  routes.get("/:id/:number{[0-9]{1,6}}", async (context) => {
    const { id, number } = context.req.param();
    const late = sleep(ASSET_PATIENCE_MS, undefined, { ref: false });
    const asset = await Promise.race([frames.get(id)?.asset(Number(number)), late]);
    return asset
      ? context.body(asset.bytes, 200, { ...ASSET_HEADERS, "content-type": asset.type })
      : context.notFound();
  });
  return routes;
}
