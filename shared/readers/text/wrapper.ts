import type { StoredWrapper, Traits } from "../../model/reader.ts";

export interface TextWrapper extends StoredWrapper {
  reader: "text";
  /** Without one, the page's main content is read. */
  select?: string | undefined;
}

export const TEXT_TRAITS: Traits<TextWrapper> = {
  noun: "row",
  keyedBy: "all",
  taughtWith: "row",
  silenceIsStock: true,
  shapeOf: ({ fields }) => ({ kind: "text", isList: true, prices: [], shown: fields }),
};
