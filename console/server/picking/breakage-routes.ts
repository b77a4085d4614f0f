import { type Context, Hono } from "hono";
import { worded } from "../../../shared/app/alerts.ts";
import type { RowMarks, World } from "../../../shared/app/basics.ts";
import { checkAddressNow } from "../../../shared/app/check.ts";
import { rollBack, unpin } from "../../../shared/app/manage.ts";
import { replay } from "../../../shared/app/replay.ts";
import { applyTeaching, proposeTeaching } from "../../../shared/app/teach.ts";
import { bodyOf, queryOf } from "../http/input.ts";
import { CONSOLE } from "../http/wording.ts";
import { CHOOSING, RETURNING, TARGETING } from "./bodies.ts";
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
  routes.post("/empty", async (context) => {
    const request = { ...(await bodyOf(context, TARGETING)), examples: [], notRows: [], empty: true };
    await applyTeaching(world, await proposeTeaching(world, nameIn(context), request));
    return context.json({});
  });
  routes.post("/accept", async (context) => {
    const request = { ...(await bodyOf(context, TARGETING)), examples: [], notRows: [], accept: true };
    await applyTeaching(world, await proposeTeaching(world, nameIn(context), request));
    return context.json({});
  });
  routes.post("/rollback", async (context) =>
    context.json({ version: await rollBack(world, nameIn(context), (await bodyOf(context, RETURNING)).version) }),
  );
  routes.post("/unpin", async (context) => context.json((await unpin(world, nameIn(context))) ?? {}));
  routes.post("/replay", async (context) => context.json(await replay(world, nameIn(context))));
  return routes;
}
