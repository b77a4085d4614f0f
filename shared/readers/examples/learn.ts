import { InputError } from "../../errors.ts";
import type { Page } from "../../html/page.ts";
import type { Teaching } from "../../model/reader.ts";
import { reshaped } from "../fields/reshape.ts";
import { learnWrapper } from "./generalise/learn.ts";
import { withMeanings } from "./generalise/meanings.ts";
import { withUnmatchedRecords } from "./repair/unmatched-records.ts";
import { suggestWrapper } from "./suggest/suggest.ts";
import { isDetail, typesOf, type Wrapper } from "./wrapper/wrapper.ts";

export function wrapperFrom(pages: Page[], teaching: Teaching): Wrapper {
  const { examples = [], rename = {}, drop = [], types = {} } = teaching;
  if (!pages.length) throw new InputError("Give at least one page to learn from.");
  if (examples.length)
    return reshaped(
      withMeanings(pages.reduce(withUnmatchedRecords, learnWrapper(pages, examples, teaching)), pages),
      rename,
      drop,
    );
  const suggested = reshaped(suggestWrapper(pages, teaching.kind), rename, drop);
  return Object.keys(types).length
    ? withMeanings(
        learnWrapper(pages.slice(0, 1), suggested.examples, {
          types: { ...typesOf(suggested), ...types },
          kind: isDetail(suggested) ? "detail" : "listing",
        }),
        pages.slice(0, 1),
      )
    : suggested;
}
