import { shareOf } from "../../lists.ts";
import type { Listed } from "../../model/snapshot.ts";
import { type Reason, reason } from "../../reasons.ts";
import { fingerprint } from "../../rows/key.ts";
import { counted } from "../../text.ts";
import type { Field, Row } from "../../values/value.ts";
import { type CheckContext, keyFieldsOf } from "./context.ts";
import { isShort, type Link, type ListPage, type ListProgress, NEARLY_ALL, rowsOnPage } from "./list.ts";
import type { PageResult } from "./read-page.ts";

/** How a list ends, with what to tell the owner. With a `fault`, the end is not believed. */
export interface End extends Pick<ListProgress, "end" | "overruns"> {
  remark?: Reason | undefined;
  fault?: Reason;
}

const failure = (rule: string, sign: string, rows: Listed[]): End => ({
  end: "open",
  fault: reason(rule, `${sign}, so ${counted(rows.length, "known row")} cannot be accounted for.`),
});

const lostPager = (count: number): Reason =>
  reason(
    "pager-lost",
    `The list may go on after page ${count}: its pager is no longer found, so only the pages that it had are read.`,
    { do: "give-template" },
  );

/** Tells where a list ends. `parts` grows as the list is read. */
export class Ending {
  private readonly seen = new Set<string>();
  private partsSeen = 0;
  /** The pages running, up to the last one looked at, that had only rows already read. */
  private repeats = 0;
  private readonly copies = new Set<number>();
  private readonly key: Field[];

  constructor(
    private readonly parts: ListPage[],
    private readonly context: CheckContext,
  ) {
    this.key = keyFieldsOf(context);
  }

  /** Whether a page after the first is no part of the list any more. If it is not, and has no rows, it has failed. */
  isPassed(page: PageResult, link: Link): boolean {
    const { rows } = page.reading;
    const isRepeat = rows.length > 0 && this.isRepeat(rows);
    // A busy list may have moved on by a whole page, so one linked page of rows already read is not yet a loop.
    if (isRepeat && link.by === "page" && !this.repeats++) {
      this.copies.add(this.parts.length);
      return false;
    }
    if (isRepeat) return true;
    if (!rows.length ? this.isVoid(page, link) : this.isFiller(rows, link)) return true;
    this.repeats = 0;
    return false;
  }

  /** The verdict on a list that has no way on. `passed` is the link that led past the end, if one did. */
  verdict(passed: Link | undefined): End {
    const { parts } = this;
    const { snapshot, watch } = this.context;
    const isPromised = !!(this.repeats && parts.pop()) || passed?.by === "page";
    const [count, last] = [parts.length, parts.at(-1) as ListPage];
    // A list of one page that promises no other has lost nothing to its end.
    const missing = isPromised || snapshot?.pages ? this.missingRows() : [];
    const beyond = missing.filter(({ page = 0 }) => page >= count);
    const hidden = missing.filter(({ page = 0, missed }) => !missed && page < count && this.copies.has(page));
    if (hidden.length)
      return failure("page-repeated", `Page ${(hidden[0]?.page ?? 0) + 1} repeats an earlier one`, hidden);
    const size = snapshot ? rowsOnPage(snapshot, count - 1).length : 0;
    const hasShrunk = last.rows.length < size;
    if (isShort(parts, snapshot) && (hasShrunk || !beyond.length)) return { end: "closed", overruns: isPromised };
    const lost = (isPromised && !snapshot?.overruns ? missing : beyond).filter(({ missed }) => !missed);
    if (isPromised && !snapshot?.overruns && lost.length)
      return failure("page-missing", `Page ${count} links to a page that has no further rows`, lost);
    // A pager that led here and leads no further is believed. Else a list rarely loses much and ends with a full page.
    if ((isPromised || last.by !== "page") && !hasShrunk && lost.length >= Math.max(3, size / 2))
      return failure(
        "pages-lost",
        `The list had ${snapshot?.pages?.length} pages and now ends with a full page ${count}`,
        lost,
      );
    if (last.by === "memory" && !passed) return { end: "cut", remark: lostPager(count) };
    if (!isPromised && !watch.settings.pageTemplate) return { end: "closed" };
    const evidence = this.remarkOnOpenEnd(isPromised, beyond.length);
    return { end: "open", overruns: isPromised, remark: evidence ? reason("open-end", evidence) : undefined };
  }

  private remarkOnOpenEnd(isPromised: boolean, held: number): string | undefined {
    const count = this.parts.length;
    if (held)
      return `Page ${count + 1} is missing, so its ${counted(held, "known row")} will stand until the list's end is clear.`;
    if (isPromised && !this.context.snapshot?.overruns)
      return `Page ${count} links to a page that has no further rows, so the list may be incomplete.`;
    return !isPromised && count === 1 ? "The page template led to no further rows." : undefined;
  }

  /** A page that is served again may differ in a promoted row or two. */
  private isRepeat(rows: Row[]): boolean {
    const { fields } = this.context.wrapper;
    for (const part of this.parts.slice(this.partsSeen))
      for (const row of part.rows) this.seen.add(fingerprint(row, fields));
    this.partsSeen = this.parts.length;
    const again = rows.filter((row) => this.seen.has(fingerprint(row, fields))).length;
    const usual = Math.max(rows.length, (this.parts.at(-1) as ListPage).rows.length);
    return again === rows.length || again > NEARLY_ALL * usual;
  }

  /** Past its end, a list may still show a promoted row, or other things that a visitor might like. */
  private isFiller(rows: Row[], { by }: Link): boolean {
    const { snapshot } = this.context;
    if (by === "template") return rows.length <= 2 && isShort(this.parts, snapshot);
    // A server that does not know the parameter sends the first page again, as it is by now.
    if (by === "guess") {
      const first = new Set(this.parts[0]?.rows.map((row) => this.keyOf(row)));
      return shareOf(rows, (row) => first.has(this.keyOf(row))) > 0.5;
    }
    if (by !== "memory") return false;
    const known = new Set(snapshot?.rows.map(({ row }) => this.keyOf(row)));
    return !rows.some((row) => known.has(this.keyOf(row)));
  }

  /** Whether a page without rows says that there are none, as an error or a bot wall does not. */
  private isVoid({ fetched, capture, reading }: PageResult, link: Link): boolean {
    const { snapshot } = this.context;
    const followsShortPage = isShort(this.parts, snapshot);
    if (!fetched.ok) {
      const { status = 0 } = fetched;
      const isUntried = link.by === "guess" && this.parts.length === 1 && !snapshot?.pages;
      if (isUntried && (fetched.failure === "robots" || (status >= 400 && status <= 500 && status !== 429)))
        return true;
      const isRefused = status >= 400 && status < 500 && status !== 408 && status !== 429;
      return (
        status === 404 || status === 410 || (isRefused && link.by !== "page" && (followsShortPage || status === 400))
      );
    }
    if (!capture) return false;
    const hadRows = this.parts.length < (snapshot?.pages?.length ?? 1);
    if (hadRows && reading.kind === "broken") return false;
    if (!hadRows && (link.by !== "page" || followsShortPage)) return true;
    const { isSameSite = false, linksOn } = reading.pastRows ?? {};
    return isSameSite && (link.by !== "page" || followsShortPage || !!snapshot?.overruns || !linksOn);
  }

  private missingRows(): Listed[] {
    const found = new Set(this.parts.flatMap(({ rows }) => rows.map((row) => this.keyOf(row))));
    return this.context.snapshot?.rows.filter(({ row }) => !found.has(this.keyOf(row))) ?? [];
  }

  private keyOf(row: Row): string {
    return fingerprint(row, this.key);
  }
}
