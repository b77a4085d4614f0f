import { siteOf } from "../../values/link.ts";
export const LONGEST_ADDRESS = 8000;

/** Equal for two spellings of one page: www or bare, http or https, any fragment, escapes in either case. */
export function pageIdentity(url: string): string {
  return identityOf(new URL(url));
}

export function identityOf(url: URL): string {
  return siteOf(url) + (url.pathname + url.search).replace(/%[\da-f]{2}/gi, standardEscape);
}

/** RFC 3986 6.2.2. */
function standardEscape(escaped: string): string {
  const character = String.fromCharCode(Number.parseInt(escaped.slice(1), 16));
  return /[\w.~-]/.test(character) ? character : escaped.toUpperCase();
}

/** The slashes of the path, less one: `/` and `/index` are level 0, and `/index/` is level 1. A query does not count. */
export function levelOf({ pathname }: URL): number {
  return pathname.split("/").length - 2;
}

/** A web address without user, password or fragment. */
export function webAddress(text: string, base?: URL): URL | undefined {
  const url = text && text.length <= LONGEST_ADDRESS ? URL.parse(text, base?.href) : null;
  if (url?.protocol !== "http:" && url?.protocol !== "https:") return undefined;
  if (url.username || url.password) Object.assign(url, { username: "", password: "" });
  if (text.includes("#")) url.hash = "";
  return url;
}

/** An address as a site's file gives it. The protocol asks for whole ones; sites leave off the origin or the scheme. */
export function listedAddress(text: string, file: URL): URL | undefined {
  if (/^https?:\/\//i.test(text)) return webAddress(text);
  const lacksScheme = text.replace(/^www\./, "").startsWith(`${siteOf(file)}/`);
  if (lacksScheme) return webAddress(`${file.protocol}//${text}`);
  return /^[^/]*\s/.test(text) ? undefined : webAddress(text, file);
}
