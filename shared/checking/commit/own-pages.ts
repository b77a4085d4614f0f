import { sha256 } from "../../hash.ts";
import { groupedBy, shareOf } from "../../lists.ts";
import { type Following, OWN_PAGE, type OwnPage, type OwnPageResult, type Trouble } from "../../model/follow.ts";
import type { Listed, NextSnapshot, Snapshot } from "../../model/snapshot.ts";
import { type Reason, reason } from "../../reasons.ts";
import type { Difference } from "../../rows/diff.ts";
import { fingerprint } from "../../rows/key.ts";
import { counted, quoted } from "../../text.ts";
import { comparableRowLink } from "../../values/link.ts";
import { titleOfRow } from "../../values/roles.ts";
import type { Row } from "../../values/value.ts";
import { type CheckContext, reportedFieldsOf } from "../read/context.ts";

// Adds to a list's rows what their own pages said, just now or when they were last read.

/** What the list says of a row. When that changes, its page is read again. */
export const printOf = (row: Row, context: CheckContext): string =>
  sha256(fingerprint(row, reportedFieldsOf(context)), "base64url").slice(0, 8);

/** The rows of a snapshot whose own pages were read in the way that they are now. */
const followedIn = (snapshot: Snapshot | undefined, { id }: Following): Listed[] =>
  snapshot?.followed?.id === id ? snapshot.rows : [];

/** `links` are in the order of the rows, and `results` by their addresses. */
export function withOwnPages(
  next: NextSnapshot,
  links: (string | undefined)[],
  results: Record<string, OwnPageResult>,
  context: CheckContext,
): NextSnapshot {
  const { settings } = context.watch;
  const follow = context.watch.follow as Following;
  const names = follow.fields.map(({ name }) => name);
  const olds = new Map(followedIn(next.before, follow).map((one) => [one.id, one]));
  const earlier = earlierPages(next.snapshot.rows, links, olds);
  const reported = follow.fields.filter(({ name, quiet }) => !quiet && !settings.ignore.includes(name));
  const told = new Set(next.differences.map(({ rowId }) => rowId));
  const changes: Difference[] = [];
  const rows = next.snapshot.rows.map((one, at): Listed => {
    const { page, row: known = {} } = earlier[at] ?? {};
    const result = page && results[page.url];
    const { values = known, hasChanged, ...answer } = result ?? {};
    const row = { ...one.row, ...Object.fromEntries(names.map((name) => [name, values[name] ?? null])) };
    const print = printOf(row, context);
    const own = result ? { ...page, trouble: undefined, ...answer, print } : page;
    const before = olds.get(one.id)?.row;
    if (hasChanged && before && !told.has(one.id) && fingerprint(before, reported) !== fingerprint(row, reported))
      changes.push({ kind: "changed", rowId: one.id, before, after: row });
    const unsure = [...(one.unsure ?? []).filter((name) => !names.includes(name)), ...unsureOf(own, print, names)];
    return { ...one, row, own, unsure: unsure.length ? unsure : undefined };
  });
  const joined = new Map(rows.map(({ id, row }) => [id, row]));
  const differences = next.differences.map((one) => ({ ...one, after: one.after && (joined.get(one.rowId) as Row) }));
  return {
    ...next,
    snapshot: { ...next.snapshot, rows, followed: { id: follow.id, fields: names } },
    differences: [...differences, ...changes],
    doubts: [...next.doubts, ...doubtsOf(rows, names, context)],
    remark: next.remark ?? remarkOf(rows),
  };
}

const pathOf = (url: string): string => url.replace(/[?#].*/s, "");

/** For each row, its page with what was known of that. A page that is at another address is due. */
function earlierPages(
  rows: Listed[],
  links: (string | undefined)[],
  olds: Map<string, Listed>,
): ({ page: OwnPage; row?: Row } | undefined)[] {
  const byLink = new Map([...olds.values()].flatMap((one) => (one.own ? [[comparableRowLink(one.own.url), one]] : [])));
  const pairs = rows.flatMap(({ id }, at) => {
    const [was, is] = [olds.get(id)?.own?.url, links[at]];
    return was && is ? { was, is } : [];
  });
  const isRequeried = ({ was, is }: (typeof pairs)[0]): boolean => was !== is && pathOf(was) === pathOf(is);
  const hasNewTokens = pairs.length > 2 && shareOf(pairs, isRequeried) > 0.5;
  return rows.map(({ id }, at) => {
    const url = links[at] ?? olds.get(id)?.own?.url;
    if (!url) return undefined;
    const same = [olds.get(id), byLink.get(comparableRowLink(url))].find(
      (one) => one?.own && comparableRowLink(one.own.url) === comparableRowLink(url),
    );
    const { own, row } = same ?? olds.get(id) ?? {};
    if (same && own && row) return { page: own, row };
    const isSamePage = own && hasNewTokens && pathOf(own.url) === pathOf(url);
    return own && row ? { page: { ...own, url, print: isSamePage ? own.print : undefined }, row } : { page: { url } };
  });
}

/** A page that has never had anything to read leaves its fields empty, and nothing in doubt. */
function unsureOf(page: OwnPage | undefined, print: string, names: string[]): string[] {
  if (!page || (page.trouble?.isFinal && !page.read)) return [];
  return page.print === print && !page.trouble ? [] : (page.print === print && page.trouble?.fields) || names;
}

function inRows([first, ...others]: { row: Row }[], evidence: string): string {
  const title = quoted(titleOfRow(first?.row ?? {}));
  return others.length
    ? `For ${counted(others.length + 1, "row")}, such as ${title}, ${evidence}`
    : `For ${title}, ${evidence}`;
}

function doubtsOf(rows: Listed[], names: string[], { watch }: CheckContext): Reason[] {
  const doubted = rows.filter(({ unsure }) => unsure?.some((name) => names.includes(name)));
  const troubled = doubted.flatMap((one) => (one.own?.trouble ? { row: one.row, ...one.own.trouble } : []));
  const groups = groupedBy(troubled, (one) => `${one.isFinal} ${one.reason.rule}`);
  const doubts = [...groups.values()].map((group) => {
    const [{ reason: why, isFinal, fields }] = group as [Trouble & { row: Row }];
    const evidence = inRows(
      group,
      `the row's own page ${fields ? "leaves a doubt" : "could not be read"}. ${why.evidence}`,
    );
    return reason(isFinal ? OWN_PAGE.gone : OWN_PAGE.failed, evidence, why.remedy);
  });
  const unread = doubted.length - troubled.length;
  if (!unread) return doubts;
  const evidence = `The own pages of ${counted(unread, "row")} are yet to be read. A check reads up to ${watch.settings.maxFollow}.`;
  const remedy = unread > watch.settings.maxFollow ? ({ do: "raise", option: "maxFollow" } as const) : undefined;
  return [...doubts, reason(OWN_PAGE.unread, evidence, remedy)];
}

function remarkOf(rows: Listed[]): Reason | undefined {
  const bare = rows.filter(({ own }) => !own || (own.trouble?.isFinal && !own.read));
  const why = bare[0]?.own?.trouble?.reason.evidence ?? "It has no link.";
  return bare.length ? reason("no-own-page", inRows(bare, `there is no page to add fields from. ${why}`)) : undefined;
}

/** What a past check knew of its rows' pages, for reading its list again. */
export function resultsIn(snapshot: Snapshot | undefined, follow: Following): Record<string, OwnPageResult> {
  const entries = followedIn(snapshot, follow).flatMap(({ own, row }) => {
    if (!own?.askedAtMs) return [];
    const { url, print: _print, ...result } = own;
    return [[url, { ...result, values: row, hasChanged: true }]];
  });
  return Object.fromEntries(entries);
}
