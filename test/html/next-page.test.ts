import { describe, expect, it } from "vitest";
import { encode } from "../../shared/html/encode.ts";
import { nextPageOf } from "../../shared/html/pager/next-page.ts";

const SITE = "https://shop.example";
const ROWS = "<ul><li>Assam, loose, 250 g</li><li>Sencha, loose, 100 g</li><li>Oolong, loose, 50 g</li></ul>";
const REVIEWS =
  "<h2>Reviews</h2><div>Came quickly and tastes as it should</div><div>Too bitter for my liking, sadly</div>";

const a = (href: string, label: string | number, attributes = ""): string =>
  `<a href="${href}" ${attributes}>${label}</a> `;

/** Links to the numbered pages, but for the current one. */
const pager = (prefix: string, numbers: number[], current: number): string =>
  `<div>${numbers.map((number) => (number === current ? `<b>${number}</b> ` : a(prefix + number, number))).join("")}</div>`;

/** The next page's path, for a page at `path` with this markup after its rows. */
function next(path: string, markup: string, knowsRows = true): string | undefined {
  const page = encode(`<body>${markup.includes(ROWS) ? "" : ROWS}${markup}</body>`, SITE + path);
  const rows = { start: page.text.indexOf("Assam"), end: page.text.lastIndexOf("50 g") + 4 };
  return nextPageOf(page, knowsRows ? rows : undefined)?.replace(SITE, "");
}

type Found = [kind: string, path: string, markup: string, expected: string];
type None = [kind: string, path: string, markup: string];

const NUMBERED: Found[] = [
  ["a first page", "/tea", pager("?page=", [1, 2, 3], 1), "/tea?page=2"],
  ["a middle page", "/tea?page=6", pager("?page=", [1, 5, 6, 7, 40], 6), "/tea?page=7"],
  ["a counter of unknown name", "/tea?blad=2", pager("?blad=", [1, 2, 3], 2), "/tea?blad=3"],
  ["a bare number in the path", "/tea", pager("/tea/", [1, 2, 3], 1), "/tea/2"],
  ["a count from zero", "/tea", `<b>1</b> ${a("?page=1", 2)}${a("?page=2", 3)}`, "/tea?page=1"],
  ["a marked link", "/tea", `${a("?k=0", 1, 'class="is-active"')}${a("?k=20", 2)}${a("?k=40", 3)}`, "/tea?k=20"],
  ["ellipses", "/tea?k=5", `${a("?k=1", 1)}… ${a("?k=4", 4)}[5] ${a("?k=6", 6)}… ${a("?k=9", 9)}`, "/tea?k=6"],
  ["ranges", "/tea?k=25", `${a("?k=0", "1-25")}<b>26–50</b> ${a("?k=50", "51-75")}`, "/tea?k=50"],
  ["Persian digits", "/tea?k=2", `${a("?k=1", "۱")}<b>۲</b> ${a("?k=3", "۳")}`, "/tea?k=3"],
  ["Devanagari digits", "/tea", `<b>१</b> ${a("?k=2", "२")}${a("?k=3", "३")}`, "/tea?k=2"],
  [
    "words for screen readers",
    "/tea",
    `<b><i>Page</i> 1 <i>(current)</i></b>${a("?k=2", "<i>Page</i> 2")}${a("?k=3", "<i>Page</i> 3")}`,
    "/tea?k=2",
  ],
  [
    "a menu of addresses",
    "/tea",
    '<select><option value="/tea" selected>1<option value="/tea/2">2<option value="/tea/3">3</select>',
    "/tea/2",
  ],
  [
    "a menu in a form",
    "/tea?q=x&page=2",
    '<form><select name="page"><option>1<option selected>2<option>3</select></form>',
    "/tea?q=x&page=3",
  ],
  ["an address that hides the page", "/tea", `${a("/tea", 1)}<b>2</b> ${a("?page=3", 3)}`, "/tea?page=3"],
  ["the end of a window", "/tea?page=3", pager("?page=", [1, 2, 3], 3) + a("?page=4", "»"), "/tea?page=4"],
  ["a count before the pager", "/tea", `<p><b>0</b> in basket</p>${pager("?page=", [1, 2], 1)}`, "/tea?page=2"],
];

const LINKED: Found[] = [
  ["a link element", "/tea", '<link rel="next" href="?page=2#top">', "/tea?page=2"],
  ["rel on an anchor", "/tea", a("/tea/after/oolong", "Onward", 'rel="nofollow next"'), "/tea/after/oolong"],
  ["a counter under an unknown word", "/tea?page=2", a("?page=1", "Nyuma") + a("?page=3", "Mbele"), "/tea?page=3"],
  ["a counter in the path", "/tea/", a("/tea/page/2/", "« Previous entries"), "/tea/page/2/"],
  ["the nearest offset", "/tea?start=20", a("?start=90", "Mwisho") + a("?start=40", "Mbele"), "/tea?start=40"],
  ["a cursor", "/tea?after=a1", a("?before=a2", "Newer") + a("?after=b7", "Older"), "/tea?after=b7"],
  ["a falling cursor", "/tea?max_id=900", a("?max_id=870", "Load more"), "/tea?max_id=870"],
  ["an arrow", "/tea?page=2", a("?page=9&v=1", "»") + a("?page=3&v=1", "›"), "/tea?page=3&v=1"],
  ["an aria label", "/tea", a("?c=x9", "<svg></svg>", 'aria-label="Next page"'), "/tea?c=x9"],
  ["a picture's caption", "/tea", a("?c=x9", '<img alt="次のページ">'), "/tea?c=x9"],
  ["an icon", "/tea", a("?cursor=x9", '<i class="icon-chevron-right"></i>'), "/tea?cursor=x9"],
  ["a link kept for a script", "/tea", a("javascript:;", "Next", 'data-href="/tea?page=2"'), "/tea?page=2"],
  ["a base address", "/a/tea", `<base href="/b/">${a("tea?page=2", "Weiter")}`, "/b/tea?page=2"],
  ["a link that drops https", "/tea", a("http://shop.example/tea?page=2", "Next"), "/tea?page=2"],
  ["a style for being disabled", "/tea", a("?page=2", "Next", 'class="disabled:opacity-50"'), "/tea?page=2"],
];

const LAST: None[] = [
  ["its number is the highest", "/tea?page=3", pager("?page=", [1, 2, 3], 3)],
  ["next is disabled", "/tea?page=3", `<ul><li class="disabled">${a("?page=4", "Next")}</li></ul>`],
  ["next is disabled for screen readers", "/tea?page=3", a("?page=4", "›", 'aria-disabled="true"')],
  ["next is itself", "/tea?page=3&q=x", a("?q=x&page=3#top", "Next", 'rel="next"')],
  ["next is page 1", "/tea?page=3", a("?page=1", "Next", 'rel="next"')],
  ["next is the bare address", "/tea/page/3", a("/tea", "Next", 'rel="next"')],
  ["next wraps on an unknown counter", "/tea?k=3", a("?k=1", "Next")],
  ["the only page is numbered", "/tea", `${a("?page=1", 1, 'class="active"')}${a("#", "Next")}`],
  [
    "only the head counts on",
    "/tea?page=2",
    `<link rel="next" href="?page=3"><div>${a("?page=1", 1)}<b>2</b><span class="disabled">Next</span></div>`,
  ],
];

const TRAPS: None[] = [
  ["page sizes", "/tea", pager("?per_page=", [10, 20, 50], 10) + a("?pageSize=2", "Two at a time")],
  ["columns", "/tea", pager("?cols=", [1, 2, 3], 1)],
  ["a filter", "/tea", pager("?rooms=", [1, 2, 3], 1)],
  ["a filter that is off", "/tea", pager("?strength=", [1, 2, 3], 0)],
  ["sizes", "/tea?eu=39", pager("?eu=", [38, 39, 40], 39)],
  ["years", "/tea/2023", pager("/tea/", [2022, 2023, 2024], 2023) + a("/tea/2024", "Next")],
  ["a first year", "/tea", a("?start=2024", "This year")],
  ["another order", "/tea?page=2", a("?page=3&sort=price", "Cheapest") + a("?sort=2", "›")],
  ["a product's id", "/show?id=41", a("?id=42", "Next")],
  ["a post's id", "/?p=411", a("?p=412", "Green tea")],
  ["the next article", "/blog/assam", a("/blog/sencha", "Next", 'rel="next"')],
  ["the next month", "/tea?month=5", a("?month=6", "»") + a("?month=6", "Next")],
  ["a calendar", "/tea", `<div class="calendar">${pager("?d=", [1, 2, 3], 1)}</div>`],
  ["a carousel", "/tea", `<div class="carousel">${a("?n=2", "Next")}</div>`],
  ["more of something else", "/tea", a("/coffee?page=1", "More") + a("/about", "More")],
  ["a script", "/tea", `<b>1</b> ${a("javascript:go(2)", 2)}${a("javascript:go(2)", "Next")}`],
  [
    "a form that is posted",
    "/tea",
    '<form method="post"><select name="page"><option selected>1<option>2</select></form>',
  ],
  ["another host", "/tea", a("https://other.example/tea?page=2", "Next", 'rel="next"')],
  ["a broken link", "/tea", a("https://[", "Next", 'rel="next"')],
];

describe.each([true, false])("nextPageOf, when knowing the rows is %s", (knowsRows) => {
  it.each([...NUMBERED, ...LINKED])("goes on with %s", (_, path, markup, expected) => {
    expect(next(path, markup, knowsRows)).toBe(expected);
  });

  it.each(LAST)("stops where %s", (_, path, markup) => {
    expect(next(path, markup, knowsRows)).toBeUndefined();
  });

  it.each(TRAPS)("is not misled by %s", (_, path, markup) => {
    expect(next(path, markup, knowsRows)).toBeUndefined();
  });
});

describe("nextPageOf, among several lists", () => {
  const theirs = pager("?rp=", [1, 2, 3], 1);
  const ours = pager("?page=", [1, 2], 1);

  it("takes the pager of the rows", () => {
    expect(next("/tea", `<section>${REVIEWS}${theirs}</section>${ROWS}${ours}`)).toBe("/tea?page=2");
    expect(next("/tea", `${ours}${ROWS}<section>${REVIEWS}${theirs}</section>`)).toBe("/tea?page=2");
  });

  it("gives none when only another list has pages", () => {
    expect(next("/tea", `<section>${REVIEWS}${ours}</section>`)).toBeUndefined();
    expect(next("/tea", `<link rel="next" href="?page=2">${REVIEWS}${ours}`)).toBeUndefined();
  });

  it("reaches a pager across a text", () => {
    const about = "<h2>About tea</h2><p>All our tea is picked by hand.</p><p>It is packed on the same day.</p>";
    expect(next("/tea", about + ours)).toBe("/tea?page=2");
  });

  it("reaches a pager across promoted items, when it pages this address", () => {
    const promoted = "<div>A teapot of cast iron, one litre</div><div>A strainer of stainless steel</div>";
    expect(next("/tea", `<div>${promoted}${ours}</div>`)).toBe("/tea?page=2");
  });

  it("passes over the pages of comments when the rows are unknown", () => {
    expect(
      next("/tea", pager("/tea/comment-page-", [1, 2], 1) + pager("?review_page=", [1, 2], 1), false),
    ).toBeUndefined();
  });
});

describe("nextPageOf, at the edges", () => {
  it("takes only an absolute link from a page without an address", () => {
    expect(nextPageOf(encode(a("?page=2", "Next")))).toBeUndefined();
    expect(nextPageOf(encode(a(`${SITE}/tea?page=2`, "Next")))).toBe(`${SITE}/tea?page=2`);
  });

  it("reads a pager that lists every one of thousands of pages", () => {
    const numbers = Array.from({ length: 5000 }, (_, index) => index + 1);
    expect(next("/tea?page=700", pager("?page=", numbers, 700))).toBe("/tea?page=701");
  });
});
