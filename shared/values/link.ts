const SCHEME = /^[a-z][a-z\d+.-]*:/i;
const FOLLOWABLE = /^(?:https?|mailto|tel|ftp|magnet):/i;
const LINE_BREAKS = /[\t\n\r]/g;

function parseUrl(link: string, base?: string): URL | undefined {
  try {
    return new URL(link, base);
  } catch {
    return undefined;
  }
}

/** The absolute form of a link, or null when it leads nowhere. Without a base, a relative link stays as written. */
export function resolveLink(href: string, base: string | undefined): string | null {
  // Browsers ignore these characters anywhere in a link, even inside `javascript:`.
  const link = href.replace(LINE_BREAKS, "").trim();
  if (link === "" || link === "#") return null;
  const url = parseUrl(link, base) ?? parseUrl(link);
  if (url) return FOLLOWABLE.test(url.protocol) ? url.href : null;
  return SCHEME.test(link) || (base !== undefined && URL.canParse(base)) ? null : link;
}

/** Only names that never identify a row. `ref`, `sid`, `id` and `source` sometimes do, so they stay. */
const TRACKING = new RegExp(
  `^(?:${[
    "(?:utm|mtm|pk|hsa|pd_rd|pf_rd)_\\w+|gclid|gclsrc|dclid|[gw]braid|gad_source|gad_campaignid|srsltid|_ga|_gl",
    "fbclid|msclkid|yclid|ysclid|ttclid|twclid|igshid|li_fat_id|mc_[ce]id|mkt_tok|_hsenc|_hsmi|_openstat|spm",
    "jsessionid|phpsessid|aspsessionid\\w*|session_?id|sessid|cfid|cftoken|oscsid|zenid",
  ].join("|")})(?:=|$)`,
  "i",
);
const PATH_SESSION = /;(?:jsessionid|phpsessid)=[^/;]*/gi;
const ESCAPE = /%[\da-f]{2}/gi;
const UNRESERVED = /[\w.~-]/;
const WEB = /^https?:$/;
const PLACEHOLDER_HOST = "relative.invalid";

/** RFC 3986 6.2.2: escapes of unreserved characters mean the characters, and the case of the others does not count. */
function normaliseEscapes(part: string): string {
  return part.replace(ESCAPE, (escaped) => {
    const character = String.fromCharCode(Number.parseInt(escaped.slice(1), 16));
    return UNRESERVED.test(character) ? character : escaped.toUpperCase();
  });
}

function comparableQuery(search: string): string {
  if (search === "") return "";
  const parameters = normaliseEscapes(search.slice(1)).replaceAll("+", "%20").split("&");
  const kept = parameters.filter((parameter) => parameter !== "" && !TRACKING.test(parameter));
  return kept.length > 0 ? `?${kept.sort().join("&")}` : "";
}

/** A link as the diff compares it: without what changes from one visit to the next. It is not for following. */
export function comparableLink(link: string): string {
  const url = parseUrl(link, `https://${PLACEHOLDER_HOST}`);
  if (!url) return link;
  if (!WEB.test(url.protocol)) return normaliseEscapes(url.href);
  const host = url.host === PLACEHOLDER_HOST ? "" : url.host.replace(/^www\./, "");
  const path = normaliseEscapes(url.pathname.replace(PATH_SESSION, ""));
  const rest = comparableQuery(url.search) + normaliseEscapes(url.hash);
  return `//${host}${path.endsWith("/") ? path.slice(0, -1) : path}${rest}`;
}
