import { typedOf } from "../model/typed-settings.ts";
import type { Watch } from "../model/watch.ts";
import { byKey } from "../reasons.ts";
import type { EditPlan } from "./edit.ts";

const MOST_LISTED = 10;

type Value = string | number | boolean | string[] | undefined;

/** Values by their keys in a watch file. */
export type Shown = Record<string, Value>;

function settingText(value: Value): string {
  if (typeof value === "boolean") return value ? "on" : "off";
  return (Array.isArray(value) ? value.join(", ") : String(value ?? "")) || "none";
}

const choicesOf = ({ name, key, paused, settings }: Watch): Shown => ({
  name,
  key,
  ...byKey({ every: undefined, ...typedOf(settings) }),
  paused,
});

/** A line for each value that differs, with the old one if there is an `old`. */
export function changedLines(old: Shown | undefined, now: Shown): string[] {
  return [...new Set([...Object.keys(old ?? {}), ...Object.keys(now)])].flatMap((key) => {
    const [from, to] = [old?.[key], now[key]];
    const absent = typeof (from ?? to) === "boolean" ? false : undefined;
    const [before, after] = [settingText(from ?? absent), settingText(to ?? absent)];
    return before === after ? [] : `${key}: ${old ? `${before} → ` : ""}${after}`;
  });
}

/** A line for each thing that an edit changes, with its old and new value. */
export function editLines({ before, after, addresses, cookies, columns }: EditPlan): string[] {
  const { added, dropped, isMove } = addresses;
  const settings = changedLines(choicesOf(before), choicesOf(after));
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
