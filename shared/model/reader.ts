import type { Reason } from "../reasons.ts";
import type { Example, Field, FieldType, Row } from "../values/value.ts";
import type { Capture } from "./check.ts";
import type { KnownPage, ReadContext, Reading } from "./reading.ts";
import type { PriceTerms } from "./terms.ts";
import type { WrapperVersion } from "./wrapper-version.ts";

export interface RawPage {
  bytes: Uint8Array;
  url?: string | undefined;
  /** From the Content-Type header. */
  charset?: string | undefined;
  /** What its owner says that a bare `$` or a bare number means. */
  currency?: string | undefined;
  /** The next page, from the Link header. */
  next?: string | undefined;
  /** When it was fetched, if not just now. */
  atMs?: number | undefined;
}

/** The selector that stands for all of a response, even if that has no such tag or is plain text. */
export const WHOLE_PAGE = "body";

/** Data is cheaper to read than a page, and a feed may hold a whole shop. */
export const MAX_DATA_BYTES = 100_000_000;

export type ReaderName = "examples" | "offers" | "text" | "data";

export interface WrapperField extends Field {
  /** Rows may lack it. */
  optional: boolean;
  /** Nobody asked for it. It never stops a watch. */
  suggested?: boolean | undefined;
  /** It ticks by itself, as an age does, so its changes are no news. */
  quiet?: boolean | undefined;
  /** What its examples were among the amounts beside them. Absent if they were neither. */
  price?: PriceMeaning | undefined;
}

export interface PriceMeaning {
  role: "price" | "former";
  terms?: PriceTerms | undefined;
  /** Words in no table, and whether they stood at the price or at another amount. */
  captions?: Record<string, boolean> | undefined;
}

/** What every reader's wrapper has. The rest is the reader's own. */
export interface StoredWrapper {
  format: number;
  /** Absent in those of the first two readers. */
  reader?: ReaderName;
  fields: WrapperField[];
  examples: Example[];
}

export const KINDS = ["listing", "detail", "text"] as const;

/** What a user says of the rows that they want. With no examples, a reader suggests some. */
export interface Teaching {
  examples?: Example[] | undefined;
  /** Overrides the types that the examples suggest. */
  types?: Record<string, FieldType> | undefined;
  /** Overrides the guess whether a page has many rows, one, or prose. */
  kind?: (typeof KINDS)[number] | undefined;
  /** A CSS selector of the text to watch. It implies the kind `text`. */
  select?: string | undefined;
  /** A CSS selector of what is not watched within `select`. */
  exclude?: string | undefined;
  /** New names for columns, by their old ones. */
  rename?: Record<string, string> | undefined;
  drop?: string[] | undefined;
}

export const saysNothing = ({ examples = [], kind, select, exclude, drop = [], rename, types }: Teaching): boolean =>
  !examples.length && !kind && !select && !exclude && !drop.length && !Object.keys({ ...rename, ...types }).length;

/** What an owner says of a page that a watch misreads. */
export interface Correction {
  /** Rows that were missed or misread, as they should be. */
  examples: Example[];
  /** Records that are no rows, each by any values that single it out. */
  notRows: Example[];
  /** Another selector for a text watch. Empty for the page's main text. */
  select?: string | undefined;
  /** Another selector of what it leaves out. Empty for nothing. */
  exclude?: string | undefined;
  /** The page truly has no rows. */
  empty?: boolean | undefined;
  /** The page is right as it is read, with its unsure values and on its terms. */
  accept?: boolean | undefined;
}

/** What the rest of the program may know of a reader. It is light to load, since most commands read no page. */
export interface Traits<Wrapper extends StoredWrapper = StoredWrapper, Memory = unknown> {
  /** What its rows are called. */
  noun: "row" | "offer";
  /** Whether a row's key is all of the key's fields, or the first of them that it has. */
  keyedBy: "all" | "first";
  /** What an owner gives to correct it. A `record` is a row of data, which no page shows. */
  taughtWith: "row" | "record" | "price" | "selector";
  /** A row that says nothing of stock is in stock. */
  silenceIsStock: boolean;
  /** The member of its memory that goes by the fields' names. Absent where those cannot be changed. */
  memoryByField?: string;
  shapeOf(wrapper: Wrapper): Shape;
  /** Whether a row's move from `before` to `after` is reported, if not all are. `fields` are those that are not ignored. */
  isNews?(before: Row, after: Row, fields: Field[], memories: [Memory | null, Memory | null]): boolean;
  /** What to judge a page by that was fetched between two healthy ones, if not by the earlier's memory alone. */
  inHindsight?(earlier: Memory, later: Memory): Memory;
}

export interface Shape {
  /** What its owner calls such a watch. */
  kind: string;
  /** A page has many things, and may go on to another. Otherwise it is about one thing, which may be gone. */
  isList: boolean;
  /** The money fields that are not former prices. */
  prices: string[];
  /** The fields that a preview shows. */
  shown: WrapperField[];
}

/** A page that a wrapper was learned from, with the values that it showed. */
export interface ExamplePage {
  page: RawPage;
  capture: Capture;
  values: Example;
}

/** What came of teaching or repairing a reader. */
export interface Learned<Wrapper = StoredWrapper> extends Pick<WrapperVersion, "captions"> {
  wrapper: Wrapper;
  examplePages?: ExamplePage[] | undefined;
}

/** A page that is accepted as it is leaves the wrapper alone. `empty` is handed back with each later page. */
export type Taught<Wrapper = StoredWrapper> = Learned<Wrapper> | { accepted: Reason; empty?: unknown };

export interface TeachContext<Wrapper, Memory> extends ReadContext<Wrapper, Memory> {
  capture: Capture;
  /** The other pages that the wrapper was learned from. */
  examplePages: ExamplePage[];
  /** The target's last page that had rows, if the correction says that it is empty now. */
  lastWithRows?: RawPage | undefined;
}

export type Repair<Wrapper = StoredWrapper> = (Learned<Wrapper> & { account: Reason }) | { tried: string };

/** What a wrapper makes of some pages, for a person to judge. */
export interface RowsPreview {
  rows: Row[];
  /** Its patterns in words, with the number of rows that each covers. Absent if the rows do not rest on those alone. */
  patterns?: string | undefined;
  /** The text of each record that looked like a row and gave none. */
  leftOut: string[];
  /** What the pages were read as, and what of them is not watched. */
  scope?: string | undefined;
}

/** What a wrapper finds on a page, with no health test. */
export interface Extracted {
  rows: Row[];
  /** How many records looked like rows and gave none. */
  leftOut: number;
  /** Why some prices are only the likeliest. */
  doubts: string[];
}

/** Turns pages into rows. It is pure, with plain data in and out, so that it can run in another thread. */
export interface Reader<Wrapper extends StoredWrapper = StoredWrapper, Memory = unknown> {
  /** Whether it is the reader for an owner who gives these pages and says this of them. */
  suits(pages: RawPage[], teaching: Teaching): boolean;
  /** Whether these pages have rows that no wall would have, however little they show. */
  isSureOf?(pages: RawPage[]): boolean;
  /** A page that shows nothing until its scripts have run is no wall to it. */
  readsScripts?: true;
  learn(pages: RawPage[], teaching: Teaching): Wrapper;
  /** The key where the owner gives none. `fields` are those that it may be made of. */
  keyFor(rows: Row[], fields: Field[]): string[];
  read(page: RawPage, context: ReadContext<Wrapper, Memory>): Reading<Memory>;
  /** The next page of a list whose rows cannot be read. */
  nextPage(page: RawPage): string | undefined;
  /** Whether the pages have these examples' values. */
  covers(pages: RawPage[], examples: Example[]): boolean;
  /** By field, the label that its value stands under on a page. */
  captionsOn?(wrapper: Wrapper, page: RawPage): WrapperVersion["captions"];
  teach(page: RawPage, correction: Correction, context: TeachContext<Wrapper, Memory>): Taught<Wrapper>;
  repair(wrapper: Wrapper, key: string[], failures: { page: RawPage; known: KnownPage<Memory> }[]): Repair<Wrapper>;
  /** For a reader whose readings have an `example`. Undefined unless one wrapper reads all these pages rightly. */
  learnFromPages?(examplePages: ExamplePage[]): Learned<Wrapper> | undefined;
  /** For a reader whose wrappers can be kept in files. */
  extract?(wrapper: Wrapper, page: RawPage): Extracted;
  preview(wrapper: Wrapper, pages: RawPage[]): RowsPreview;
  describe(wrapper: Wrapper): string;
  /** Why it may misread pages of which no row is known. Each rule's id is the same for the same fault on any page. */
  misfits?(wrapper: Wrapper, pages: RawPage[]): Reason[];
  /** The wrapper without what it has kept of a page's content, for a file that others may read. */
  hide?(wrapper: Wrapper): Wrapper;
}

/** A misfit that many a good page has. */
export const SOME_LEFT_OUT = "some-left-out";

/** Enough for a shop's plain, reduced and sold-out pages, and a second template. */
export const MOST_EXAMPLE_PAGES = 6;

export const WRAPPER_FORMAT = 2;

/** Goes up whenever a release may read a page otherwise than the one before. */
export const RULES_VERSION = 2;
