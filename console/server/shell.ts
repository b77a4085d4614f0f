import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { Hono } from "hono";

const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>wrapwatch</title>
<link rel="icon" href="/assets/icon.svg">
<link rel="stylesheet" href="/assets/app.css">
<script type="module" src="/assets/app.js"></script>
<body><noscript>The console needs JavaScript.</noscript></body>
</html>`;

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><rect width="24" height="24" rx="6" fill="#4353d9"/>\
<path d="M5 8h5v4h4v4h5" fill="none" stroke="#fff" stroke-width="2.2" stroke-linecap="round" stroke-linejoin="round"/></svg>`;

const TYPES = { "app.js": "text/javascript", "app.css": "text/css" };

/** The page and its code hold no data, so they need no token. */
export function shellRoutes(assets: string): Hono {
  const routes = new Hono();
  for (const [name, type] of Object.entries(TYPES))
    routes.get(`/assets/${name}`, async (context) =>
      context.body(await readFile(join(assets, name), "utf8"), 200, { "content-type": `${type}; charset=utf-8` }),
    );
  routes.get("/assets/icon.svg", (context) => context.body(ICON, 200, { "content-type": "image/svg+xml" }));
  for (const path of ["/", "/add", "/changes", "/compare", "/products", "/products/*", "/alerts", "/watches/*"])
    routes.get(path, (context) => context.html(PAGE));
  return routes;
}
