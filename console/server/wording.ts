import type { Settings } from "../../shared/model/records.ts";

/** Settings as a person types them, under the names of the command line's options. False switches one off. */
export interface TypedSettings {
  every?: string;
  cron?: string;
  timezone?: string;
  delay?: string;
  maxPages?: number | false;
  newOnly?: boolean;
  ignore?: string[];
  sitemap?: boolean;
  match?: string[] | false;
  render?: boolean;
  notify?: string[];
  when?: string[];
  tag?: string[];
  keep?: string | false;
}

/** The command line hands in its own reading of settings, so that both faces accept and refuse the same. */
export interface Wording {
  /** What is not given has its default. */
  settingsFrom(typed: TypedSettings): Settings;
  settingsAfter(settings: Settings, typed: TypedSettings): Settings;
  typedOf(settings: Settings): TypedSettings;
}
