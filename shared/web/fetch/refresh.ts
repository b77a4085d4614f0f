import { PageError } from "../../errors.ts";
import { pageOf, startOf } from "../../html/encode.ts";
import { lineage, type Page } from "../../html/page.ts";
import { wallOn } from "../../html/regions/walls.ts";
import type { RawPage } from "../../model/reader.ts";
import { parseWebUrl } from "./request.ts";

/** HTML, "shared declarative refresh steps": seconds, and then perhaps an address. */
const REFRESH = /^\s*([\d.]+)(?:\s*[;,]\s*|\s+)(?:url\s*=\s*)?(?:"([^"]*)|'([^']*)|(\S.*))/is;
const MENTION = /http-equiv\s*=\s*["']?refresh/i;
const HEAD_BYTES = 65_536;
/** A longer wait is a session's time running out, or a page that is there to be read. */
const LONGEST_WAIT_SECONDS = 10;
const MOST_TEXT_OF_A_SIGNPOST = 500;

/** Where a page sends a browser in place of showing anything itself, by a `Refresh` header or its `meta` element. */
export function refreshTarget(raw: RawPage & { url: string }, header: string | undefined): URL | undefined {
  if (header === undefined && !MENTION.test(startOf(raw, HEAD_BYTES))) return undefined;
  const page = unlessPastLimits(raw);
  if (!page) return undefined;
  const [, wait = "", ...spellings] = REFRESH.exec(header ?? metaRefreshOf(page) ?? "") ?? [];
  const address = spellings.find(Boolean);
  const seconds = Number.parseInt(wait, 10) || 0;
  if (!address || seconds > (page.text.length > MOST_TEXT_OF_A_SIGNPOST ? 0 : LONGEST_WAIT_SECONDS)) return undefined;
  // To follow a bot check's refresh would be to pass it.
  if (["bot-check", "waiting-room"].includes(wallOn(page)?.rule ?? "")) return undefined;
  const target = parseWebUrl(address, new URL(page.base ?? raw.url));
  return withoutFragment(target.href) === withoutFragment(raw.url) ? undefined : target;
}

/** Whoever reads the page will say that it is. */
function unlessPastLimits(raw: RawPage): Page | undefined {
  try {
    return pageOf(raw);
  } catch (error) {
    if (error instanceof PageError) return undefined;
    throw error;
  }
}

/** One in `noscript` leads to a complaint about scripts, which no usual browser sees. */
function metaRefreshOf({ nodes }: Page): string | undefined {
  return nodes
    .filter((node) => node.tag === "meta" && node.attribute("http-equiv")?.toLowerCase() === "refresh")
    .find((node) => !lineage(node).some(({ tag }) => tag === "noscript"))
    ?.attribute("content");
}

const withoutFragment = (url: string): string => url.replace(/#.*/s, "");
