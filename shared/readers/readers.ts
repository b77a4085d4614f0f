import type { RawPage, Reader, ReaderName, Teaching } from "../model/reader.ts";
import type { Watch } from "../model/watch.ts";
import { forAnyPage, isData } from "./any-page.ts";
import { dataReader } from "./data/reader.ts";
import { examplesReader } from "./examples/reader.ts";
import { offersReader } from "./offers/reader.ts";
import { onlyMentionsPrices } from "./text/prose.ts";
import { textReader } from "./text/reader.ts";

/** In the order in which they are asked whether they suit a page. The last suits any. */
export const READERS: Record<ReaderName, Reader> = {
  offers: forAnyPage(offersReader),
  data: forAnyPage(dataReader),
  text: forAnyPage(textReader),
  examples: forAnyPage(examplesReader),
};

export const readerOf = ({ reader }: Pick<Watch, "reader">): Reader => READERS[reader];

const NAMES = Object.keys(READERS) as ReaderName[];

/** The readers whose wrappers can be kept in a file. Offers need none, and are found only in web pages. */
export const IN_FILES: ReaderName[] = NAMES.filter((name) => READERS[name].extract);

/** The reader for an owner who gives these pages, and says this of them. */
export function readerFor(
  pages: RawPage[],
  teaching: Teaching,
  among = pages.some(isData) ? IN_FILES : NAMES,
): ReaderName {
  const name = among.find((one) => READERS[one].suits(pages, teaching)) as ReaderName;
  const isGuess = name === "offers" && !READERS.offers.isSureOf?.(pages);
  return isGuess && pages.every(onlyMentionsPrices) ? "text" : name;
}
