import { SETTING_LIST } from "../../shared/app/about.ts";
import { type Fetching, settingsFrom, type TypedSettings } from "../../shared/app/settings.ts";

/** The settings of a command that fetches pages without a watch. Its other options may have a setting's name. */
export const fetchingFrom = (options: TypedSettings): Fetching =>
  settingsFrom(
    Object.fromEntries(SETTING_LIST.filter(({ group }) => group === "access").map(({ name }) => [name, options[name]])),
  );
