// What an answer says of its own failure.

import { plainOf } from "../../data/leaves.ts";
import { entriesOf, itemsAt, memberOf } from "../../data/lists.ts";
import { isMembers, type Members } from "../../json.ts";
import { isMoney } from "../../values/value.ts";
import type { DataRow, Document } from "./extract.ts";
import { wordsOf } from "./names.ts";
import { flagOf } from "./values.ts";
import type { DataWrapper } from "./wrapper.ts";

/** The parts in which an answer speaks of itself. */
const ABOUT = /^_?(?:meta(?:data)?|status|(?:response_?)?header)$/i;
const INCOMPLETE = /^(?:is )?(?:timed out|(?:incomplete|partial)(?: results?)?|degraded)$/;
const REMARK = /^(?:message|msg|warnings?|notice)$/i;
const FAILED = /\b(?:limit exceeded|incomplete|partial results?|timed out|temporarily unavailable|failed to)\b/i;
const ERROR = /^(?:\w+:)?(?:errors?|fault|exception)(?:_?message)?$/i;
const MOST_ERROR_MEMBERS = 4;

/** A stream of records that fails ends with its error. */
function topsOf({ data: { root, format } }: Document): Members[] {
  if (!Array.isArray(root)) return [root, format === "xml" && Object.values(root as object)[0]].filter(isMembers);
  const [first, last] = [root[0], root.at(-1)];
  if (!isMembers(first) || !isMembers(last)) return [];
  const names = Object.keys(last);
  return names.length <= MOST_ERROR_MEMBERS && names.filter((name) => name in first).length * 2 < names.length
    ? [last]
    : [];
}

export function errorIn(document: Document): string | undefined {
  const tops = topsOf(document);
  const parts = tops
    .flatMap(Object.entries)
    .flatMap(([key, part]): Members[] => (ABOUT.test(key) && isMembers(part) ? [part] : []));
  const holders = [...tops, ...parts];
  for (const [key, value] of holders.flatMap(Object.entries)) {
    const [first] = entriesOf(value);
    const said = plainOf(memberOf(first, "message")) ?? plainOf(first);
    const isError =
      (ERROR.test(key) && (isMembers(first) ? Object.keys(first).length : said && said !== "0" && said !== "false")) ||
      (REMARK.test(key) && FAILED.test(String(said)));
    const isDenied =
      (/^(?:success|ok)$/i.test(key) && value === false) ||
      (key === "status" && /^(?:error|fail\w*|partial|[45]\d\d)$/i.test(String(value)));
    if (isError || isDenied)
      return String(
        (isError && typeof said === "string" && said) ||
          holders.map((one) => plainOf(one.message)).find(Boolean) ||
          key,
      );
    if (flagOf(said ?? "") && INCOMPLETE.test(wordsOf(key))) return key;
  }
  const failed = Number(memberOf(tops[0]?._shards, "failed"));
  return failed > 0 ? `failed shards: ${failed}` : undefined;
}

/** How many entries of the rows' lists have failed by themselves: a null, an error, or a price without its name. */
export function holesIn({ patterns }: DataWrapper, { data }: Document, leftOut: DataRow[]): number {
  const isHole = (entry: unknown): boolean => {
    const names = isMembers(entry) ? Object.keys(entry) : undefined;
    if (!names) return entry === null;
    return names.length <= MOST_ERROR_MEMBERS && names.some((name) => ERROR.test(name) && memberOf(entry, name));
  };
  const lists = patterns.flatMap(({ list }) => {
    const step = list.at(-1);
    if (typeof step !== "string") return step ? [] : [data.root];
    return itemsAt(data, list.slice(0, -1)).map(({ value }) => memberOf(value, step));
  });
  const nameless = leftOut.filter(({ row }) => Object.values(row).every((value) => !value || isMoney(value)));
  return lists.filter(Array.isArray).reduce((sum, entries) => sum + entries.filter(isHole).length, nameless.length);
}
