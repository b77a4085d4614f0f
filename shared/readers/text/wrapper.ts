import { type StoredWrapper, type Traits, WRAPPER_FORMAT } from "../../model/reader.ts";

export interface TextWrapper extends StoredWrapper {
  reader: "text";
  /** Without one, the page's main content is read. */
  select?: string | undefined;
}

export const textWrapper = (select: string | undefined): TextWrapper => ({
  format: WRAPPER_FORMAT,
  reader: "text",
  fields: [{ name: "text", type: "text", optional: false, prose: true }],
  examples: [],
  ...(select && { select }),
});

export const TEXT_TRAITS: Traits<TextWrapper> = {
  noun: "row",
  keyedBy: "all",
  taughtWith: "selector",
  silenceIsStock: true,
  shapeOf: ({ fields }) => ({ kind: "text", isList: true, prices: [], shown: fields }),
};
