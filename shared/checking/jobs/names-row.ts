import { pageOf } from "../../html/encode.ts";
import type { RawPage } from "../../model/reader.ts";
import { isData } from "../../readers/any-page.ts";
import { titleOfRow } from "../../values/roles.ts";
import type { Row } from "../../values/value.ts";

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** Whether a page has at least half of a row's title, however it words the rest. */
export function namesRow(page: RawPage, row: Row): boolean {
  if (isData(page)) return true;
  const text = lettersOf(pageOf(page).text);
  const pieces = lettersOf(titleOfRow(row)).match(/.{4}/gu) ?? [];
  return pieces.filter((piece) => text.includes(piece)).length * 2 >= pieces.length;
}
