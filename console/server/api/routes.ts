// Every public route, under the tags of the description.

import { z } from "zod";
import * as use from "../../../shared/app/use-cases/all.ts";
import { Nothing } from "../../../shared/app/use-cases/inputs.ts";
import { useCase } from "../../../shared/app/use-cases/use-case.ts";
import { CONSOLE } from "../http/wording.ts";
import type { RowCache } from "../views/row-cache.ts";
import { alertRoutes } from "./alerts.ts";
import { catalogRoutes } from "./catalog.ts";
import { describeApi } from "./openapi.ts";
import { productsRoute, readingRoutes } from "./reading.ts";
import { allWith, type Routes } from "./route.ts";
import { previewRoute } from "./rules.ts";
import { type Tasks, taskRoutes } from "./tasks.ts";
import { checkRoutes, watchRoutes } from "./watches.ts";
import { settlingRoutes, whyRoute } from "./why.ts";

const LONG = { isLong: true };
const WITH_FILES = { isLong: true, takesFiles: true };

/** What the server keeps of products between requests. */
export interface Products {
  forget(): void;
  forgetLinks(): void;
}

export function publicRoutes(cache: RowCache, products: Products, tasks: Tasks): Record<string, Routes> {
  const groups: Record<string, Routes> = {
    Watches: {
      add: { at: "POST /watches", does: use.add, status: 201, ...WITH_FILES },
      ...watchRoutes(cache),
      show: { at: "GET /watches/{watch}/details", does: use.show },
      pause: { at: "POST /watches/{watch}/pause", does: use.pause },
      resume: { at: "POST /watches/{watch}/resume", does: use.resume },
    },
    Checks: {
      check: { at: "POST /watches/{watch}/checks", does: use.check, ...LONG },
      checkAll: { at: "POST /checks", does: use.checkAll, ...LONG },
      ...checkRoutes(cache),
    },
    "Rows and changes": {
      ...readingRoutes(cache),
      explainValue: whyRoute,
      rows: { at: "GET /rows", does: use.rows },
      history: { at: "GET /watches/{watch}/history", does: use.history },
      source: { at: "GET /source", does: use.source },
      sourcePage: { at: "GET /source/page", does: use.sourcePage },
    },
    Exports: {
      exportWatch: { at: "GET /watches/{watch}/export", does: use.exportWatch, wording: CONSOLE },
      exportWatches: { at: "GET /export", does: use.exportWatches },
      listExports: { at: "GET /exports", does: use.listExports },
      setExport: { at: "PUT /exports/{export}", does: use.setExport },
      pauseExport: { at: "PATCH /exports/{export}", does: use.pauseExport },
      removeExport: { at: "DELETE /exports/{export}", does: use.removeExport },
      runExport: { at: "POST /exports/{export}/run", does: use.runExport, ...LONG },
    },
    Teaching: {
      teach: { at: "POST /watches/{watch}/teach", does: use.teach, ...WITH_FILES },
      replaceWrapper: { at: "PUT /watches/{watch}/wrapper", does: use.replaceWrapper, ...WITH_FILES },
      rollback: { at: "POST /watches/{watch}/rollback", does: use.rollback, ...LONG },
      unpin: { at: "POST /watches/{watch}/unpin", does: use.unpin },
      replay: { at: "POST /watches/{watch}/replay", does: use.replay, ...LONG },
      ...settlingRoutes,
    },
    Alerts: { ...alertRoutes(), previewRules: previewRoute },
    Products: {
      ...catalogRoutes(() => products.forget()),
      importCatalog: {
        at: "POST /catalog/import",
        does: use.importCatalog,
        ...WITH_FILES,
        after: () => products.forget(),
      },
      report: { at: "GET /report", does: use.report },
      reportFile: { at: "GET /report/file", does: use.reportFile },
      sendReport: { at: "POST /report/send", does: use.sendReport, ...LONG },
      compare: { at: "GET /compare", does: use.compare },
      listProducts: productsRoute(cache),
      links: { at: "GET /links", does: use.links },
      answerLinks: { at: "POST /links/answers", does: use.answerLinks, ...LONG, after: () => products.forgetLinks() },
    },
    "Watch files": {
      apply: { at: "POST /apply", does: use.apply, ...WITH_FILES, after: () => products.forget() },
      watchFile: { at: "GET /watch-file", does: use.watchFile },
      watchFileSchema: { at: "GET /watch-file/schema", does: use.watchFileSchema },
      importWatches: { at: "POST /import", does: use.importWatches, ...WITH_FILES },
    },
    "Without storage": allWith(WITH_FILES, {
      learn: { at: "POST /learn", does: use.learn },
      extract: { at: "POST /extract", does: use.extract },
      offers: { at: "POST /offers", does: use.offers },
      match: { at: "POST /match", does: use.match },
      discover: { at: "POST /discover", does: use.discover, takesFiles: false },
    }),
    Running: {
      status: { at: "GET /status", does: use.status },
      redrive: { at: "POST /redrive", does: use.redrive, ...LONG },
      sweep: { at: "POST /sweep", does: use.sweep, ...LONG },
      ...taskRoutes(tasks),
      describe: {
        at: "GET /openapi.json",
        does: useCase({
          summary: "Get this description of the API, in OpenAPI 3.1",
          input: Nothing,
          output: z.record(z.string(), z.unknown()),
          run: async () => describeApi(groups),
        }),
      },
    },
  };
  return groups;
}
