import type { Span } from "../text.ts";
import type { Field, FieldType, Row } from "../values/value.ts";
import type { Capture } from "./check.ts";
import type { Learned, RawPage, ReaderName, StoredWrapper, TeachContext } from "./reader.ts";
import type { KnownPage } from "./reading.ts";

export type PickKind = "listing" | "detail" | "offers" | "data" | "text";

/** A stretch of a page's visible text, or an element by its order in the document. */
export type Place = Span | { element: number };

/** The members and entries that lead to a value in data. */
export type DataPath = (string | number)[];

/** A member or an entry, as a tree of data shows it. */
export interface Twig {
  step: string | number;
  /** A plain value, or the name of a record. */
  text: string;
  /** How much stands under it. Absent for a plain value. */
  size?: number;
  /** What it has, if it is an array. */
  list?: "records" | "values";
}

export interface Branch {
  /** The first of `total`. */
  twigs: Twig[];
  total: number;
}

/** What a user points at. A click is a stretch of no length. */
export type Pointer = Place | { typed: string } | { path: DataPath };

export interface PreviewRow {
  /** In the order of the columns. Empty where the row has no value. */
  cells: string[];
  places: (Place | null)[];
  /** In place of `places`, for a row of data. */
  paths?: (DataPath | null)[];
}

export interface PreviewColumn extends Field {
  isKey: boolean;
  /** How many of all the rows have a value. */
  filled: number;
  /** It has prices of which nothing says the currency. */
  lacksCurrency?: boolean;
  /** It ticks by itself, so its changes would not be reported. */
  quiet?: boolean;
}

/** What a page shows of the rest of its list. */
export interface Extent {
  /** It links to a next page. */
  hasMorePages?: boolean;
  /** It names no next page, but its address suggests one, which a check tries. */
  mayHaveMorePages?: boolean | undefined;
  /** The list goes on, with no address to follow. */
  hasScriptPager?: boolean | undefined;
  /** Where the list begins, if that is before this page. */
  firstPage?: string | undefined;
  lastPageNumber?: number | undefined;
}

/** What a wrapper makes of a page, for a person to judge. */
export interface Preview extends Extent {
  columns: PreviewColumn[];
  rows: PreviewRow[];
  /** Of which `rows` has the first. */
  total: number;
  /** Records in the list that look like rows and gave none. */
  leftOut: Place[];
  /** How the page was read, and what of it is not watched. */
  scope?: string | undefined;
  /** For a web page's text: the selector of the part that is read, and those of the next smaller and larger one. */
  region?: { select: string | undefined; narrower?: string | undefined; wider?: string | undefined } | undefined;
}

export type Action =
  | { do: "start"; kind: PickKind }
  | { do: "clear" }
  | { do: "add"; at: Pointer; type?: FieldType | undefined }
  | { do: "correct"; at: Pointer; column: string }
  | { do: "list"; at: Pointer }
  | { do: "rename"; column: string; to: string }
  | { do: "retype"; column: string; type: FieldType }
  | { do: "key"; columns: string[] }
  | { do: "report"; column: string }
  | { do: "drop"; column: string }
  | { do: "strike"; row: number }
  | { do: "select"; selector: string };

/** Where a page has the known rows. */
export interface RowMarks {
  /** The values that the wrapper read. */
  found: Place[];
  /** Rows that it did not return. */
  missed: Place[];
}

/** Where a user's picking stands. The rest is its picker's own. */
export interface PickState<Wrapper extends StoredWrapper = StoredWrapper> {
  reader: ReaderName;
  kind: PickKind;
  wrapper: Wrapper;
  /** Without one, it is inferred. */
  key?: string[] | undefined;
  /** Its rows were not suggested, but follow from clicks. */
  isBegunByClick?: boolean | undefined;
}

/** Teaches a reader by what a user points at in a page. */
export interface Picker<State extends PickState = PickState> {
  kinds: PickKind[];
  /** What would be suggested as this kind, or no columns where that would take examples. */
  start(page: RawPage, kind: PickKind | undefined): State;
  /** For a watch that is being taught. */
  resume(wrapper: State["wrapper"], key: string[] | undefined): State;
  /** With the rows that the page had, a correction also fills the columns that it can. */
  act(state: State, page: RawPage, action: Action, known?: Row[]): State;
  /** `body` is what was posted for the page. */
  preview(state: State, page: RawPage, body?: string): Preview;
  keyOf(state: State, page: RawPage): string[];
  /** What to store of a state: for a new watch, or with `context` for one that is being taught. */
  learned(state: State, page: RawPage, capture: Capture, context?: TeachContext<State["wrapper"], unknown>): Learned;
  /** Where a page that was read rightly has its rows. */
  marksOfHealthy(state: State, page: RawPage): RowMarks;
  /** Where a page that failed has the known rows. */
  marksOfFailed(state: State, page: RawPage, known: KnownPage<unknown>): RowMarks;
}
