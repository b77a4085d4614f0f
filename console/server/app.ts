import { Hono } from "hono";
import { except } from "hono/combine";
import { type Perform, performIn } from "../../shared/app/use-cases/perform.ts";
import { publicRoutes } from "./api/routes.ts";
import { refuse, serveRoutes } from "./api/serve-routes.ts";
import { Tasks } from "./api/tasks.ts";
import { formRoutes } from "./form-routes.ts";
import { answerTo } from "./http/faults.ts";
import { hostGuard, originGuard, tokenGuard } from "./http/guard.ts";
import { safeHeaders } from "./http/headers.ts";
import { limitedTo, USUAL_MEGABYTES } from "./http/input.ts";
import { CONSOLE } from "./http/wording.ts";
import { LIST_UPLOAD } from "./picking/add-routes.ts";
import { frameRoutes } from "./picking/frame-routes.ts";
import { pickingRoutes } from "./picking/routes.ts";
import { importRoutes, SHEET_UPLOAD } from "./products/import-routes.ts";
import { MatrixCache } from "./products/matrix-cache.ts";
import { matrixRoutes } from "./products/matrix-routes.ts";
import { shellRoutes } from "./shell.ts";
import type { RowCache } from "./views/row-cache.ts";

/** These have limits of their own. */
const UPLOADS = [LIST_UPLOAD, SHEET_UPLOAD].map((path) => `/api${path}`);

export interface AppOptions {
  token: string;
  /** The names that it answers to, besides `localhost` and addresses in figures. */
  hostNames: string[];
  /** The folder of the bundled client. */
  assets: string;
  /** Does the long operations. By default this thread does. */
  perform?: Perform | undefined;
  onFault(error: unknown): void;
}

export function consoleApp(cache: RowCache, options: AppOptions): Hono {
  const { world } = cache;
  const { onFault, perform = performIn(world) } = options;
  const [products, tasks] = [new MatrixCache(world), new Tasks(cache, perform, onFault)];
  const routes = Object.assign({}, ...Object.values(publicRoutes(cache, products, tasks)));
  const app = new Hono();
  app.use(safeHeaders, hostGuard(options.hostNames));
  app.use("/api/*", originGuard, tokenGuard(options.token));
  app.route("/api", serveRoutes(routes, { cache, tasks, onFault, match: products.match }));
  // The rest are the console's own, and may change.
  app.use("/api/*", except(UPLOADS, limitedTo(USUAL_MEGABYTES)));
  app.route("/api", matrixRoutes(products));
  app.route("/api", importRoutes(products, cache.runs));
  app.route("/api", formRoutes(products));
  app.route("/api", pickingRoutes(world));
  // A frame cannot send the token, so these answer only at unguessable addresses that the API hands out.
  app.route("/frame", frameRoutes(world));
  app.route("/", shellRoutes(options.assets));
  app.notFound((context) => context.json({ error: "There is nothing at this address." }, 404));
  app.onError((error, context) => refuse(context, answerTo(error, CONSOLE, onFault)));
  return app;
}
