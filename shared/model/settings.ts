import { checkAlerts } from "../alerts/validate.ts";
import { templateAddress } from "../checking/list/template.ts";
import { InputError } from "../errors.ts";
import { isDetail, type Wrapper } from "../readers/examples/wrapper/wrapper.ts";
import { NAME_FORM } from "../text.ts";
import { DAY_MS, parseDuration } from "../time.ts";
import { hostOf, type Settings } from "./records.ts";

export const DEFAULT_MAX_PAGES = 50;
export const MOST_PAGES = 2000;
export const MOST_SHOP_PAGES = 200_000;

const LEAST_KEEP_MS = DAY_MS;

export function checkedTag(tag: string): string {
  if (NAME_FORM.test(tag)) return tag.normalize("NFC").toLowerCase();
  throw new InputError(`"${tag}" cannot be a tag. Use up to 64 letters, digits, dots, dashes and underscores.`);
}

export function keepMsOf(text: string): number {
  const keepMs = parseDuration(text, "--keep");
  if (keepMs < LEAST_KEEP_MS)
    throw new InputError(`--keep is at least 1d, not ${text}. Write days or weeks, as in 90d.`);
  return keepMs;
}

/** Refuses settings that do not fit what a watch has learned. */
export function checkSettings(settings: Settings, wrapper: Wrapper, key: string[]): void {
  const { ignore, pageTemplate } = settings;
  const names = wrapper.fields.map(({ name }) => name);
  for (const name of ignore) {
    if (!names.includes(name))
      throw new InputError(`"${name}" cannot be ignored, since the fields are ${names.join(", ")}.`);
    if (key.includes(name))
      throw new InputError(
        `"${name}" tells rows apart, so it cannot be ignored. Ignore another field, or choose another key.`,
      );
  }
  if (pageTemplate && isDetail(wrapper))
    throw new InputError(
      "A page template is for a listing, and this page has one row. Give each page's address instead.",
    );
  checkAlerts(settings, wrapper, key);
}

/** A list's pages are fetched under its host's lease, so they must all be on that host. */
export function checkTemplate({ pageTemplate }: Settings, urls: string[]): void {
  for (const url of pageTemplate ? urls : []) {
    const address = templateAddress(pageTemplate as string, url, 2);
    if (!address || !/^https?:/.test(address) || hostOf(address) !== hostOf(url))
      throw new InputError(`The page template must give an address on the same host as ${url}, as '?page={n}' does.`);
  }
}
