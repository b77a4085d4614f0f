import { InputError, OptionError } from "../errors.ts";
import { formatDuration, parseDuration } from "../time.ts";
import { checkedCron, type Times, type TypedTimes, timeOfDay } from "./schedule.ts";
import {
  SETTING_LIST,
  type Setting,
  type SettingName,
  type Settings,
  type ShownSettings,
  type TypedSettings,
} from "./settings.ts";

type Typed = Record<string, unknown>;

const isGiven = (value: unknown): boolean =>
  value !== undefined && value !== false && !(Array.isArray(value) && !value.length);

/** Reads every setting, so that all mistakes can be told at once. A wrong one counts as not given. */
export function readSettings(given: TypedSettings): { settings: Settings; mistakes: Map<SettingName, InputError> } {
  const typed: Typed = { ...given };
  for (const { name, implies } of SETTING_LIST) if (implies && isGiven(typed[name])) typed[implies] = true;
  const mistakes = new Map<SettingName, InputError>();
  const entries = SETTING_LIST.map((setting) => {
    try {
      return [setting.key, isGiven(typed[setting.name]) ? givenValue(setting, typed) : usualValue(setting, typed)];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      mistakes.set(setting.name, error);
      return [setting.key, usualValue(setting, typed)];
    }
  });
  return { settings: Object.fromEntries(entries), mistakes };
}

/** What is not given has its default. Other members of `typed` are passed over. */
export function settingsFrom(typed: TypedSettings): Settings {
  const { settings, mistakes } = readSettings(typed);
  const [mistake] = mistakes.values();
  if (mistake) throw mistake;
  return settings;
}

/** What is not given stays as it was in `old`, and is otherwise 08:00 each day, in this machine's zone. */
export function timesOf(typed: TypedTimes, old?: Partial<Times>): Times {
  if (typed.at !== undefined && typed.cron !== undefined)
    throw new InputError('A schedule has "at" or "cron", not both.');
  const [hour, minute] = typed.at === undefined ? [] : timeOfDay(typed.at).split(":").map(Number);
  const timed = typed.cron ?? (hour === undefined ? (old?.cron ?? "0 8 * * *") : `${minute} ${hour} * * *`);
  const { cron = "", timezone = "" } = settingsFrom({ cron: timed, timezone: typed.timezone ?? old?.timezone });
  return { cron, timezone };
}

function givenValue(setting: Setting, typed: Typed): unknown {
  const { name, needs, excludes } = setting;
  if (needs && !isGiven(typed[needs.setting]))
    throw new OptionError(name, needs.otherwise, { do: "set", option: needs.setting });
  if (excludes && isGiven(typed[excludes]) && name < excludes)
    throw new InputError(`A watch has "${excludes}" or "${name}", not both.`);
  const value = parsed(setting, typed[name]);
  const checked = setting.check?.(value as never, typed) ?? value;
  return Array.isArray(checked) && !setting.isSequence ? [...new Set(checked)] : checked;
}

function usualValue(setting: Setting, typed: Typed): unknown {
  const { form, usual } = setting;
  if (form === "switch") return false;
  if (form === "list" || form === "names") return setting.isOptional ? undefined : [];
  return parsed(setting, typeof usual === "function" ? usual(typed) : usual);
}

/** The readers of these are not in the table, which `--help` loads. */
function parsed({ form, name }: Setting, value: unknown): unknown {
  if (value === undefined) return value;
  return form === "duration"
    ? parseDuration(value as string, name)
    : name === "cron"
      ? checkedCron(value as string)
      : value;
}

/** What a person would type for these settings, but for those that have no meaning beside the others. */
export function typedOf(settings: Settings): ShownSettings {
  const typed: Typed = {};
  for (const { key, name, form } of SETTING_LIST) {
    const value = settings[key];
    typed[name] = form === "duration" && value !== undefined ? formatDuration(value as number) : value;
  }
  for (const { name, needs, excludes, usual } of SETTING_LIST) {
    const isOverruled = excludes && usual !== undefined && isGiven(typed[excludes]);
    if (isOverruled || (needs && !isGiven(typed[needs.setting]))) delete typed[name];
  }
  return typed;
}

/** A change also takes away what it excludes, and what only had a meaning beside that. */
export function settingsAfter(settings: Settings, changes: TypedSettings): Settings {
  const typed: Typed = typedOf(settings);
  for (const { name, excludes } of SETTING_LIST) if (excludes && isGiven(changes[name])) delete typed[excludes];
  for (const { name } of SETTING_LIST) if (changes[name] !== undefined) typed[name] = changes[name];
  for (const { name, needs, implies = needs?.setting } of SETTING_LIST)
    if (implies && !isGiven(typed[implies]) && changes[name] === undefined) delete typed[name];
  return settingsFrom(typed);
}

/** The schedule, and the settings that are not as they would be by default. */
export function chosenSettings(settings: Settings): ShownSettings {
  const typed = typedOf(settings);
  const isChosen = (setting: (typeof SETTING_LIST)[number]): boolean =>
    isGiven(typed[setting.name]) &&
    (setting.group === "schedule" || settings[setting.key] !== usualValue(setting, typed));
  return Object.fromEntries(SETTING_LIST.filter(isChosen).map(({ name }) => [name, typed[name]]));
}

/** What a change from one set of settings to another outdates. */
export function outdatedBy(before: Settings, after: Settings): Set<Setting["outdates"]> {
  const changed = SETTING_LIST.filter(({ key }) => JSON.stringify(before[key]) !== JSON.stringify(after[key]));
  return new Set(changed.map(({ outdates }) => outdates));
}
