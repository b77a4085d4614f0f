import { buildOf, firstHeading, outlineKept, placeOnPage, titleOf } from "../../../html/outline.ts";
import { commonAncestor, lineage, type PageNode, shownText } from "../../../html/page.ts";
import { spread } from "../../../lists.ts";
import { breakage, type Finding, unusable } from "../../../model/reading.ts";
import { fingerprint } from "../../../rows/key.ts";
import { identifies } from "../../../rows/pair.ts";
import { resemblance } from "../../../rows/spelling.ts";
import { counted, quoted } from "../../../text.ts";
import { type Field, type Row, textOf } from "../../../values/value.ts";
import { standsIn } from "../locate/find-records.ts";
import type { Match } from "../match/match-page.ts";
import { isDetail } from "../wrapper/wrapper.ts";
import { couldBeRow } from "./likeness.ts";
import { firstPlaceOf, SAMPLE } from "./memory.ts";
import { namingFields, sightingsOf, wasAside, whereIs } from "./presence.ts";
import { listInPlace } from "./similar-lists.ts";
import type { Known, View } from "./view.ts";

/** A known row that the wrapper did not return, and the places where the page has it. */
interface MissedRow {
  row: Row;
  nodes: PageNode[];
}

function missedRowsOf(view: View, known: Known): { missedRows: MissedRow[]; scale: number } {
  const sample = spread(view.missing, SAMPLE);
  const namings = namingFields(view.layout, known.rows);
  const by = (fields: (typeof namings)[0]): MissedRow[] =>
    sample.map((row) => ({ row, nodes: sightingsOf(view.page, row, fields) })).filter(({ nodes }) => nodes.length > 0);
  let missedRows: MissedRow[] = [];
  for (const fields of view.survivors.length ? namings.slice(0, 1) : namings)
    if (!missedRows.length) missedRows = by(fields);
  return { missedRows, scale: view.missing.length / (sample.length || 1) };
}

function recallFinding(view: View, known: Known, unread: number): Finding {
  const found = view.survivors.length;
  return breakage(
    "rows-missed",
    `${found + Math.round(unread)} of ${counted(known.rows.length, "known row")} ${found + unread === 1 ? "is" : "are"} on the page; the wrapper found ${found}.`,
  );
}

/** With no rows at all, the page is either a redesign or not the page. Its known rows, or a list like them, tell which. */
export function hasNoRows(view: View, known: Known): Finding | undefined {
  if (view.rows.length) return undefined;
  const { page, wrapper } = view;
  const { memory } = known;
  if (isDetail(wrapper)) {
    const isNamed = known.rows.some((row) =>
      wrapper.fields.some(
        (field) =>
          field.type === "text" &&
          whereIs(page, row, field).some(
            ({ attribute, node, quality }) => !attribute && quality > 0.55 && node.parent?.tag !== "title",
          ),
      ),
    );
    return isNamed
      ? breakage("row-missed", "The known row is on the page, and the wrapper does not find it.")
      : unusable("row-absent", `The page, ${describe(view)}, does not have the known row.`);
  }
  const { missedRows, scale } = missedRowsOf(view, known);
  // A few names may stand in a filter or a sentence. Most of them are the list, whatever became of their values.
  const areMost = missedRows.length * scale >= 0.75 * known.rows.length;
  const inContent = missedRows.filter(({ row, nodes }) =>
    nodes.some((node) => !wasAside(node, known) && (areMost || hasRest(view, known, row, node))),
  );
  const isSamePage =
    memory.outline.length > 0 &&
    outlineKept(page, memory.outline) > 0.7 &&
    titleOf(page) === memory.title &&
    firstHeading(page) === memory.heading;
  const present = inContent.length * scale;
  if (present >= Math.max(1, isSamePage ? 0.35 * known.rows.length : Math.min(0.15 * known.rows.length, 8)))
    return recallFinding(view, known, present);
  const list = listInPlace(page, wrapper, known)?.roots;
  if (list)
    return breakage(
      "unknown-list",
      `The wrapper found no rows. The page has a list of ${list.length}, with ${Math.round(present)} of the ${known.rows.length} known.`,
    );
  if (isSamePage)
    return unusable(
      "list-missing",
      `The page is as it was, but its list of ${known.rows.length} is missing: it is empty, or was not rendered.`,
    );
  return unusable(
    "no-list",
    `The page, ${describe(view)}, has no list like the old one, and none of the known rows. It may be a bot wall, a login, an error page or a new site.`,
  );
}

function describe({ page }: View): string {
  return `which begins ${quoted(shownText(page, { start: 0, end: Math.min(80, page.text.length) }))}`;
}

/** A known row that is gone from the page is news. One that is on the page and was not extracted is breakage. */
/** Whether a record has a known row's own link, and gives a key that is nothing like the one that it still shows. */
function isItself({ rows, matches, layout }: View, known: Known, old: Row, match: Match | undefined): boolean {
  const row = rows[matches.indexOf(match as Match)];
  const links = layout.fields.filter(
    (field) => field.type === "link" && old[field.name] && identifies(field, known.rows),
  );
  return (
    !!row &&
    links.some((field) => fingerprint(old, [field]) === fingerprint(row, [field])) &&
    layout.key.every(({ name }) => resemblance(textOf(old[name]), textOf(row[name])) < 0.3)
  );
}

export function missesKnownRows(view: View, known: Known): Finding | undefined {
  if (!view.missing.length || isDetail(view.wrapper)) return undefined;
  const { missedRows, scale } = missedRowsOf(view, known);
  const matchAt = matchFinder(view.matches);
  const isNew = new Set(view.matches.filter((_, index) => view.pairing[index] === -1));
  const lists = [...new Set(view.matches.map(({ list }) => list?.node as PageNode))];
  const region = commonAncestor(lists);
  const free = missedRows.map(({ row, nodes }) => ({
    row,
    nodes: nodes.filter((node) => !matchAt(node) && !wasAside(node, known)),
  }));
  const isAmongRows = (node: PageNode): boolean =>
    lists.some((list) => list.contains(node)) || (region.contains(node) && region.depth > 2);
  const inList = free.filter(({ row, nodes }) =>
    nodes.some((node) => isAmongRows(node) && hasRest(view, known, row, node)),
  );
  if (inList.length) return recallFinding(view, known, inList.length * scale);
  const holdsKey = (match: Match | undefined, row: Row): boolean =>
    !!match &&
    isNew.has(match) &&
    view.layout.key.every(
      (field) =>
        !row[field.name] ||
        whereIs(view.page, row, field).some((one) => !one.isPart && standsIn(match.record.root, one)),
    );
  const misread = missedRows.filter(({ row, nodes }) => nodes.some((node) => holdsKey(matchAt(node), row)));
  const isMass =
    misread.length >= Math.max(2, 0.5 * Math.min(isNew.size, view.missing.length, SAMPLE)) &&
    misread.length * scale >= 0.2 * known.rows.length;
  if (isMass || misread.some(({ row, nodes }) => nodes.some((node) => isItself(view, known, row, matchAt(node))))) {
    return breakage(
      "other-key",
      `${counted(Math.round(misread.length * scale), "known row")} of ${known.rows.length} are in the list, but the wrapper reads another key for them.`,
    );
  }
  // Where the rows were found in a new place, they may be the copies, and the others the list.
  const listMoved = (view.matches[0]?.list?.fit ?? 1) < known.memory.listFit;
  const moved = free.filter(({ row, nodes }) =>
    nodes.some((node) => hasRest(view, known, row, node) && (listMoved || !isAmongCopies(node, view, matchAt))),
  );
  const leads = moved.some(({ nodes }) => nodes.some((node) => node.order < region.order));
  const isOutnumbered = moved.length * scale > view.rows.length;
  return leads || isOutnumbered || (listMoved && moved.length > 0)
    ? recallFinding(view, known, moved.length * scale)
    : undefined;
}

/** A name in a filter or a sentence is not the row. The row has its other values beside it. */
function hasRest({ page, wrapper }: View, { memory }: Known, row: Row, node: PageNode): boolean {
  const room = memory.recordLength + 100;
  const text = page.text.slice(Math.max(0, node.start - room), node.end + room);
  const others = wrapper.fields.filter(({ name, type, optional }) => row[name] && !optional && type !== "link");
  const isThere = ({ name, type }: Field): boolean => {
    const old = textOf(row[name]);
    if (type === "text") return resemblance(old, text) > 0.2;
    return /\d/.test(text);
  };
  return others.filter(isThere).length >= 0.6 * others.length;
}

/** A box that repeats rows of the list, such as "recently viewed", keeps copies, and those of gone rows linger in it. */
export function isAmongCopies(node: PageNode, view: View, matchAt: (node: PageNode) => Match | undefined): boolean {
  const first = view.matches[0]?.record.root as PageNode;
  const box = lineage(node).findLast((at) => !at.contains(first));
  return spread(view.survivors, 60).some(({ old }) =>
    sightingsOf(view.page, old, view.layout.key).some((other) => box?.contains(other) && !matchAt(other)),
  );
}

export function matchFinder(matches: Match[]): (node: PageNode) => Match | undefined {
  const roots = matches.flatMap((match) => {
    const { root } = match.record;
    return (root.tag !== "#part" ? [root] : root.children.length ? root.children : [root.parent as PageNode]).map(
      (node) => [node, match] as const,
    );
  });
  const byRoot = new Map(roots);
  return (node) => byRoot.get(lineage(node).find((at) => byRoot.has(at)) as PageNode);
}

/** Records that look like rows and matched nothing count against recall too, though no known row is among them. */
export function leavesRowsOut(view: View, known: Known): Finding | undefined {
  const unread = spread(view.leftOut, SAMPLE).filter(
    ({ record }) => !known.memory.leftOut.includes(buildOf(record.root)) && couldBeRow(record, view.wrapper, known),
  );
  const isTelling = view.wrapper.fields.some(({ type, optional }) => type !== "text" && !optional);
  // After a redesign no record is familiar, so as many may be left out as were before.
  if (
    unread.length <= (view.redesigned ? known.memory.leftOutCount : 0) ||
    (!isTelling && unread.length < view.rows.length * 0.2)
  )
    return undefined;
  const sample = shownText(view.page, (unread[0] as Match).record.root);
  return breakage(
    "records-left-out",
    `${counted(unread.length, "record")} in the list, such as ${quoted(sample)}, ${unread.length === 1 ? "looks like a row and fits" : "look like rows and fit"} no pattern.`,
  );
}

/** A healthy list may keep none of its rows, but then it must be the same list, and no side list in its place. */
export function isOtherList(view: View, known: Known): Finding | undefined {
  const [first] = view.matches;
  if (!first?.list) return undefined;
  const wasBeside = first.list.fit < 1 && known.memory.outline.includes(placeOnPage(first.record.root));
  if (wasBeside)
    return unusable(
      "side-list",
      `The list is missing. Only a side list of ${view.rows.length} is left, which is not taken in its place.`,
    );
  if (
    !view.redesigned &&
    view.rows.length < 0.2 * known.rows.length &&
    view.matches.every((match) => firstPlaceOf(match) !== known.memory.usualPlace) &&
    missedRowsOf(view, known).missedRows.length < 0.3 * known.rows.length
  ) {
    return unusable(
      "odd-rows",
      `The list is missing. Of its ${known.rows.length} rows only ${view.rows.length} in odd layouts are left.`,
    );
  }
  if (first.list.fit >= known.memory.listFit - 0.1 || view.survivors.length >= 0.5 * known.rows.length)
    return undefined;
  return breakage(
    "list-moved",
    `The wrapper found ${counted(view.rows.length, "row")} in another part of the page than before, ${view.survivors.length} of them known.`,
  );
}
