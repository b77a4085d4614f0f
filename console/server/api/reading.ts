import { Readable } from "node:stream";
import { type Context, Hono } from "hono";
import { z } from "zod";
import type { Watch, World } from "../../../shared/app/basics.ts";
import {
  EXPORT_FORMATS,
  type ExportRequest,
  exportable,
  exportOf,
  exportOfShown,
  fileNameOf,
  MEDIA_TYPES,
} from "../../../shared/app/exports.ts";
import { selectWatches } from "../../../shared/app/history.ts";
import { queryOf } from "../http/input.ts";
import { changeFeed, checkFeed } from "../views/feeds.ts";
import type { RowCache } from "../views/row-cache.ts";
import { rowStory } from "../views/row-story.ts";
import { missing, PAGING, PERIOD, periodOf, refOf, SEARCH, Text, watchOf } from "./parameters.ts";

const Rows = z.strictObject({
  ...SEARCH,
  only: z.enum(["down", "up", "sold-out", "unsure"]).optional(),
  sort: Text.optional(),
  order: z.enum(["asc", "desc"]).optional(),
});
const Changes = z.strictObject({ ...PAGING, ...PERIOD, kind: z.enum(["added", "removed", "changed"]).optional() });
const Products = z.strictObject({ ...SEARCH, by: Text.optional() });
const format = z.enum(EXPORT_FORMATS).default("csv");
const Export = z.strictObject({ ...PERIOD, data: z.enum(["rows", "changes", "prices"]).default("rows"), format });
const TableExport = Rows.omit({ offset: true, limit: true }).extend({ format });

export function readingRoutes(cache: RowCache): Hono {
  const { world } = cache;
  return new Hono()
    .get("/watches/:name/rows", async (context) =>
      context.json(await cache.rows(await watchOf(world, context), queryOf(context, Rows))),
    )
    .get("/watches/:name/rows/:ref", (context) => story(world, context))
    .get("/watches/:name/changes", async (context) => changes(world, [await watchOf(world, context)], context))
    .get("/watches/:name/checks", async (context) =>
      context.json(await checkFeed(world, await watchOf(world, context), queryOf(context, z.strictObject(PAGING)))),
    )
    .get("/watches/:name/export", (context) => download(world, context))
    .get("/watches/:name/table", (context) => downloadTable(cache, context))
    .get("/changes", async (context) => changes(world, await selectWatches(world, { all: true }), context))
    .get("/products", async (context) => context.json(await cache.products(queryOf(context, Products))));
}

async function story(world: World, context: Context): Promise<Response> {
  const [watch, ref] = [await watchOf(world, context), refOf(context)];
  const period = periodOf(world, queryOf(context, z.strictObject(PERIOD)));
  const found = await rowStory(world, watch, ref, period);
  if (!found) throw missing(`"${watch.name}" has no history of that row.`);
  return context.json(found);
}

async function changes(world: World, watches: Watch[], context: Context): Promise<Response> {
  const query = queryOf(context, Changes);
  const filter = { ...periodOf(world, query), kinds: query.kind && [query.kind] };
  return context.json(await changeFeed(world, watches, filter, query));
}

async function download(world: World, context: Context): Promise<Response> {
  const [watch, query] = [await watchOf(world, context), queryOf(context, Export)];
  const request = { ...query, period: periodOf(world, query) };
  await exportable(world, [watch], request);
  return fileAnswer(context, watch, request, (await exportOf(world, watch, request)).bytes);
}

async function downloadTable(cache: RowCache, context: Context): Promise<Response> {
  const [watch, { format, ...query }] = [await watchOf(cache.world, context), queryOf(context, TableExport)];
  const table = await cache.table(watch);
  const rows = (await table.select(query)).map(({ values, _unsure, ...rest }) => ({
    ...rest,
    row: values,
    unsure: _unsure,
  }));
  return fileAnswer(context, watch, { data: "rows", format }, exportOfShown(table.fields, rows, { format }).bytes);
}

function fileAnswer(
  context: Context,
  watch: Watch,
  request: ExportRequest,
  bytes: AsyncIterable<Uint8Array | string>,
): Response {
  return context.body(Readable.toWeb(Readable.from(bytes, { objectMode: false })) as ReadableStream, 200, {
    "content-type": MEDIA_TYPES[request.format],
    "content-disposition": `attachment; filename*=UTF-8''${encodeURIComponent(fileNameOf(watch, request))}`,
  });
}
