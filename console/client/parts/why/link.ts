import { hereWith } from "../../services/router.ts";

/** Opens a value on its archived page, over whichever screen is shown. By default it is the row's price, as it stands. */
export const whyLink = (
  watch: string,
  ref: string,
  { field, at }: { field?: string | null; at?: string } = {},
): string => hereWith({ why: [watch, ref, at ?? "", field ?? ""].join("/") });

export function partsOfWhy(why: string): { watch: string; ref: string; at: string; field: string } {
  const [watch = "", ref = "", at = "", ...field] = why.split("/");
  return { watch, ref, at, field: field.join("/") };
}
