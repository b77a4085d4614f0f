// Turns a request into a call of its route's use case, and the result into the response.

import { Readable } from "node:stream";
import { type Context, Hono } from "hono";
import type { Watch } from "../../../shared/app/basics.ts";
import { InputError, NotFoundError } from "../../../shared/app/errors.ts";
import { watchNamed } from "../../../shared/app/history.ts";
import type { Download } from "../../../shared/app/use-cases/download.ts";
import type { Call } from "../../../shared/app/use-cases/perform.ts";
import type { Session } from "../../../shared/app/use-cases/use-case.ts";
import { PROGRAM } from "../../../shared/app/use-cases/wording.ts";
import { answerTo, type FaultAnswer } from "../http/faults.ts";
import { jsonIn, limitedTo, queryIn, queryOf, USUAL_MEGABYTES } from "../http/input.ts";
import type { RowCache } from "../views/row-cache.ts";
import { FILE_MEGABYTES, partsOf, type Route, type Routes } from "./route.ts";
import { type Tasks, Waiting } from "./tasks.ts";

export const JSON_LINES = "application/jsonl";

export interface Server extends Pick<Session, "match"> {
  cache: RowCache;
  tasks: Tasks;
  onFault(error: unknown): void;
}

export function serveRoutes(routes: Routes, server: Server): Hono {
  const app = new Hono();
  for (const [id, route] of Object.entries(routes)) {
    const { method, path } = partsOf(route);
    const limit = limitedTo(route.takesFiles ? FILE_MEGABYTES : USUAL_MEGABYTES);
    app.on(method, path.replace(/\{(\w+)\}/g, ":$1"), limit, (context) =>
      answer(context, id, route, server).catch((error) =>
        refuse(context, answerTo(error, route.wording ?? PROGRAM, server.onFault)),
      ),
    );
  }
  return app;
}

export const refuse = (context: Context, { status, ...fault }: FaultAnswer): Response => context.json(fault, status);

async function answer(context: Context, id: string, route: Route, server: Server): Promise<Response> {
  const { does, status = 200, wording = PROGRAM } = route;
  const { cache, match, onFault } = server;
  const watch = await watchIn(context, cache);
  const input = await inputOf(context, route);
  const forget = (): void => {
    if (watch && partsOf(route).method !== "GET") cache.forget(watch);
    route.after?.();
  };
  if (route.isLong) return answerOfTask(context, route, server, { name: id as Call["name"], input }, forget);
  const running = does.run({ world: cache.world, wording, match }, input as never);
  const result = await Promise.resolve(running).finally(forget);
  if (does.gives.kind === "value") return context.json(result as object, status);
  if (does.gives.kind === "stream")
    return context.body(await streamOf(linesOf(result as AsyncIterable<unknown>), onFault), 200, {
      "content-type": JSON_LINES,
    });
  const { name, mediaType, bytes } = result as Download;
  return context.body(await streamOf(bytes, onFault), 200, {
    "content-type": mediaType,
    "content-disposition": `attachment; filename*=UTF-8''${encodeURIComponent(name)}`,
  });
}

/** What can be refused at once is, so that a caller who does not wait hears of it too. */
async function answerOfTask(
  context: Context,
  { does, status = 200 }: Route,
  { cache, tasks }: Server,
  call: Call,
  onEnd: () => void,
): Promise<Response> {
  const { wait } = queryOf(context, Waiting);
  await does.precheck(cache.world, call.input as never);
  const task = await tasks.after(tasks.start(call, onEnd), wait);
  if (task.state === "running") return context.json({ task }, 202, { location: `/api/tasks/${task.id}` });
  return task.failure ? refuse(context, task.failure) : context.json(task.result as object, status);
}

/** A path that names no watch is refused before all else. One that was not wholly removed is left to the use case. */
async function watchIn({ req }: Context, { world }: RowCache): Promise<Watch | undefined> {
  const name = req.param("watch");
  if (name === undefined) return undefined;
  return watchNamed(world.table, name).catch((error) =>
    error instanceof NotFoundError ? Promise.reject(error) : undefined,
  );
}

async function inputOf(context: Context, route: Route): Promise<object> {
  const { hasBody, parameters } = partsOf(route);
  const given = hasBody ? await jsonIn(context) : queryIn(context, route.does.input);
  const twice = parameters.find((name) => Object.hasOwn(given, name));
  if (twice) throw new InputError(`"${twice}" is given by the path. Leave it out.`);
  // A dryRun in the address must not be passed over.
  const stray = hasBody && Object.keys(context.req.query()).find((name) => name !== "token" && name !== "wait");
  if (stray) throw new InputError(`"${stray}" is no parameter of the address. This route takes a JSON body.`);
  return { ...given, ...context.req.param() };
}

async function* linesOf(items: AsyncIterable<unknown>): AsyncIterable<Uint8Array> {
  for await (const item of items) yield Buffer.from(`${JSON.stringify(item)}\n`);
}

/** The first piece is awaited, so that a refusal has its status. A later fault cuts the connection, which a client sees. */
async function streamOf(pieces: AsyncIterable<Uint8Array>, onFault: Server["onFault"]): Promise<ReadableStream> {
  const rest = pieces[Symbol.asyncIterator]();
  const first = await rest.next();
  async function* all(): AsyncIterable<Uint8Array> {
    if (first.done) return;
    yield first.value;
    try {
      yield* { [Symbol.asyncIterator]: () => rest };
    } catch (error) {
      if ((error as Error).name !== "AbortError") onFault(error);
      throw error;
    }
  }
  return Readable.toWeb(Readable.from(all(), { objectMode: false })) as ReadableStream;
}
