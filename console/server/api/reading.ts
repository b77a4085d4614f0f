import { z } from "zod";
import type { Watch, World } from "../../../shared/app/basics.ts";
import { exportOfShown, fileNameOf, MEDIA_TYPES } from "../../../shared/app/exports.ts";
import { someWatches, watchNamed } from "../../../shared/app/history.ts";
import { checkRow } from "../../../shared/app/records.ts";
import { ExportFormat } from "../../../shared/app/use-cases/exporting.ts";
import { OneWatch, PERIOD, TAGS, Text } from "../../../shared/app/use-cases/inputs.ts";
import { By } from "../../../shared/app/use-cases/prices.ts";
import { CHANGE_FILTER, periodOf } from "../../../shared/app/use-cases/reading.ts";
import { downloading, type UseCase, useCase } from "../../../shared/app/use-cases/use-case.ts";
import { ChangeFeed, changeFeed } from "../views/feeds.ts";
import { ProductPage, type RowCache } from "../views/row-cache.ts";
import { RowPage } from "../views/row-page.ts";
import { RowStory, rowStory } from "../views/row-story.ts";
import { checkedRef, missing, OneRow, PAGING, SEARCH } from "./parameters.ts";
import { onScreen, type Route, type Routes } from "./route.ts";

const Rows = OneWatch.extend({
  ...SEARCH,
  only: z.enum(["down", "up", "sold-out", "unsure"]).optional().describe("down and up go by the last move in 30 days."),
  sort: Text.optional().describe("A field, or _move for that move's percentage. Missing values come last."),
  order: z.enum(["asc", "desc"]).optional(),
});

const Changes = z.strictObject({ ...PAGING, ...CHANGE_FILTER });

async function feedOf(world: World, watches: Watch[], query: z.output<typeof Changes>): Promise<ChangeFeed> {
  const filter = { ...periodOf(world, query), kinds: query.kind, row: query.row };
  await checkRow(world, watches, query.row);
  return changeFeed(world, watches, filter, query);
}

const watchChanges = useCase({
  summary: "List a watch's rows that came, went or changed, newest first",
  input: OneWatch.extend(Changes.shape),
  output: ChangeFeed,
  run: async ({ world }, query) => feedOf(world, [await watchNamed(world.table, query.watch)], query),
});

const allChanges = useCase({
  summary: "List the changes of all watches, or of those with a tag, newest first",
  input: Changes.extend(TAGS),
  output: ChangeFeed,
  run: async ({ world }, query) => feedOf(world, await someWatches(world, query), query),
});

const story = useCase({
  summary: "Get a row's history by its ref, with its gaps, doubts and a series to chart",
  input: OneRow.extend(PERIOD),
  output: RowStory,
  async run({ world }, query) {
    const watch = await watchNamed(world.table, query.watch);
    const found = await rowStory(world, watch, checkedRef(query.ref), periodOf(world, query));
    if (!found) throw missing(`"${watch.name}" has no history of that row.`);
    return found;
  },
});

const tableOf = (cache: RowCache): UseCase =>
  downloading({
    summary: "Download a watch's rows as they are searched and sorted",
    description: "The file has a column _stale if the last check of any row's page failed.",
    input: Rows.omit({ offset: true, limit: true }).extend({ format: ExportFormat }),
    mediaTypes: Object.values(MEDIA_TYPES),
    async run({ world }, { format, ...query }) {
      const watch = await watchNamed(world.table, query.watch);
      const table = await cache.table(watch);
      const rows = (await table.select(query)).map(({ values, _unsure, ...rest }) => ({
        ...rest,
        row: values,
        unsure: _unsure,
      }));
      const { bytes } = exportOfShown(table.fields, rows, { format });
      return { name: fileNameOf(watch, { data: "rows", format }), mediaType: MEDIA_TYPES[format], bytes };
    },
  });

export function readingRoutes(cache: RowCache): Routes {
  const rows = useCase({
    summary: "List, search and sort a watch's rows, with their recent moves",
    input: Rows,
    output: RowPage,
    run: async ({ world }, query) => cache.rows(await watchNamed(world.table, query.watch), query),
  });
  return onScreen({
    listRows: { at: "GET /watches/{watch}/rows", does: rows },
    getRow: { at: "GET /watches/{watch}/rows/{ref}", does: story },
    listWatchChanges: { at: "GET /watches/{watch}/changes", does: watchChanges },
    listChanges: { at: "GET /changes", does: allChanges },
    exportTable: { at: "GET /watches/{watch}/table", does: tableOf(cache) },
  });
}

export const productsRoute = (cache: RowCache): Route => ({
  at: "GET /products",
  does: useCase({
    summary: "List and search the products that are in several shops",
    input: z.strictObject({ ...SEARCH, by: By }),
    output: ProductPage,
    run: (_, query) => cache.products(query),
  }),
});
