import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { except } from "hono/combine";
import { HTTPException } from "hono/http-exception";
import { errorText, InputError, NameTakenError, NotFoundError, PageError } from "../../shared/app/errors.ts";
import { alertRoutes } from "./api/alerts.ts";
import { readingRoutes } from "./api/reading.ts";
import { secretRoutes } from "./api/secrets.ts";
import { watchRoutes } from "./api/watches.ts";
import { whyRoutes } from "./api/why.ts";
import { hostGuard, originGuard, tokenGuard } from "./http/guard.ts";
import { safeHeaders } from "./http/headers.ts";
import { CONSOLE } from "./http/wording.ts";
import { LIST_UPLOAD } from "./picking/add-routes.ts";
import { frameRoutes } from "./picking/frame-routes.ts";
import { pickingRoutes } from "./picking/routes.ts";
import { SHEET_UPLOAD } from "./products/import-routes.ts";
import { productRoutes } from "./products/routes.ts";
import { shellRoutes } from "./shell.ts";
import type { RowCache } from "./views/row-cache.ts";

const MOST_BODY_BYTES = 1 << 20;
/** These have limits of their own. */
const UPLOADS = [LIST_UPLOAD, SHEET_UPLOAD].map((path) => `/api${path}`);

export interface AppOptions {
  token: string;
  /** The names that it answers to, besides `localhost` and addresses in figures. */
  hostNames: string[];
  /** The folder of the bundled client. */
  assets: string;

  onFault(error: unknown): void;
}

export function consoleApp(cache: RowCache, options: AppOptions): Hono {
  const { world } = cache;
  const app = new Hono();
  app.use(safeHeaders, hostGuard(options.hostNames));
  app.use("/api/*", originGuard, tokenGuard(options.token));
  app.use("/api/*", except(UPLOADS, bodyLimit({ maxSize: MOST_BODY_BYTES, onError: tooLarge })));
  app.route("/api", watchRoutes(cache));
  app.route("/api", readingRoutes(cache));
  app.route("/api", whyRoutes(cache));
  app.route("/api", secretRoutes(world));
  app.route("/api", alertRoutes(world));
  app.route("/api", productRoutes(cache));
  app.route("/api", pickingRoutes(world));
  // A frame cannot send the token, so these answer only at unguessable addresses that the API hands out.
  app.route("/frame", frameRoutes(world));
  app.route("/", shellRoutes(options.assets));
  app.notFound((context) => context.json({ error: "There is nothing at this address." }, 404));
  app.onError((error, context) => answerError(error, context, options));
  return app;
}

const tooLarge = (context: Context): Response => context.json({ error: "The body is over 1 MB." }, 413);

function statusOf(error: InputError | PageError): 400 | 404 | 409 | 502 {
  if (error instanceof NotFoundError) return 404;
  if (error instanceof NameTakenError) return 409;
  return error instanceof InputError ? 400 : 502;
}

function answerError(error: Error, context: Context, { onFault }: AppOptions): Response {
  if (error instanceof HTTPException) return context.json({ error: error.message }, error.status);
  if (error instanceof InputError || error instanceof PageError) {
    // The console makes a button of it.
    const remedy = error.remedy?.do;
    return context.json({ error: errorText(CONSOLE, error), remedy }, statusOf(error));
  }
  onFault(error);
  return context.json({ error: `wrapwatch failed: ${error.message}` }, 500);
}
