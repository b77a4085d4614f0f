import { formatOf } from "../../data/format.ts";
import { PageError } from "../../errors.ts";
import { markupOf, pageOf } from "../../html/encode.ts";
import { momentOf } from "../../html/moment.ts";
import { type Print, printOf } from "../../html/print.ts";
import type { ExamplePage, Learned, RawPage, ReaderName, Repair, StoredWrapper } from "../../model/reader.ts";
import type { KnownPage, ReadContext, Reading } from "../../model/reading.ts";
import { READERS } from "../../readers/readers.ts";
import type { Remedy } from "../../reasons.ts";
import { outlineOfPages } from "./outline.ts";
import { ownPageSigns } from "./own-page-signs.ts";

// All that a check makes of a page's bytes. Each job is pure, with plain data in and out, so any thread can do it.

export interface JobInput {
  pages: RawPage[];
}

interface ReaderInput extends JobInput {
  reader: ReaderName;
}

/** The second page, if there is one, is an earlier fetch of the first, and asks for a print. */
function read({ reader, pages, context }: ReaderInput & { context: ReadContext<StoredWrapper, unknown> }): {
  reading: Reading;
  print: Print | undefined;
  /** The dates on the page mean the same until then. */
  holdsUntilMs: number;
} {
  const [page, earlier] = pages as [RawPage, RawPage?];
  const reading = READERS[reader].read(page, context);
  const print = earlier && formatOf(page) === "html" ? printOf(pageOf(page), markupOf(earlier)) : undefined;
  return { reading, print, holdsUntilMs: momentOf(page).holdsUntilMs };
}

const nextPage = ({ reader, pages }: ReaderInput): string | undefined => READERS[reader].nextPage(pages[0] as RawPage);

/** `known` goes with `pages`. */
function repair(input: ReaderInput & { wrapper: StoredWrapper; key: string[]; known: KnownPage<unknown>[] }): Repair {
  const failures = input.pages.map((page, at) => ({ page, known: input.known[at] as KnownPage<unknown> }));
  return READERS[input.reader].repair(input.wrapper, input.key, failures);
}

/** `examples` go with `pages`. */
const learn = ({
  reader,
  pages,
  examples,
}: ReaderInput & { examples: Omit<ExamplePage, "page">[] }): Learned | undefined =>
  READERS[reader].learnFromPages?.(examples.map((one, at) => ({ ...one, page: pages[at] as RawPage })));

const outline = ({ pages }: JobInput): number[] => outlineOfPages(pages);

export const JOBS = { read, nextPage, repair, learn, outline, ownPageSigns };

export type Jobs = typeof JOBS;

/** An error loses its class between threads, so a page's refusal travels as data. */
export type JobResult = { output: unknown } | { refusal: { message: string; remedy: Remedy | undefined } };

export function doJob({ name, input }: { name: string; input: unknown }): JobResult {
  try {
    return { output: JOBS[name as keyof Jobs](input as never) };
  } catch (error) {
    if (error instanceof PageError) return { refusal: { message: error.message, remedy: error.remedy } };
    throw error;
  }
}
