import type { Watch } from "../../shared/app/basics.ts";
import type { EditPlan } from "../../shared/app/edit.ts";
import { type TypedSettings, typedOf } from "../../shared/app/settings.ts";
import { optionKey } from "../wording/command-line.ts";

const MOST_LISTED = 10;

type Value = string | number | boolean | string[] | undefined;

/** Settings under the names of their options, which are also their keys in a watch file. */
export const byKey = (typed: TypedSettings): Record<string, Value> =>
  Object.fromEntries(Object.entries(typed).map(([name, value]) => [optionKey(name), value]));

export function settingText(value: Value): string {
  if (typeof value === "boolean") return value ? "on" : "off";
  return (Array.isArray(value) ? value.join(", ") : String(value ?? "")) || "none";
}

const choicesOf = ({ name, key, paused, settings }: Watch): Record<string, Value> => ({
  name,
  key,
  ...byKey({ every: undefined, ...typedOf(settings) }),
  paused,
});

/** A line for each thing that an edit changes, with its old and new value. */
export function editLines({ before, after, addresses, cookies, columns }: EditPlan): string[] {
  const { added, dropped, isMove } = addresses;
  const [old, now] = [choicesOf(before), choicesOf(after)];
  const settings = [...new Set([...Object.keys(old), ...Object.keys(now)])]
    .map((flag) => [flag, settingText(old[flag]), settingText(now[flag])])
    .filter(([, from, to]) => from !== to)
    .map(([flag, from, to]) => `${flag}: ${from} → ${to}`);
  const urls = isMove
    ? [`url: ${dropped[0]} → ${added[0]}`]
    : [...urlLines("add", added), ...urlLines("drop", dropped)];
  const jar = cookies === undefined ? [] : [`cookies: ${cookies ? "fill the jar from the file" : "empty the jar"}`];
  const reshaping = [
    ...Object.entries(columns.rename ?? {}).map(([from, to]) => `${from} → ${to}`),
    ...(["drop", "restore"] as const).flatMap((verb) => columns[verb]?.map((name) => `${verb} ${name}`) ?? []),
  ];
  return [...urls, ...reshaping.map((line) => `column: ${line}`), ...settings, ...jar];
}

export function urlLines(verb: string, urls: string[]): string[] {
  const more = urls.length > MOST_LISTED ? [`${urls.length - MOST_LISTED} more`] : [];
  return [...urls.slice(0, MOST_LISTED), ...more].map((url) => `url: ${verb} ${url}`);
}
