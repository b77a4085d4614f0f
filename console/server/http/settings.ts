import { z } from "zod";
import { type Form, SETTING_LIST, type Setting } from "../../../shared/app/about.ts";
import type { TypedSettings } from "../../../shared/app/settings.ts";

const text = z.string().max(20_000);

const BY_FORM: Record<Form, z.ZodType> = {
  switch: z.boolean(),
  text,
  duration: text,
  count: z.int({ error: "It must be a whole number" }).min(0),
  list: z.array(text).max(100),
  names: z.array(text).max(100),
};

const CLEARABLE = ["maxPages", "loginField", "method", "followEvery", "maxFollow", "maxLoads"];

/** False clears only what a watch can be without. A schedule that fell back to its default would be a surprise. */
function schemaOf({ name, form, without }: Setting): z.ZodType {
  const isClearable = form !== "switch" && (!!without || CLEARABLE.includes(name));
  const kind = form === "list" || form === "names" ? "a list of texts" : form === "count" ? "a whole number" : "a text";
  return isClearable
    ? z.union([BY_FORM[form], z.literal(false)], { error: `It must be ${kind}, or false` })
    : BY_FORM[form];
}

/** Settings in a request. They hold references to secrets, never their values. */
export const SETTINGS_BODY = z.strictObject(
  Object.fromEntries(SETTING_LIST.map((setting) => [setting.name, schemaOf(setting).optional()])),
) as z.ZodType<TypedSettings>;

/** A cookies.txt, or the value of a browser's Cookie header. `cookiesIn` reads it. */
export const COOKIES_BODY = z.string().max(500_000);
