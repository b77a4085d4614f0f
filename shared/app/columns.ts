// The columns of printed records. It is apart from the exports, whose writers are slow to load.

export { type ColumnType, column, type ExportColumn, fieldColumns, textColumns } from "../exports/formats/columns.ts";
