import { type Context, Hono } from "hono";
import { worded } from "../../../shared/app/alerts.ts";
import type { RowMarks, World } from "../../../shared/app/basics.ts";
import { checkAddressNow } from "../../../shared/app/check.ts";
import { bodyOf, queryOf } from "../http/input.ts";
import { CONSOLE } from "../http/wording.ts";
import { CHOOSING, TARGETING } from "./bodies.ts";
import { breakageOf, type MarkedPage, pagesOfIncident } from "./breakage.ts";
import { frameOf } from "./open-pages.ts";

export interface FramedPage extends RowMarks {
  frame: string;
  atMs: number;
}

export interface IncidentPages {
  before?: FramedPage | undefined;
  after?: FramedPage | undefined;
}

const nameIn = ({ req }: Context): string => req.param("name") ?? "";

export function breakageRoutes(world: World): Hono {
  const routes = new Hono();
  const framed = ({ shown, ...rest }: MarkedPage): FramedPage => ({ ...rest, frame: frameOf(world, shown) });
  routes.get("/breakage", async (context) =>
    context.json(await breakageOf(world, nameIn(context), queryOf(context, CHOOSING).incident)),
  );
  routes.get("/breakage/:id/pages", async (context) => {
    const { before, after } = await pagesOfIncident(world, nameIn(context), context.req.param("id"));
    return context.json({ before: before && framed(before), after: after && framed(after) } satisfies IncidentPages);
  });
  routes.post("/check", async (context) =>
    context.json(
      worded(CONSOLE, await checkAddressNow(world, nameIn(context), (await bodyOf(context, TARGETING)).url)),
    ),
  );
  return routes;
}
