// Every use case, under the name that it has as a method of the library and as an operation of the API.

export {
  addChannel,
  channels,
  deliveries,
  dismiss,
  editChannel,
  keepSecret,
  removeChannel,
  resend,
  retry,
  testChannel,
} from "./alerts.ts";
export { catalog, editCatalog, importCatalog, removeCatalog, sendReport, useOwnShop } from "./catalog.ts";
export { check, checkAll } from "./checking.ts";
export {
  exportWatch,
  exportWatches,
  listExports,
  pauseExport,
  removeExport,
  runExport,
  setExport,
} from "./exporting.ts";
export { apply, importWatches, watchFile, watchFileSchema } from "./filing.ts";
export { redrive, status, sweep } from "./operating.ts";
export { discover, extract, learn, match, offers } from "./pages.ts";
export { answerLinks, compare, links, report, reportFile } from "./prices.ts";
export { changes, history, rows, source, sourcePage } from "./reading.ts";
export { replaceWrapper, replay, rollback, teach, unpin } from "./teaching.ts";
export { add, edit, list, pause, remove, resume, show } from "./watches.ts";
