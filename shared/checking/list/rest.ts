import { PageError } from "../../errors.ts";
import { readPage } from "../../html/encode.ts";
import type { Capture } from "../../model/records.ts";
import type { CheckContext } from "../judge.ts";
import type { PageSource } from "../sources.ts";
import { linkAfter } from "./links.ts";
import type { ListResult } from "./walk.ts";

/**
 * After a page that broke the wrapper, fetches the rest of the list unread, so that a repair or a replay finds all of it
 * in the archive. Undefined unless there are several pages and all of them came.
 */
export async function fetchRest(
  source: PageSource,
  standard: CheckContext,
  { pass, look }: ListResult,
): Promise<Capture[] | undefined> {
  const captures = [...pass.captures, look.capture as Capture];
  const asked = [...pass.parts.map(({ url }) => url), pass.next?.url as string];
  // Without rows, nothing shows where a list ends whose pages are all linked or counted onward.
  const most = Math.min(standard.watch.maxPages, (standard.snapshot?.pages?.length ?? 0) + 2);
  let page = standard.snapshot?.pages && look.judgement?.view.page;
  if (!page) return undefined;
  for (let link = linkAfter({ asked, page }, standard); link; link = linkAfter({ asked, page }, standard)) {
    if (captures.length >= most) return most === standard.watch.maxPages || link.by !== "page" ? captures : undefined;
    if (!(await source.hasTime())) return undefined;
    const { fetched, capture } = await source.get(link.url, captures.length);
    if (!fetched.ok) return fetched.status === 404 || fetched.status === 410 ? captures : undefined;
    asked.push(link.url);
    captures.push(capture as Capture);
    try {
      page = readPage(fetched);
    } catch (error) {
      if (error instanceof PageError) return undefined;
      throw error;
    }
  }
  return captures;
}
