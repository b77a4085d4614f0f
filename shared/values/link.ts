import { type NoiseFilter, RESULT_NOISE, VISIT_NOISE } from "./link-noise.ts";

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
  const host = url.host === PLACEHOLDER_HOST ? "" : url.host.replace(/^www\./, "");
  const path = noise.path(normaliseEscapes(url.pathname));
  const query = comparableParameters(url.search.slice(1), path, noise);
  const hash = url.hash.slice(1);
  const fragment = /^\w+=/.test(hash) ? comparableParameters(hash, path, noise) : normaliseEscapes(hash);
  return `//${host}${path.endsWith("/") ? path.slice(0, -1) : path}${query && `?${query}`}${fragment && `#${fragment}`}`;
}
