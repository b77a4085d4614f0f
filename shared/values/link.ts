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

/** The host with any port of its own. `www` and the bare domain are one site; other subdomains are not. */
export const siteOf = (url: URL | string): string =>
  (typeof url === "string" ? new URL(url) : url).host.replace(/^www\./, "");

/** The absolute form of a link, or null when it leads nowhere. Without a base, a relative link stays as written. */
export function resolveLink(href: string, base: string | undefined): string | null {
  // Browsers ignore these characters anywhere in a link, even inside `javascript:`.
  const link = href.replace(LINE_BREAKS, "").trim();
  if (link === "" || link === "#") return null;
  const url = parseUrl(link, base) ?? parseUrl(link);
  if (url) return FOLLOWABLE.test(url.protocol) ? url.href : null;
  return SCHEME.test(link) || (base !== undefined && URL.canParse(base)) ? null : link;
}

const ESCAPE = /%[\da-f]{2}/gi;
const UNRESERVED = /[\w.~-]/;
const WEB = /^https?:$/;
const PLACEHOLDER_HOST = "relative.invalid";
const CLICK_COUNTER = /\/(?:click|clk|redirect|redir|out|track)(?:\.\w+)?\/?$/i;
const DESTINATIONS = ["url", "u", "to", "target", "dest", "destination"];

/** RFC 3986 6.2.2: escapes of unreserved characters mean the characters, and the case of the others does not count. */
function normaliseEscapes(part: string): string {
  return part.replace(ESCAPE, (escaped) => {
    const character = String.fromCharCode(Number.parseInt(escaped.slice(1), 16));
    return UNRESERVED.test(character) ? character : escaped.toUpperCase();
  });
}

function comparableParameters(written: string, path: string, noise: NoiseFilter): string {
  if (written === "") return "";
  const kept = noise.parameters(normaliseEscapes(written).replaceAll("+", "%20").split("&"), path);
  // The sort is stable, as the order of one name's values may count: `stop=a&stop=b`.
  const named = kept.map((parameter) => ({ parameter, name: parameter.split("=", 1)[0] as string }));
  named.sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
  return named.map(({ parameter }) => parameter).join("&");
}

/** Where a link that only counts the click sends the visitor. */
function destinationOf(url: URL): URL | undefined {
  if (url.search === "" || !CLICK_COUNTER.test(url.pathname)) return undefined;
  const link = DESTINATIONS.map((name) => url.searchParams.get(name) ?? "").find((to) => /^(?:https?:\/)?\//.test(to));
  const destination = link ? parseUrl(link, url.href) : undefined;
  if (destination) destination.hash ||= url.hash;
  // Many offers may share a shop's front page, and a link that was not escaped has lost parameters to its wrapper.
  const isWhole = destination?.search === "" || !url.search.includes("?", 1);
  const hasOwnId = [...url.searchParams.keys()].some((name) => /id$|sku|item|product|offer/i.test(name));
  return destination && destination.pathname !== "/" && isWhole && !hasOwnId ? destination : undefined;
}

/** An address without what changes from one visit to the next. It is for comparing, not for following. */
export function comparableLink(link: string): string {
  const url = parseUrl(link, `https://${PLACEHOLDER_HOST}`);
  return url ? comparableUrl(url, VISIT_NOISE) : link;
}

/** A row's link as the diff compares it: also without the row's place, the search that found it or a click counter. */
export function comparableRowLink(link: string): string {
  const url = parseUrl(link, `https://${PLACEHOLDER_HOST}`);
  return url ? comparableUrl(destinationOf(url) ?? url, RESULT_NOISE) : link;
}

function comparableUrl(url: URL, noise: NoiseFilter): string {
  if (!WEB.test(url.protocol)) return normaliseEscapes(url.href);
  const host = url.host === PLACEHOLDER_HOST ? "" : siteOf(url);
  const path = noise.path(normaliseEscapes(url.pathname));
  const query = comparableParameters(url.search.slice(1), path, noise);
  const hash = url.hash.slice(1);
  const fragment = /^\w+=/.test(hash) ? comparableParameters(hash, path, noise) : normaliseEscapes(hash);
  return `//${host}${path.endsWith("/") ? path.slice(0, -1) : path}${query && `?${query}`}${fragment && `#${fragment}`}`;
}

/** Names that never identify a row. */
const TRACKING = new RegExp(
  `^(?:${[
    "(?:utm|mtm|hsa|pd_rd|pf_rd)_\\w+|(?:pk|piwik|matomo)_(?:campaign|kwd|keyword|source|medium|content|cid|vid)",
    "gclid|gclsrc|dclid|[gw]braid|gad_source|gad_campaignid|srsltid|_ga|_gl|fbclid|_fb_noscript|msclkid|yclid|ysclid",
    "ttclid|twclid|igshid|li_fat_id|mc_[ce]id|mkt_tok|_hsenc|_hsmi|__hs(?:tc|sc|fp)|_openstat|spm|irclickid|cjevent",
    "xtor|wt[._](?:z?mc|mc_id)|_trk(?:sid|parms)|jsessionid|phpsessid|aspsessionid\\w*|cfid|cftoken|oscsid|zenid",
  ].join("|")})$`,
  "i",
);
/** A visit's session, or one of a conference or a parliament. */
const SESSION = /^sess(?:ion)?_?id$/i;
const PROGRAMME_PATH = /session|agenda|schedule|program|event|meeting|talk/i;
const PATH_SESSION = /;(?:jsessionid|phpsessid)=[^/;]*|;sid=[\w.=-]{16,}|\/\(S\([a-z\d]{24}\)\)/gi;

/** These may identify a row, so they are noise only in a link that names its item in another way. */
const VISIT = /^(?:s|sid|sess|session)$/i;
const PLACE = /^_?(?:(?:search|result|list|item)_?)?(?:pos|position|rank|sr)$/i;
const REQUEST = /^_?(?:(?:search|query|request|impression|click|tracking|correlation)[_-]?(?:id|uuid)|qid)$/i;
/** With a plain word for a value, these say where on the site the link stood. A figure may be a reference number. */
const REFERRER = /^(?:ref_?|referr?er|source|src|trk)=[a-z_-]+$/;
/** And these only in such a link that also carries its place in a search, or the search's id. */
const SEARCH_CONTEXT = /^(?:ref_?|ref_?id|trk|sponsored|page_?num)$/i;
const MAY_IDENTIFY = /id$|sku|var|item|product|offer|listing|seller|shop|store|option|colou?r|size|model|file|doc|url/i;

const ID_PARAMETER =
  /^(?:t|p(?==\d{3})|id|sku|(?:item|product|job|topic|thread|listing|article|offer)s?(?:_?id)?)=[\w-]*\d/i;
/** A year may be a folder of many items. */
const NUMBER_AT_END = /\/(?!(?:19|20)\d\d\b)\d{3,4}\/?$/;
const ID_AT_END = /(?:\d{5}|(?<![a-z\d])(?=[a-z]{0,9}\d[a-z\d]{0,9}\d)[a-z\d]{10})[^/]{0,200}\/?$/i;
/** The page of the list that a row was on, in a link whose path ends in a number or a slug. */
const LIST_PAGE = /^(?:from_?)?page=\d{1,4}$/i;
const NAME_AT_END = /\/(?:\d+|[^/.-]+-[^/.]+)(?:\.html?)?\/?$/;
const PATH_REFERRER = /\/ref=[a-z]+_[\w-]*\/?$/i;
const MAX_SEGMENT_LENGTH = 300;
const MIN_TOKEN_LENGTH = 20;

const nameOf = (parameter: string): string => parameter.split("=", 1)[0] as string;
const contentOf = (parameter: string): string => parameter.slice(nameOf(parameter).length + 1);

/** Whether a value looks made by a machine, unlike a word, a number or a slug. */
function isToken(value: string): boolean {
  if (value.length < MIN_TOKEN_LENGTH || value.includes("%20") || !/\d/.test(value)) return false;
  return (value.replace(/%[\dA-F]{2}/g, "-").match(/[a-z][A-Z\d]|\d[a-zA-Z]/g) ?? []).length >= 4;
}

function endsWithId(path: string): boolean {
  const end = path.slice(-MAX_SEGMENT_LENGTH).replace(/%[\dA-F]{2}/g, "-");
  return ID_AT_END.test(end) || NUMBER_AT_END.test(end);
}

/** A bare number or word may be a seller or a size. */
const isSessionValue = (name: string, value: string): boolean =>
  isToken(value) || (name.length > 1 && /\d/.test(value) && /[a-z]/i.test(value));

function marksSearch(parameter: string): boolean {
  const name = nameOf(parameter);
  return REQUEST.test(name) || (PLACE.test(name) && /^\d{1,4}(?:-\d{1,4}(?:-[a-z]+)?)?$/.test(contentOf(parameter)));
}

/** What to leave out of a link. Parameters are written `name=value`, and come with the path that `path` gave. */
export interface NoiseFilter {
  path(path: string): string;
  parameters(parameters: string[], path: string): string[];
}

/** Leaves out campaigns and sessions, which are noise in any address. */
const VISIT_NOISE: NoiseFilter = {
  path: (path) => path.replace(PATH_SESSION, ""),
  parameters: (parameters, path) =>
    parameters.filter((parameter) => {
      const [name, value] = [nameOf(parameter), contentOf(parameter)];
      if (SESSION.test(name)) return value !== "" && (value.length < 8 || PROGRAMME_PATH.test(path));
      return parameter !== "" && !TRACKING.test(name);
    }),
};

/** Also leaves out how a row was found. In the address of a list, the same parameters may choose the page. */
const RESULT_NOISE: NoiseFilter = {
  path(path) {
    const bare = VISIT_NOISE.path(path);
    const item = bare.replace(PATH_REFERRER, "");
    return item !== bare && endsWithId(item) ? item : bare;
  },
  parameters(parameters, path) {
    const all = VISIT_NOISE.parameters(parameters, path);
    const hasId = endsWithId(path) || all.some((parameter) => ID_PARAMETER.test(parameter));
    const isNamed = hasId || NAME_AT_END.test(path.slice(-MAX_SEGMENT_LENGTH));
    const kept = isNamed ? all.filter((parameter) => !LIST_PAGE.test(parameter)) : all;
    if (!hasId) return kept;
    const isResult = kept.some(marksSearch);
    return kept.filter((parameter) => {
      const [name, value] = [nameOf(parameter), contentOf(parameter)];
      if (marksSearch(parameter) || REFERRER.test(parameter) || (VISIT.test(name) && isSessionValue(name, value)))
        return false;
      if (!isResult || ID_PARAMETER.test(parameter)) return true;
      return !SEARCH_CONTEXT.test(name) && !(isToken(value) && !MAY_IDENTIFY.test(name));
    });
  },
};
