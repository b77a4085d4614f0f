// A watch's settings, as the hosts define, read and show them.

export { describeSchedule } from "../model/schedule.ts";
export type {
  Fetching,
  Form,
  Setting,
  SettingName,
  Settings,
  ShownSettings,
  TypedSettings,
} from "../model/settings.ts";
export {
  chosenSettings,
  readSettings,
  SETTING_LIST,
  settingsAfter,
  settingsFrom,
  typedOf,
} from "../model/typed-settings.ts";
