import type { Following } from "../../model/follow.ts";
import type { RawPage, StoredWrapper } from "../../model/reader.ts";
import { isData } from "../../readers/any-page.ts";
import type { Reason } from "../../reasons.ts";
import type { Row } from "../../values/value.ts";
import { mislabelledOn } from "./captions.ts";
import { namesRow } from "./names-row.ts";
import { isBuiltOtherwise } from "./outline.ts";

/** What shows whether a row's own page is the one that was meant, and is read rightly. */
export interface OwnPageSigns {
  isData: boolean;
  namesRow: boolean;
  isBuiltOtherwise: boolean;
  /** By field, why its value may be something else. */
  mislabelled: Map<string, Reason>;
}

interface OwnPageInput {
  pages: RawPage[];
  row: Row;
  follow: Following;
  wrapper: StoredWrapper;
  watchName: string;
}

export function ownPageSigns({ pages, row, follow, wrapper, watchName }: OwnPageInput): OwnPageSigns {
  const page = pages[0] as RawPage;
  return {
    isData: isData(page),
    namesRow: namesRow(page, row),
    isBuiltOtherwise: isBuiltOtherwise(page, follow),
    mislabelled: mislabelledOn(page, wrapper, follow, watchName),
  };
}
