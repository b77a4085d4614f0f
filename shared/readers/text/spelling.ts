import { markupOf } from "../../html/encode.ts";
import { comparableText } from "../../values/text.ts";
import type { View } from "./view.ts";

/** How UTF-8 looks when it is read as Windows-1252. */
const GARBLED = /[Â-ï][\x80-\xbfŒ-™]/;

const garbled = (text: string): string => markupOf({ bytes: Buffer.from(text), charset: "windows-1252" });

const typeless = (text: string): string =>
  comparableText(
    text
      .replace(/Â(?= )/g, "")
      .replace(/[‘’‚ʼ]/g, "'")
      .replace(/[“”„«»]/g, '"')
      .replace(/[‐-―−]|--/g, "-"),
  );

/** A block that only has other quotes or dashes, or is served in the wrong encoding, keeps its known words. */
export function spelledAsKnown(view: View, known: string[]): View {
  const had = new Set(known);
  const fresh = view.texts?.filter((text) => !had.has(text)) ?? [];
  if (!fresh.length || !known.length) return view;
  const forms = fresh.some((text) => GARBLED.test(text)) ? [garbled, String] : [String];
  const byForm = new Map(forms.flatMap((form) => known.map((text) => [typeless(form(text)), text] as const)));
  const olds = new Map(fresh.map((text) => [text, byForm.get(typeless(text))]));
  const asKnown = (text: string): string => olds.get(text) ?? text;
  return {
    ...view,
    blocks: view.blocks.map(({ text, apart }) => ({ text: asKnown(text), apart })),
    texts: view.texts?.map(asKnown),
    ranks: new Map([...view.ranks].map(([text, rank]) => [asKnown(text), rank])),
  };
}
