import type { Finding } from "../../health/verdict.ts";
import type { Page } from "../../page/page.ts";

import { isDetail } from "../../wrapper/wrapper.ts";
import { type Part, partOf } from "../advance.ts";
import { type Judgement, judge, type Standard } from "../judge.ts";
import { examine, type Look } from "../look.ts";
import type { Capture } from "../records.ts";
import type { Source } from "../sources.ts";
import { Ending } from "./ending.ts";
import { type Link, linkAfter } from "./links.ts";
import { pageStandards, snapshotOfPage } from "./page-standard.ts";
import { templateLink } from "./template.ts";

/** A target's pages as far as they have been read. Plain JSON. */
export interface Pass {
  parts: Part[];
  captures: Capture[];
  remarks: string[];
  next: Link | undefined;
}

export interface Walk {
  /** `paused`: the source had no time for more. */
  end: "read" | "paused" | "failed";
  pass: Pass;
  /** The last page that was looked at. */
  look: Look;
  fault?: Finding | undefined;
}

export const passFrom = (url: string): Pass => ({ parts: [], captures: [], remarks: [], next: { url } });

/**
 * Reads a target page by page, and judges each. It stops at the end, on a loop, at the watch's limit or at the first
 * page that fails. With `isVouched`, the owner's word stands in for the health test.
 */
export async function walk(source: Source, standard: Standard, pass: Pass, isVouched = false): Promise<Walk> {
  const { watch } = standard;
  const { parts } = pass;
  const standardOf = pageStandards(standard);
  const ending = new Ending(parts, isVouched ? { ...standard, snapshot: undefined } : standard);
  for (;;) {
    const [link, index] = [pass.next as Link, parts.length];
    const judgeOf = (page: Page): Judgement => {
      const judgement = judge(page, standardOf(page, index));
      return isVouched && (!index || judgement.view.rows.length) ? { ...judgement, finding: undefined } : judgement;
    };
    const look = await examine(() => source.get(link.url, index), judgeOf, source.isLive);
    const { fault } = look;
    if (index && ending.isAt(look, link)) {
      pass.next = link.isTrial
        ? templateLink(watch.pageTemplate as string, parts[0]?.url as string, link.url)
        : undefined;
    } else if (fault) {
      const reason = index ? `Page ${index + 1} of the list failed (${link.url}). ${fault.reason}` : fault.reason;
      return { end: "failed", pass, look, fault: { ...fault, reason } };
    } else take(pass, look, standard, isVouched);
    if (!pass.next) return ended(pass, look, ending.doubt());
    if (parts.length >= watch.maxPages) return cut(pass, look);
    if (!(await source.mayGoOn())) return { end: "paused", pass, look };
  }
}

/** Adds a trusted page to the pass, and finds the way on. */
function take(pass: Pass, look: Look, standard: Standard, isVouched: boolean): void {
  const { snapshot, wrapper } = standard;
  const { view } = look.judgement as Judgement;
  const forgets = isVouched && view.rows.length > 0;
  const memory = snapshot && !forgets ? snapshotOfPage(snapshot, pass.parts.length).memory : undefined;
  pass.parts.push(partOf((pass.next as Link).url, view, memory));
  pass.captures.push(look.capture as Capture);
  pass.remarks.push(...[look.remark, look.fetched.ok && look.fetched.remark].flatMap((remark) => remark || []));
  const [first, last] = [view.matches[0], view.matches.at(-1)];
  const rows = first && last && { start: first.record.root.start, end: last.record.root.end };
  const asked = pass.parts.map(({ url }) => url);
  pass.next = rows && !isDetail(wrapper) ? linkAfter({ asked, page: view.page, rows }, standard) : undefined;
}

function ended(pass: Pass, look: Look, reason: string | undefined): Walk {
  return reason
    ? { end: "failed", pass, look: { ...look, capture: pass.captures[0] ?? null }, fault: { kind: "unusable", reason } }
    : { end: "read", pass, look };
}

function cut(pass: Pass, look: Look): Walk {
  const goesOn = pass.next?.isGuess ? "may go on" : "goes on";
  pass.remarks.push(`The list ${goesOn} after page ${pass.parts.length}, where --max-pages cut it.`);
  return { end: "read", pass, look };
}
