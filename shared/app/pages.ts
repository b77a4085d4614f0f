import { dataOf } from "../data/decode.ts";
import { InputError, PageError } from "../errors.ts";
import { pageOf, startOf } from "../html/encode.ts";
import type { Offer } from "../model/offer.ts";
import type { Extracted, RawPage, RowsPreview, Teaching } from "../model/reader.ts";
import type { Explanation } from "../model/reading.ts";
import { isData, refuseWalls } from "../readers/any-page.ts";
import { explained } from "../readers/offers/health/explain.ts";
import { offersOf, readProduct } from "../readers/offers/product/product.ts";
import { IN_FILES, READERS, readerFor } from "../readers/readers.ts";
import { readerOfFile, type Wrapper } from "../readers/wrapper-files.ts";
import { counted } from "../text.ts";
import { type Row, textOf } from "../values/value.ts";

// What is done with pages alone, with nothing stored.

export interface LearnedPages {
  wrapper: Wrapper;
  preview: RowsPreview;
  /** It has links, and a page has no address to resolve them against. */
  lacksBase: boolean;
}

export function learnPages(pages: RawPage[], teaching: Teaching): LearnedPages {
  const reader = READERS[readerFor(pages, teaching, IN_FILES)];
  const wrapper = reader.learn(pages, teaching) as Wrapper;
  const preview = reader.preview(wrapper, pages);
  const links = wrapper.fields.filter(({ type }) => type === "link");
  const lacksBase = preview.rows.some((row) => links.some(({ name }) => row[name] && !URL.canParse(textOf(row[name]))));
  return { wrapper, preview, lacksBase };
}

/** The rows of a page, how many records looked like rows and gave none, and which prices are only the likeliest. */
export const extractPage = (wrapper: Wrapper, page: RawPage): Extracted =>
  READERS[readerOfFile(wrapper)].extract?.(wrapper, page) as Extracted;

/** What a page gave, with what deserves a word. With a `fault`, its rows are not to be trusted. */
export interface PageRows<Item> {
  rows: Item[];
  warnings: string[];
  fault?: PageError | undefined;
}

/** Refuses a page that gives no rows. `source` names it. */
export function checkedRows(wrapper: Wrapper, page: RawPage, source: string): PageRows<Row> {
  const { rows, leftOut, doubts } = extractPage(wrapper, page);
  if (!rows.length) refuseWalls([page], `${source}: `);
  if (!rows.length) throw new PageError(`${source}: the wrapper finds no rows. If the page has some, learn it again.`);
  const empty = wrapper.fields.find(
    ({ name, optional }) => !optional && rows.length > 2 && rows.every((row) => !row[name]),
  );
  const warnings = [
    leftOut ? `${source}: left out ${counted(leftOut, "record")} that fit no pattern.` : [],
    doubts.length ? `${source}: ${counted(doubts.length, "price")} in doubt, such as where ${doubts[0]}.` : [],
  ].flat();
  const fault =
    empty &&
    new PageError(`${source}: "${empty.name}" is empty in every row. If the page shows it, learn the page again.`);
  return { rows: rows.map((row) => ({ ...row, _page: source })), warnings, fault };
}

/** Refuses a page that has no offers. */
export function checkedOffers(
  { offers, doubts }: ReturnType<typeof offersOn>,
  page: RawPage,
  source: string,
): PageRows<Omit<Offer, "isUsed"> & { _page: string }> {
  if (!offers.some(({ price }) => price)) refuseWalls([page], `${source}: `);
  if (!offers.length)
    throw new PageError(`${source}: no offers, since this does not look like the page of one product.`, {
      remedy: { do: "learn-list" },
    });
  return {
    rows: offers.map(({ isUsed: _, ...offer }) => ({ ...offer, _page: source })),
    warnings: doubts.map((doubt) => `${source}: in doubt, since ${doubt}.`),
  };
}

export function offersOn(raw: RawPage): { offers: Offer[]; doubts: string[]; explanation: () => Explanation } {
  const page = pageOf(raw);
  const product = readProduct(page);
  const isSettled = product.offers[0]?.source !== "visible";
  const doubts = [
    (!isSettled && product.prices.main?.area.doubt) || [],
    product.doubts.flatMap((one) => (one.offers.length ? one.evidence : [])),
  ].flat();
  return { offers: offersOf(page), doubts, explanation: () => explained(page, product) };
}

/** Refuses a file that is past the limits, or is neither a page nor data. */
export function checkedPageFile(file: RawPage, path: string): RawPage {
  let start: string;
  try {
    if (isData(file)) dataOf(file);
    start = isData(file) ? startOf(file, 2000) : pageOf(file).text.slice(0, 2000);
  } catch (error) {
    throw error instanceof PageError ? new InputError(`${path}: ${error.message}`) : error;
  }
  if (!/^%PDF-|^(From|MIME-Version): |\0/.test(start)) return file;
  throw new InputError(`${path} is not an HTML page. Save the page as "HTML only", and unpack it if it is compressed.`);
}

export { MAX_DATA_BYTES } from "../model/reader.ts";

export type { Wrapper } from "../readers/wrapper-files.ts";
