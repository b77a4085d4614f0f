// How a list in data goes on: by what the answer says beside it, and by what was asked.

import { isMembers } from "../json.ts";
import { bodyFor, parametersOf, withBodyValue, withPair } from "../model/request-body.ts";
import { resolveLink } from "../values/link.ts";
import type { Data } from "./decode.ts";
import { plainOf } from "./leaves.ts";
import { entriesOf, type Item, itemsAt, type ListStep, memberOf } from "./lists.ts";

/** What was asked for, and where the answer's `Link` header leads. */
export interface Request {
  url: string;
  body?: string | undefined;
  linked?: string | undefined;
}

/** How far a list has come with one of its pages. */
export interface Progress {
  /** The entries of this page, and of all up to it. */
  size: number;
  seen: number;
  /** Some servers give it on the first page alone. */
  total?: number | undefined;
}

export interface Paging {
  progress: Progress;
  next?: string | undefined;
  /** The server may not know the parameter, and the list may well end here. */
  isGuess?: boolean;
  /** The answer says that there is more. */
  goesOn: boolean;
}

/** Names are compared in lower case, without anything but their letters. */
const SAID = {
  next: /^(?:odata)?next(?:page)?(?:url|link|href|uri|path)?$|^linknext$/,
  cursor: /^(?:next|end)(?:page)?(?:cursor(?:mark)?|token|key)$|^(?:continuation(?:token)?|after|cursor|scrollid)$/,
  hasMore: /^(?:has(?:next|more)(?:page|pages|results|items)?|more(?:results|available)?)$/,
  isLast: /^(?:is)?last(?:page)?$/,
  page: /^(?:(?:current)?page(?:number|num|no|index)?|number)$/,
  pages: /^(?:(?:total|nb|num|numberof|max)?pages|lastpage|pagecount|totalpagecount)$/,
  offset: /^(?:offset|start(?:index|at|row)?|skip|from)$/,
  total:
    /^(?:(?:total|nb|num|numberof)(?:count|results?|items|hits|elements|records|entries|products|found|listings|size|rows)?(?:count)?|(?:results?|products?|items?|odata)?count)$/,
};
const ASKED = {
  cursor: /cursor|^(?:after|startingafter|(?:next|page|nextpage|continuation)token|continuation|scrollid)$/,
  page: /^(?:(?:current)?page(?:number|num|no|nr|index)?|p|pg|paged)$/,
  offset: /(?:^|page)(?:offset|skip)$|^(?:start(?:index|at|row)?|from)$/,
  size: /^(?:page)?(?:limit|size|count|first|rows|take|top|num|(?:\w+)?perpage|max(?:results|items)?)$/,
};

const bare = (name: string): string =>
  name
    .replace(/^\w+:|%5[bd]/gi, "")
    .replace(/[^a-z]/gi, "")
    .toLowerCase();
const wholeNumber = (value: unknown): number | undefined =>
  /^\d{1,9}$/.test(String(value)) ? Number(value) : undefined;

interface Named {
  name: string;
  value: unknown;
}

/** The plain members around a list, the nearest first. `{ rel: "next", href }` and `next: { href }` are `next`. */
function saidAround(first: Item): Named[] {
  const said: Named[] = [];
  const visit = (members: unknown, depth: number, without?: string): void => {
    const entries = isMembers(members) ? Object.entries(members).filter(([key]) => key !== without) : [];
    // Another list's count and pager are its own.
    if (depth && entries.some(([key, one]) => Array.isArray(one) && one.length && !/link/i.test(key))) return;
    for (const [name, value] of entries.slice(0, 200)) {
      const link = isMembers(value) ? (value.href ?? value.url ?? value.value) : undefined;
      if (value === null || plainOf(value) !== undefined || link)
        said.push({ name, value: link ?? plainOf(value) ?? null });
      for (const one of /link/i.test(name) ? entriesOf(value).filter(isMembers) : [])
        if ((one.rel ?? one["@rel"]) === "next")
          said.push({ name: "next", value: one.href ?? one["@href"] ?? one.url });
    }
    if (depth < 3) for (const [, value] of entries.slice(0, 200)) visit(value, depth + 1);
  };
  for (let inner = first; inner.parent; inner = inner.parent) visit(inner.parent.value, 0, inner.key);
  return said;
}

/** What a page counts is the outermost list on the way to the rows: products, and not their variants. */
function pagedItems(data: Data, path: ListStep[]): Item[] {
  const depths = [...path.keys(), path.length].slice(data.format === "html" ? 2 : 0);
  let listed: Item[] = [];
  for (const depth of depths) {
    const items = itemsAt(data, path.slice(0, depth));
    if (items[0]?.isListed && items.length > 1) return items;
    if (items[0]?.isListed || !listed.length) listed = items;
  }
  return listed;
}

interface Parameter extends Named {
  at(value: string | number): string;
}

function inAddress(url: string, name: string, value?: unknown): Parameter {
  const at = (next: string | number): string =>
    Object.assign(new URL(url), { search: withPair(new URL(url).search.slice(1), name, next) }).href;
  return { name, value, at };
}

const inBody = (url: string, name: string, value?: unknown): Parameter => ({
  name: name.split(".").at(-1) as string,
  value,
  at: (next) => withBodyValue(url, name, next),
});

class Exchange {
  private readonly asked: Parameter[];
  private readonly sent: Map<string, unknown>;

  constructor(
    private readonly request: Request,
    private readonly said: Named[],
  ) {
    const { url, body } = request;
    this.sent = body ? parametersOf(bodyFor(url, body)) : new Map();
    const pairs = new URL(url).search
      .slice(1)
      .split("&")
      .map((pair) => pair.split("="));
    this.asked = [
      ...[...this.sent].map(([name, value]) => inBody(url, name, value)),
      ...pairs.map(([name = "", value]) => inAddress(url, name, value)),
    ];
  }

  says(what: keyof typeof SAID, is: (value: unknown) => boolean): Named | undefined {
    return this.said.find(({ name, value }) => SAID[what].test(bare(name)) && is(value));
  }

  number(what: keyof typeof SAID): number | undefined {
    return wholeNumber(this.says(what, (value) => wholeNumber(value) !== undefined)?.value);
  }

  flag(what: keyof typeof SAID): boolean | undefined {
    return this.says(what, (value) => typeof value === "boolean")?.value as boolean | undefined;
  }

  asks(what: keyof typeof ASKED): Parameter | undefined {
    const isFit = (value: unknown): boolean => what === "cursor" || value == null || wholeNumber(value) !== undefined;
    return this.asked.find(({ name, value }) => ASKED[what].test(bare(name)) && isFit(value));
  }

  /** A parameter that the request lacks goes where it has the size of a page, or else where most of it is. */
  adding(name: string): Parameter {
    const { url, body } = this.request;
    const size = [...this.sent.keys()].find((one) => ASKED.size.test(bare(one.split(".").at(-1) as string)));
    if (!body || (!size && this.asks("size"))) return inAddress(url, name);
    const holder = size?.replace(/[^.]*$/, "").replace(/variables\.$/, "query.") ?? "";
    return inBody(url, holder + name);
  }
}

const isAddress = (value: unknown): boolean => typeof value === "string" && /^(?:https?:\/\/|[/?])|\?\w+=/.test(value);

/** Whether there is more, if the answer says. */
function saysMore(exchange: Exchange, { seen, size, total }: Progress): boolean | undefined {
  const flag =
    exchange.flag("hasMore") ?? (exchange.flag("isLast") === undefined ? undefined : !exchange.flag("isLast"));
  if (flag !== undefined) return flag;
  const pointer = exchange.says("next", () => true) ?? exchange.says("cursor", () => true);
  if (pointer && (pointer.value || !/^(?:cursor|after)$/.test(pointer.name) || pointer.name === "after"))
    return !!pointer.value;
  const before = Math.max(seen - size, exchange.number("offset") ?? wholeNumber(exchange.asks("offset")?.value) ?? 0);
  const [page, pages] = [exchange.number("page"), exchange.number("pages")];
  if (page && pages && page > pages) return false;
  // Pages may count from 0, so the last but one can have the last one's number.
  if (total !== undefined) return before + size < total && !(page && page === pages && page * size >= total);
  return pages !== undefined && page !== undefined ? Math.max(page, seen / size) < pages : undefined;
}

/** `nextPageToken` is asked for as `pageToken`, and GraphQL's `endCursor` as `after`. */
const cursorName = (said: string): string =>
  bare(said) === "endcursor" ? "after" : said.replace(/^next[_-]?(.)/, (_, first: string) => first.toLowerCase());

function byCursor(exchange: Exchange): Pick<Paging, "next" | "isGuess"> | undefined {
  const isCursor = (value: unknown): boolean =>
    typeof value === "string" && !!value && wholeNumber(value) === undefined;
  const cursor =
    exchange.says("cursor", (value) => !!value && typeof value !== "boolean") ?? exchange.says("next", isCursor);
  const asked = exchange.asks("cursor");
  if (!cursor || (!asked && (exchange.asks("page") || exchange.asks("offset")))) return undefined;
  const name = bare(cursor.name) === "next" ? "cursor" : cursorName(cursor.name);
  return { next: (asked ?? exchange.adding(name)).at(cursor.value as string), isGuess: !asked };
}

/** A list in Stripe's manner goes on after the id of its last entry. */
function byLastId(exchange: Exchange, { value, parent }: Item): Pick<Paging, "next" | "isGuess"> | undefined {
  const [id, asked] = [plainOf(memberOf(value, "id")), exchange.asks("cursor")];
  const isSuch = asked ? bare(asked.name) === "startingafter" : memberOf(parent?.value, "object") === "list";
  if (!isSuch || !id || exchange.asks("page") || exchange.asks("offset")) return undefined;
  return { next: (asked ?? exchange.adding("starting_after")).at(String(id)), isGuess: !asked };
}

function byNumber(exchange: Exchange, { size }: Progress): Pick<Paging, "next" | "isGuess"> {
  const isNumber = (value: unknown): boolean => wholeNumber(value) !== undefined;
  const [page, offset] = [exchange.asks("page"), exchange.asks("offset")];
  const number = wholeNumber(page?.value) ?? exchange.number("page") ?? 1;
  if (page) return { next: page.at(number + 1) };
  if (offset) return { next: offset.at((wholeNumber(offset.value) ?? 0) + size) };
  const [saidPage, saidOffset] = [exchange.says("page", isNumber), exchange.says("offset", isNumber)];
  if (saidOffset && !saidPage)
    return { next: exchange.adding(saidOffset.name).at((wholeNumber(saidOffset.value) ?? 0) + size), isGuess: true };
  const name = saidPage && /^page/.test(saidPage.name) ? saidPage.name : "page";
  return { next: exchange.adding(name).at(number + 1), isGuess: true };
}

const LARGEST_PAGE = 1000;

/** With no word on whether there is more, a page may be followed by another if it is full. */
function isFull(exchange: Exchange, size: number, before: Progress | undefined): boolean {
  if (before) return size >= before.size;
  const isRound = size >= 10 && size <= LARGEST_PAGE && (size % 5 === 0 || size % 12 === 0 || size % 16 === 0);
  return (
    isRound ||
    size === wholeNumber(exchange.asks("size")?.value) ||
    !!exchange.asks("page") ||
    !!exchange.asks("offset")
  );
}

/** `before` is how far the list had come with the page before. */
export function pagingOf(data: Data, list: ListStep[], request: Request, before: Progress | undefined): Paging {
  const items = pagedItems(data, list);
  const exchange = new Exchange(request, items[0] ? saidAround(items[0]) : []);
  const size = items.length;
  const counts = [exchange.number("total"), before?.total].flatMap((one) => (one && one >= size ? one : []));
  // A `count` that is this page's size may be no more than that.
  const isOwnCount = counts[0] === size && /^count$/.test(exchange.says("total", Boolean)?.name ?? "");
  const progress = {
    size,
    seen: size + (before?.seen ?? 0),
    total: counts.length && !isOwnCount ? Math.max(...counts) : undefined,
  };
  const isPage = data.format === "html";
  const address =
    request.linked ?? (isPage ? undefined : (exchange.says("next", isAddress)?.value as string | undefined));
  const goesOn = request.linked ? true : saysMore(exchange, progress);
  if (goesOn === false || !size) return { progress, goesOn: false };
  if (address) {
    const next = resolveLink(address, request.url) ?? "";
    const isSameHost = URL.canParse(next) && new URL(next).hostname === new URL(request.url).hostname;
    return { progress, goesOn: true, next: isSameHost ? next : undefined };
  }
  const mayGoOn =
    goesOn || (!isPage && (data.format === "json" || !!exchange.asks("page")) && isFull(exchange, size, before));
  if (!mayGoOn) return { progress, goesOn: false };
  const way =
    (isPage ? undefined : (byCursor(exchange) ?? byLastId(exchange, items.at(-1) as Item))) ??
    byNumber(exchange, progress);
  return { progress, goesOn: !!goesOn, next: way.next, isGuess: way.isGuess || !goesOn };
}
