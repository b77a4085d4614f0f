import { Hono } from "hono";
import { ruleRoutes } from "../api/rules.ts";
import type { RowCache } from "../views/row-cache.ts";
import { catalogRoutes } from "./catalog-routes.ts";
import { importRoutes } from "./import-routes.ts";
import { MatrixCache } from "./matrix-cache.ts";
import { matrixRoutes } from "./matrix-routes.ts";

/** The previews of rules are among them, since the catalogue's share its rows and matches. */
export function productRoutes({ world, runs }: RowCache): Hono {
  const cache = new MatrixCache(world);
  return new Hono()
    .route("/", matrixRoutes(cache))
    .route("/", catalogRoutes(cache))
    .route("/", importRoutes(cache, runs))
    .route(
      "/",
      ruleRoutes(world, () => cache.known()),
    );
}
