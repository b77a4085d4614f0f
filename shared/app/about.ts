// What the program says of itself. It is light enough for the command line's help to load.

export { CSV_DIALECTS, EXPORT_FORMATS } from "../model/export.ts";
export { KINDS } from "../model/reader.ts";
export { type Form, SETTING_LIST, type Setting, type SettingName, SITEMAP_PAGES } from "../model/settings.ts";
export { VERSION } from "../version.ts";
