// A watch's settings, as the hosts read and show them.

export { describeSchedule } from "../model/schedule.ts";
export type { Fetching, Settings, ShownSettings, TypedSettings } from "../model/settings.ts";
export { MOST_PAGES } from "../model/settings.ts";
export { settingsFrom, typedOf } from "../model/typed-settings.ts";
