import type { Span } from "../../text.ts";
import { commonAncestor, lineage, type Page, type PageNode, shownText, textIndexAt } from "../page.ts";
import { ancestors, isInside, targetOf, writtenLink } from "./controls.ts";
import { isPaging, moveBetween, type PageAddress } from "./counters.ts";
import { CURRENT_MARK, OTHER_WIDGET_MARK, PAGE_WORD, PAGER_MARK } from "./words.ts";

/** A row of page numbers, of which one is this page. */
export interface Pager {
  node: PageNode;
  /** The entry after the current one. */
  next: { node: PageNode; target: PageAddress } | undefined;
  /** Whether the current entry is the last one shown. */
  atEnd: boolean;
  /** The keys of the pages that its other entries lead to. */
  others: string[];
}

interface Entry extends Numeral {
  control: PageNode | undefined;
  target: PageAddress | undefined;
}

const MAX_WRAPPERS = 4;
const MAX_ENTRIES = 2000;

export function pagersOf(page: Page, here: PageAddress): Pager[] {
  return risingRuns(page).flatMap((run) => {
    if (run.length > MAX_ENTRIES || !run.some(({ text }) => controlOf(text))) return [];
    const entries = withoutStrays(run.map((numeral) => entryOf(page, numeral)));
    return (entries.length > 1 && pagerOf(entries, here)) || [];
  });
}

function controlOf(text: PageNode): PageNode | undefined {
  return ancestors(text, MAX_WRAPPERS + 1).find(
    (node) => node.end - node.start < 40 && (node.tag === "a" || node.tag === "option" || writtenLink(node)),
  );
}

function entryOf(page: Page, numeral: Numeral): Entry {
  const control = controlOf(numeral.text);
  return { ...numeral, control, target: control && targetOf(page, control) };
}

/** Drops the neighbours that only happen to fit the run, such as a count of results or a page size. */
function withoutStrays(entries: Entry[]): Entry[] {
  const pairs = entries.slice(1).flatMap((after, index) => {
    const before = entries[index] as Entry;
    return follows(before, after) && (before.target || after.target) ? [commonAncestor([before.text, after.text])] : [];
  });
  const holder = pairs.sort((a, b) => b.depth - a.depth)[0];
  if (!holder) return [];
  const held = entries.filter(({ text }) => holder.contains(text));
  // The current number may stand outside the element that holds the links.
  const lead = entries[entries.indexOf(held[0] as Entry) - 1];
  return lead && !lead.target && follows(lead, held[0] as Entry) && held.every(({ target }) => target)
    ? [lead, ...held]
    : held;
}

function pagerOf(entries: Entry[], here: PageAddress): Pager | undefined {
  const node = commonAncestor(entries.map(({ text }) => text));
  const current = currentOf(entries, node, here);
  if (!current || !countsPages(entries, current, node, here)) return undefined;
  const next = entries.find((entry) => follows(current, entry));
  return {
    node,
    next: next?.control && next.target ? { node: next.control, target: next.target } : undefined,
    atEnd: !entries.some(({ first, target }) => first > current.first && target),
    others: entries.flatMap((entry) => (entry !== next && entry.target ? [entry.target.key] : [])),
  };
}

function currentOf(entries: Entry[], holder: PageNode, here: PageAddress): Numeral | undefined {
  const around = ({ text }: Entry): PageNode[] =>
    ancestors(text, MAX_WRAPPERS + 1).filter((at) => at.depth > holder.depth);
  const joinsRun = (entry: Entry, index: number): boolean => index === 0 || follows(entries[index - 1] as Entry, entry);
  const tests: ((entry: Entry, index: number) => boolean)[] = [
    (entry) => around(entry).some(isMarkedCurrent),
    (entry) => around(entry).some((at) => /^(?:page|true)$/.test(at.attribute("aria-current") ?? "")),
    (entry, index) => !entry.target && joinsRun(entry, index),
    ({ target }) => target?.key === here.key,
    ({ target }) => !target,
    ({ target }) => target !== undefined && sharesCounter(here, target),
  ];
  for (const test of tests) {
    const [found, second] = entries.filter(test);
    if (found && !second) return found;
  }
  return undefined;
}

function isMarkedCurrent(node: PageNode): boolean {
  return node.attribute("selected") !== undefined || CURRENT_MARK.test(node.attribute("class") ?? "");
}

/** Whether the target's page counter is this address's, where none stands for the first page. */
function sharesCounter(here: PageAddress, target: PageAddress): boolean {
  const counters = [...target.counters].filter(([, counter]) => isPaging(counter));
  return (
    counters.length > 0 &&
    counters.every(([id, { kind, value }]) => value === (here.counters.get(id)?.value ?? (kind === "page" ? 1 : 0)))
  );
}

/** Tells pages from sizes, ratings, days and years, which come in rows of numbers too. */
function countsPages(entries: Entry[], current: Numeral, node: PageNode, here: PageAddress): boolean {
  const targets = entries.flatMap(({ target }) => (target && target.key !== here.key ? [target] : []));
  const last = targets.at(-1);
  if (!last) return false;
  const step = moveBetween(targets.at(-2) ?? here, last) ?? moveBetween(last, here);
  if (step && isPaging(step)) return true;
  if (step?.kind === "other" || isInside(node, OTHER_WIDGET_MARK, 4)) return false;
  if (isInside(entries[0]?.text ?? node, PAGER_MARK, 6)) return current.first < 1900;
  const isGrid = node.tag === "tbody" || node.tag === "table";
  if (!step || isGrid || (entries[0] as Entry).first > 1) return false;
  // A filter that is switched on shows in the address, while a first page need not.
  return current.first <= 1 || moveBetween(here, last)?.from !== undefined;
}

/** A number such as `2`, `[2]` or `Page 2`, or a range such as `26-50`. */
export interface Numeral {
  text: PageNode;
  first: number;
  last: number;
}

const MAX_NUMERAL_LENGTH = 20;
/** Room for an ellipsis, or for what is written beside a number for screen readers. */
const MAX_GAP_LENGTH = 40;
const DIGIT = /\p{Nd}/u;
const NUMERAL = /^[\s|[(<«‹·•,:.…/-]*(\d{1,6})(?: ?(?:[-–—~]|\.\.) ?(\d{1,6}))?[\s|\])>»›·•,.…/-]*$/;

/** Unicode keeps each script's digits in order, in blocks of ten. */
function plainDigit(digit: string): string {
  const code = digit.codePointAt(0) as number;
  let zero = code;
  while (DIGIT.test(String.fromCodePoint(zero - 1))) zero--;
  return String((code - zero) % 10);
}

function numeralIn(page: Page, text: PageNode): Numeral | undefined {
  if (text.end - text.start > MAX_NUMERAL_LENGTH) return undefined;
  const shown = page.text.slice(text.start, text.end);
  if (!DIGIT.test(shown)) return undefined;
  const match = NUMERAL.exec(shown) ?? NUMERAL.exec(shown.replace(PAGE_WORD, "").replace(/(?!\d)\p{Nd}/gu, plainDigit));
  return match ? { text, first: Number(match[1]), last: Number(match[2] ?? match[1]) } : undefined;
}

/** The page's runs of rising numbers that stand close together. */
function risingRuns(page: Page): Numeral[][] {
  const runs: Numeral[][] = [];
  let run: Numeral[] = [];
  for (const text of page.texts) {
    const numeral = numeralIn(page, text);
    if (!numeral) continue;
    const previous = run.at(-1);
    if (!previous || numeral.first <= previous.first || text.start - previous.text.end > MAX_GAP_LENGTH) run = [];
    if (run.push(numeral) === 2) runs.push(run);
  }
  return runs;
}

/** Ranges may share a border, as in `0-25` and `25-50`. */
function follows(before: Numeral, after: Numeral): boolean {
  return after.first === before.last + 1 || (before.last > before.first && after.first === before.last);
}

/** How many runs of text after the last row a pager may stand. */
const REACH = 40;

const isControl = (node: PageNode): boolean =>
  node.tag === "a" || node.tag === "button" || node.attribute("onclick") !== undefined;

/** Whether a first page's rows are followed by numbered controls. It matters where they have no address to follow. */
export function hasNumberedControls(page: Page, rows: Span): boolean {
  const from = textIndexAt(page, rows.end);
  const texts = page.texts.slice(from, from + REACH).filter((node) => /[\p{L}\p{N}]/u.test(shownText(page, node)));
  const reads = (node: PageNode | undefined, number: string): boolean =>
    !!node && shownText(page, node).trim() === number;
  return texts.some(
    (node, at) => reads(texts[at - 1], "1") && reads(node, "2") && lineage(node).slice(0, 4).some(isControl),
  );
}
