import { type EditPlan, emptyJars } from "../../shared/app/edit.ts";
import type { Watch } from "../../shared/model/records.ts";
import { type Setting, settingsByFlag } from "../settings.ts";

const MOST_LISTED = 10;

export function settingText(value: Setting): string {
  if (typeof value === "boolean") return value ? "on" : "off";
  return (Array.isArray(value) ? value.join(", ") : String(value ?? "")) || "none";
}

function choicesOf(watch: Watch): Record<string, Setting> {
  const { name, key, paused, render } = watch;
  return { name, key, ...settingsByFlag(watch), render: !!render, paused };
}

/** A line for each thing that an edit changes, with its old and new value. */
export function editLines({ before, after, addresses, prepare }: EditPlan): string[] {
  const { added, dropped, isMove } = addresses;
  const [old, now] = [choicesOf(before), choicesOf(after)];
  const settings = [...new Set([...Object.keys(old), ...Object.keys(now)])]
    .map((flag) => [flag, settingText(old[flag]), settingText(now[flag])])
    .filter(([, from, to]) => from !== to)
    .map(([flag, from, to]) => `${flag}: ${from} → ${to}`);
  const urls = isMove
    ? [`url: ${dropped[0]} → ${added[0]}`]
    : [...urlLines("add", added), ...urlLines("drop", dropped)];
  const cookies = prepare ? [`cookies: ${prepare === emptyJars ? "empty the jar" : "fill the jar from the file"}`] : [];
  return [...urls, ...settings, ...cookies];
}

export function urlLines(verb: string, urls: string[]): string[] {
  const more = urls.length > MOST_LISTED ? [`${urls.length - MOST_LISTED} more`] : [];
  return [...urls.slice(0, MOST_LISTED), ...more].map((url) => `url: ${verb} ${url}`);
}
