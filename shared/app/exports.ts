// Writing rows, changes and prices to files.

export { folderDestination } from "../backends/local/folder-destination.ts";
export { closeDay, type DailyResult } from "../exports/daily.ts";
export { exportFiles, singleFile } from "../exports/files.ts";
export { type Encoded, MEDIA_TYPES } from "../exports/formats/formats.ts";
export { exportPartitions } from "../exports/partitions.ts";
export { type ExportPlan, lastingPlace, PIPE, planOf } from "../exports/plan.ts";
export { exportable, exportOfShown, fileNameOf } from "../exports/stream.ts";
export { tryExport } from "../exports/trial.ts";
export type { ExportChoices } from "../model/export.ts";
export { exportCatalog } from "../products/daily.ts";
