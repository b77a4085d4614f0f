import { z } from "zod";
import { type Form, SETTING_LIST, type Setting } from "../../../shared/app/about.ts";
import { type Settings, type ShownSettings, type TypedSettings, typedOf } from "../../../shared/app/settings.ts";

const text = z.string().max(2000);

const BY_FORM: Record<Form, z.ZodType> = {
  switch: z.boolean(),
  text,
  duration: text,
  count: z.int({ error: "It must be a whole number" }).min(0),
  list: z.array(text).max(100),
  names: z.array(text).max(100),
};

const PUBLIC = SETTING_LIST.filter(({ isPrivate }) => !isPrivate);

/** False clears only what a watch can be without. A schedule that fell back to its default would be a surprise. */
function schemaOf({ name, form, without }: Setting): z.ZodType {
  const isClearable = form !== "switch" && (!!without || name === "maxPages");
  const kind = form === "list" || form === "names" ? "a list of texts" : form === "count" ? "a whole number" : "a text";
  return isClearable
    ? z.union([BY_FORM[form], z.literal(false)], { error: `It must be ${kind}, or false` })
    : BY_FORM[form];
}

/** Settings in a request. Credentials and proxies are neither shown nor set here. */
export const SETTINGS_BODY = z.strictObject(
  Object.fromEntries(PUBLIC.map((setting) => [setting.name, schemaOf(setting).optional()])),
) as z.ZodType<TypedSettings>;

export function publicSettings(settings: Settings): ShownSettings {
  const typed = typedOf(settings);
  return Object.fromEntries(PUBLIC.map(({ name }) => [name, typed[name]]));
}
