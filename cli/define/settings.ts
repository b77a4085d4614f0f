import { type Command, InvalidArgumentError, Option } from "commander";
import { type Form, SETTING_LIST, type Setting, type SettingName } from "../../shared/app/about.ts";
import { optionKey } from "../../shared/app/errors.ts";
import { commaSeparated, repeated } from "../input/options.ts";

type Listed = (typeof SETTING_LIST)[number];

const GROUPS: Record<Setting["group"], string> = {
  reading: "What to read:",
  schedule: "When to check:",
  reporting: "What to report and keep:",
  access: "How to reach the site:",
};

const PARSERS: Partial<Record<Form, (value: string, earlier: never) => unknown>> = {
  list: repeated,
  names: commaSeparated,
  count(value) {
    if (!/^\d{1,9}$/.test(value)) throw new InvalidArgumentError("Give a whole number.");
    return Number(value);
  },
};

function optionOf({ name, form, value = form, about, usual, needs, excludes }: Listed, tellsDefault: boolean): Option {
  const description = [
    needs && `with --${optionKey(needs.setting)},`,
    about,
    form === "list" && "(repeatable)",
    tellsDefault && usual !== undefined && typeof usual !== "function" && `(default: ${usual})`,
  ];
  const option = new Option(
    `--${optionKey(name)}${form === "switch" ? "" : ` <${value}>`}`,
    description.filter(Boolean).join(" "),
  );
  const parser = PARSERS[form];
  return (parser ? option.argParser(parser as (value: string) => unknown) : option).conflicts(excludes ?? []);
}

/** The options of some settings, for a command that fetches pages without a watch. */
export function withSettings(command: Command, ...names: SettingName[]): Command {
  for (const setting of SETTING_LIST.filter(({ name }) => names.includes(name)))
    command.addOption(optionOf(setting, true));
  return command;
}

export const withFetching = (command: Command): Command => withSettings(command, "delay", "ignoreRobots");

export const withAccess = (command: Command): Command =>
  withCookieFile(withSettings(command, "header", "basicAuth", "proxy"));

const withCookieFile = (command: Command): Command =>
  command.option("--cookies <file>", "a browser's cookies.txt to start from");

/** The options of every setting. An edit has no defaults, and can also take a setting away. */
export function withAllSettings(command: Command, purpose: "add" | "edit"): Command {
  const settings = SETTING_LIST.filter(({ isFixed }) => purpose === "add" || !isFixed);
  for (const [group, heading] of Object.entries(GROUPS)) {
    command.optionsGroup(heading);
    for (const setting of settings.filter((one) => one.group === group))
      command.addOption(optionOf(setting, purpose === "add"));
  }
  withCookieFile(command);
  if (purpose === "add") return command;
  command.optionsGroup("To undo a setting:");
  for (const { name, without } of settings) if (without) command.option(`--no-${optionKey(name)}`, without);
  return command.option("--no-cookies", "empty the cookie jar");
}
