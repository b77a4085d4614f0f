// What a stack's definition and its functions must agree on.

export { METRICS, type MetricName, NAME_VARIABLE, NAMESPACE, STACK_DIMENSION } from "../backends/aws/metrics.ts";
export {
  EXPORTS_VARIABLE,
  parseStackSettings,
  SETTINGS_FORMAT,
  SETTINGS_VARIABLE,
  StackSettings,
  settingsParameter,
} from "../backends/aws/settings.ts";
export { DECIMAL } from "../exports/formats/parquet.ts";
export { DAILY_TABLES, DAY_COLUMN, type DailyTable, dayFolder, TABLES } from "../exports/formats/tables.ts";
export { CATALOG_TABLES } from "../products/formats/columns.ts";
export { parseAllowPrivate } from "../web/fetch/address-guard.ts";
export { RENDER_FUNCTION_VARIABLE } from "../web/render/remote.ts";
