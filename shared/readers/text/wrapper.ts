import { type StoredWrapper, type Traits, WRAPPER_FORMAT } from "../../model/reader.ts";

/** Which part of a page is read, as CSS selectors. */
export interface Part {
  /** Without one, the page's main content is read. */
  select?: string | undefined;
  /** What is left out of that. */
  exclude?: string | undefined;
}

export interface TextWrapper extends StoredWrapper, Part {
  reader: "text";
}

export const textWrapper = (select: string | undefined, exclude?: string): TextWrapper => ({
  format: WRAPPER_FORMAT,
  reader: "text",
  fields: [{ name: "text", type: "text", optional: false, prose: true }],
  examples: [],
  ...(select && { select }),
  ...(select && exclude && { exclude }),
});

export const TEXT_TRAITS: Traits<TextWrapper> = {
  noun: "row",
  keyedBy: "all",
  taughtWith: "selector",
  silenceIsStock: true,
  shapeOf: ({ fields }) => ({ kind: "text", isList: true, prices: [], shown: fields }),
};
