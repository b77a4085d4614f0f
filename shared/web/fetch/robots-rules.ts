import { PRODUCT_TOKEN } from "./user-agent.ts";
import { fitsWildcards } from "./wildcards.ts";

interface Directive {
  name: string;
  value: string;
}

interface Group {
  agents: string[];
  directives: Directive[];
}

const MAX_CRAWL_DELAY_MS = 60_000;
const LINE = /^(user-agent|allow|disallow|crawl-delay)[ \t]*:([^#]*)/i;

/**
 * Cuts a robots.txt down to the lines that bind us, one a line. The other functions here read that form.
 * RFC 9309 2.2.1: the groups that name us are merged, and only without any does `*` apply.
 */
export function rulesForUs(robotsTxt: string): string {
  // A byte order mark that lost some of its bytes decodes to U+FFFD.
  const groups = parseGroups(robotsTxt.replace(/^\ufffd/, ""));
  const named = groups.filter(({ agents }) => agents.includes(PRODUCT_TOKEN));
  const ours = named.length > 0 ? named : groups.filter(({ agents }) => agents.includes("*"));
  const directives = ours.flatMap((group) => group.directives).filter(({ value }) => value !== "");
  return [...new Set(directives.map(shown))].join("\n");
}

/** The rule that forbids an address, if one does. RFC 9309 2.2.2: the longest match wins, and `Allow` wins a tie. */
export function forbiddingRule(rules: string, url: URL): string | undefined {
  if (url.pathname === "/robots.txt") return undefined;
  const path = canonical(url.pathname + url.search).replace(/[*$]/g, escapeByte);
  let best: { rule: Directive; rank: number } | undefined;
  for (const rule of parseDirectives(rules).filter(isRule)) {
    const pattern = canonical(rule.value);
    const rank = pattern.length * 2 + (rule.name === "allow" ? 1 : 0);
    if (rank > (best?.rank ?? 0) && matches(pattern, path)) best = { rule, rank };
  }
  return best?.rule.name === "disallow" ? shown(best.rule) : undefined;
}

/** `Crawl-delay` is outside the RFC. Of several, the longest holds. */
export function crawlDelayMs(rules: string): number {
  const seconds = parseDirectives(rules)
    .filter(({ name }) => name === "crawl-delay")
    .reduce((longest, { value }) => Math.max(longest, Number.parseFloat(value) || 0), 0);
  return Math.min(Math.ceil(seconds * 1000), MAX_CRAWL_DELAY_MS);
}

/** The addresses of the `Sitemap` lines as they are written. They belong to no group. */
export function sitemapLines(robotsTxt: string): string[] {
  return robotsTxt
    .split(/[\r\n]+/)
    .flatMap((line) => /^site-?map[ \t]*:[ \t]*([^#]+)/i.exec(line.trim())?.[1]?.trim() || []);
}

/**
 * RFC 9309 2.2.4: only a rule ends a run of `User-agent` lines; `Sitemap` and `Crawl-delay` do not. A delay within the
 * run is still meant only for the agents just above it, and so makes a group of its own.
 */
function parseGroups(robotsTxt: string): Group[] {
  const groups: Group[] = [];
  let [forRules, forDelay]: (Group | undefined)[] = [];
  for (const directive of parseDirectives(robotsTxt)) {
    if (directive.name !== "user-agent") {
      (isRule(directive) ? forRules : forDelay)?.directives.push(directive);
      continue;
    }
    if (!forRules || forRules.directives.length) {
      forRules = { agents: [], directives: [] };
      forDelay = undefined;
      groups.push(forRules);
    }
    if (!forDelay || forDelay.directives.length) {
      forDelay = { agents: [], directives: [] };
      groups.push(forDelay);
    }
    for (const { agents } of [forRules, forDelay]) agents.push(productToken(directive.value));
  }
  return groups;
}

function parseDirectives(text: string): Directive[] {
  return text.split(/[\r\n]+/).flatMap((line) => {
    // Trimming also drops a byte order mark.
    const [, name, value = ""] = LINE.exec(line.trim()) ?? [];
    return name ? [{ name: name.toLowerCase(), value: value.trim() }] : [];
  });
}

function productToken(agent: string): string {
  return /^(\*(?=\s|$)|[a-z_-]+)/.exec(agent.toLowerCase())?.[0] ?? "";
}

function isRule({ name }: Directive): boolean {
  return name === "allow" || name === "disallow";
}

function shown({ name, value }: Directive): string {
  return `${name.charAt(0).toUpperCase()}${name.slice(1)}: ${value}`;
}

/** RFC 9309 2.2.2: paths are compared with unreserved characters unescaped and the rest of Unicode escaped. */
function canonical(path: string): string {
  return path.replace(/%([0-9a-f]{2})|[^!-~]+|["'<>`{}]/gi, (text: string, hex: string | undefined) => {
    if (hex === undefined) return Buffer.from(text).toString("latin1").replace(/./gs, escapeByte);
    const character = String.fromCharCode(Number.parseInt(hex, 16));
    return /[\w.~-]/.test(character) ? character : text.toUpperCase();
  });
}

function escapeByte(byte: string): string {
  return `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;
}

function matches(pattern: string, path: string): boolean {
  const toEnd = pattern.endsWith("$") ? pattern.slice(0, -1) : `${pattern}*`;
  return fitsWildcards(toEnd.replaceAll("$", "%24").split("*"), path);
}
