// Writing rows, changes and prices to files.

export { folderDestination } from "../backends/local/folder-destination.ts";
export { closeDay, type DailyResult } from "../exports/daily.ts";
export { exportFiles } from "../exports/files.ts";
export { type Encoding, MEDIA_TYPES } from "../exports/formats/formats.ts";
export { exportPartitions } from "../exports/partitions.ts";
export {
  checkRequest,
  type ExportRequest,
  exportable,
  exportOf,
  exportOfShown,
  fileNameOf,
} from "../exports/stream.ts";
export { tryExport } from "../exports/trial.ts";
export { exportCatalog } from "../products/daily.ts";
