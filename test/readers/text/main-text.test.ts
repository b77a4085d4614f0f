import { describe, expect, it } from "vitest";
import { links, paragraphs, sitePage, TERMS, unmarkedPage } from "../../support/prose.ts";
import { textWatch } from "./support.ts";

const inMain = (markup) => sitePage(paragraphs() + markup);
const line = (text, lang = "en") => sitePage(`<p>${text}</p>${paragraphs()}`, { lang });
const LONG = "and this sentence goes on for long enough to count as prose by any measure.";
const card = (name, title) => `<div class="${name}"><h3><a href="/x">${title}</a></h3><p>${title} ${LONG}</p></div>`;

it("reads the heading and the blocks of the main content", () => {
  const table = "<table><tr><th>Size</th><th>Fee</th></tr><tr><td>Small</td><td>£2</td></tr></table>";
  const watch = textWatch(sitePage(`<p>One <b>bold</b> word<br>Two</p><ul><li>An item</li></ul>${table}`));
  expect(watch.texts()).toEqual(["Terms of sale", "One bold word", "Two", "An item", "Size | Fee", "Small | £2"]);
  expect(textWatch(unmarkedPage()).texts()).toEqual(["Terms of sale", ...TERMS]);
});

describe("is quiet when", () => {
  it.each([
    ["the menu", (x) => sitePage().replace("About us", x)],
    ["the footer", (x) => sitePage().replace("Quay", x)],
    ["a menu without a name", (x) => unmarkedPage().replace("About us", x)],
    ["a sidebar", (x) => sitePage(paragraphs(), { below: `<aside><p>${x} ${LONG}</p></aside>` })],
    ["a named box of teasers", (x) => inMain(`<div class="related-posts">${links(x, "Other")}</div>`)],
    ["a headed box of teasers", (x) => inMain(`<section><h2>You may also like</h2>${card("c", x)}</section>`)],
    ["a list under such a heading", (x) => inMain(`<h2>Most read</h2>${links(x, "Other")}`)],
    ["teasers after a short notice", (x) => sitePage(`<p>We are open.</p>${card("teaser", x).repeat(3)}`)],
    [
      "a teaser between paragraphs",
      (x) => inMain(`<p>Read also: <a href="/x">${x} is the story</a></p>${paragraphs()}`),
    ],
    [
      "links after an article",
      (x) => sitePage(`${paragraphs()}</article><div>${links(x, "Other")}</div>`).replace("<h1>", "<article><h1>"),
    ],
    ["a quote of the day", (x) => inMain(`<div class="quote-of-the-day">${x} ${LONG}</div>`)],
    ["a tip", (x) => inMain(`<div><h3>Did you know?</h3><p>${x} ${LONG}</p></div>`)],
    ["an advert", (x) => inMain(`<div class="ad-slot">${x} ${LONG}</div>`)],
    ["a cookie banner", (x) => inMain(`<div id="consent"><p>${x} uses cookies.</p><button>Accept</button></div>`)],
    [
      "an unnamed one",
      (x) => unmarkedPage(paragraphs(), `<div><p>${x} has cookies, ${LONG}</p><button>OK</button></div>`),
    ],
    ["a comment", (x) => inMain(`<section id="comments"><h2>Comments</h2><p>${x} ${LONG}</p></section>`)],
    ["hidden text", (x) => inMain(`<p hidden>${x}</p><script>token="${x}"</script><input value="${x}">`)],
  ])("%s changes", (_, page) => {
    expect(textWatch(page("Alpha")).next(page("Omega"))).toEqual([]);
  });

  it.each([
    ["Posted 2 hours ago", "Posted 3 days ago"],
    ["Updated just now", "Updated yesterday"],
    ["By Ann · 5 min ago · 1,204 views", "By Ann · an hour ago · 1.3K views"],
    ["Views: 980", "Views: 1,002"],
    ["This page has been viewed 5,120 times.", "This page has been viewed 5,177 times."],
    ["You are visitor number 10422", "You are visitor number 10423"],
    ["Current time: 09:15", "Current time: 10:20"],
    ["Today is Monday, 4 March 2030", "Today is Tuesday, 5 March 2030"],
    ["Page generated in 0.042 seconds", "Page generated in 0.051 seconds"],
    ["Last checked: 2030-03-04 09:15 UTC", "Last checked: 2030-03-05 10:20 UTC"],
    ["Last updated 2030-03-04T09:15:07Z", "Last updated 2030-03-05T10:20:44Z"],
    ["Last updated 4 March 2030, 9:15 am", "Last updated 4 March 2030, 2:20 pm"],
    ["Closes in 3 days 04:12:33", "Closes in 2 days 01:02:11"],
    ['<span class="post-views">1204</span>', '<span class="post-views">1300</span>'],
    ["09:15:07", "10:20:44"],
    ['<span class="clock">9:15</span>', '<span class="clock">9:16</span>'],
    ["<time>4 hours ago</time> by Ann", "<time>yesterday</time> by Ann"],
    [`${TERMS[0]} Posted 3 hours ago.`, `${TERMS[0]} Posted 2 days ago.`],
    [`${TERMS[0]} (3 hours ago)`, `${TERMS[0]} (2 days ago)`],
    ["vor 5 Minuten", "vor 2 Tagen", "de"],
    ["Publié il y a 3 heures", "Publié il y a 2 jours", "fr"],
    ["3時間前に更新", "2日前に更新", "ja"],
    ["阅读 1204", "阅读 1377", "zh"],
  ])("%j becomes %j", (before, after, lang) => {
    expect(textWatch(line(before, lang)).next(line(after, lang))).toEqual([]);
  });

  it("a redesign keeps the words", () => {
    const watch = textWatch(sitePage());
    expect(watch.next(unmarkedPage())).toEqual([]);
    expect(watch.next(unmarkedPage(paragraphs([`${TERMS[0]} ${TERMS[1]}`, ...TERMS.slice(2)])))).toEqual([]);
    expect(watch.next(sitePage(`<ul><li>${TERMS.join("<li>")}</ul>`))).toEqual([]);
  });

  it("a redesign takes its name from a box of teasers, but tells an edit that comes with it", () => {
    const watch = textWatch(inMain(`<div class="related">${links("How we pack", "Our gardens")}</div>`));
    const redesigned = inMain(`<div class="x7">${links("How we pack", "Our gardens")}</div>`)
      .replace("<main>", '<main class="x1">')
      .replace("30 days", "14 days");
    expect(watch.next(redesigned)).toEqual([`~ ${TERMS[0].replace("30", "14")}`]);
    expect(watch.next(redesigned)).toEqual([]);
  });
});

describe("tells one change when", () => {
  it.each([
    ["a hero's lead", (x) => sitePage().replace(/<main>(<h1>.*?<\/h1>)/, `<div>$1<p>${x} leads.</p></div><main>`)],
    ["a notice above the content", (x) => sitePage(paragraphs(), { above: `<div role="alert">${x} is shut.</div>` })],
    [
      "prose beside an unmarked core",
      (x) => unmarkedPage(paragraphs().repeat(3), `<div class="a9">${x} ${LONG}</div>`),
    ],
    ["a table beside it", (x) => unmarkedPage(paragraphs().repeat(3), `<table><tr><td>Quay<td>${x}</table>`)],
    ["a callout", (x) => inMain(`<aside><p>${x} ${LONG}</p></aside>`)],
    ["a section on cookies", (x) => unmarkedPage(`${paragraphs()}<div id="cookies"><h2>Cookies</h2><p>${x}</p></div>`)],
    ["a section on adverts", (x) => inMain(`<section id="ads"><h2>Ads and you</h2><p>${x} ${LONG}</p></section>`)],
    ["a section on sharing", (x) => inMain(`<div class="data-sharing"><p>${x} ${LONG}</p></div>`)],
    [
      "one of some job adverts",
      (x) =>
        sitePage(
          ["Cook", "Clerk", x]
            .map((job) => card("job-ad", job))
            .join("")
            .replace(`">${x}`, '">Job'),
        ),
    ],
    ["a related document", (x) => inMain(`<div class="related"><a href="/list.pdf">${x} results</a></div>`)],
    ["a link in a list of notices", (x) => inMain(`<h2>Notices</h2>${links(x, "Other")}`)],
    ["a closed answer", (x) => inMain(`<div class="accordion-body" hidden>${x}</div>`)],
    ["a restaurant's menu", (x) => inMain(`<div class="menu"><p>${x} soup</p></div>`)],
    [
      "one of the teasers that a page lists",
      (x) => sitePage([..."ABCDEF", x].map((title) => `<div class="teaser"><a href="/x">${title}</a></div>`).join("")),
    ],
    [
      "a reply in a thread",
      (x) => sitePage(`<div class="comment">${paragraphs()}</div><div class="comments"><p>${x} ${LONG}</p></div>`),
    ],
  ])("%s changes", (_, page) => {
    expect(textWatch(page("Alpha")).next(page("Omega"))).toEqual([expect.stringMatching(/^~ .*Omega/)]);
  });

  it.each([
    ["Last updated: 3 March 2030", "Last updated: 9 April 2030"],
    ["Last updated 3 March 2030, 09:15", "Last updated 9 April 2030, 09:15"],
    ["14 places left", "13 places left"],
    ["Open 09:00 to 17:00", "Open 09:00 to 16:30"],
    ["Deadline: 3 March, 23:59:59", "Deadline: 3 March, 17:00:00"],
    ["Delivery in 3 days", "Delivery in 5 days"],
    ["The waiting time is 20 minutes", "The waiting time is 45 minutes"],
    ["Open day: 3 May", "Open day: <del>3 May</del>"],
    ["Closed today", "Closed tomorrow"],
    ["Version 2.4.1", "Version 2.4.2"],
    ["The pass is good for 10 visits.", "The pass is good for 12 visits."],
    ["The free plan allows 1,000 page views a month.", "The free plan allows 500 page views a month."],
    ["Free plan: up to 1,000 page views", "Free plan: up to 500 page views"],
    [
      "You may apply if you graduated no more than 3 years ago and live in the county.",
      "You may apply if you graduated no more than 5 years ago and live in the county.",
    ],
    ["出願は三月十日までです。", "出願は三月二十日までです。"],
  ])("%j becomes %j", (before, after) => {
    expect(textWatch(line(before)).next(line(after))).toEqual([expect.stringMatching(/^~ /)]);
  });
});

it("says what it leaves unwatched", () => {
  const { scope } = textWatch(inMain(`<p>2 hours ago</p><div class="related">${links("How we pack")}</div>`));
  expect(scope).toMatch(/main content[\s\S]*frame.*Quay Street[\s\S]*teasers.*How we pack[\s\S]*ages.*2 hours ago/);
});

describe("under a selector", () => {
  const page = (text) => sitePage(paragraphs(), { below: `<aside id="now"><p>${text}</p></aside>` });

  it("reads only what it matches, and masks nothing", () => {
    const watch = textWatch(page("12 views, 2 hours ago"), "#now");
    expect(watch.next(page("12 views, 2 hours ago").replace("30 days", "14 days"))).toEqual([]);
    expect(watch.next(page("13 views, 2 hours ago"))).toEqual(["~ 13 views, 2 hours ago"]);
  });

  it("tells an element that is emptied from one that is lost", () => {
    expect(textWatch(page("Shut"), "#now").next(page(""))).toEqual(["- Shut"]);
    expect(textWatch(page("Shut"), "#now").next(sitePage())).toBe("selector-lost");
  });

  it.each([
    ["#nowhere", /is not on the page/],
    ["main >", /not a CSS selector/],
    ["//div", /XPath/],
    [" ", /takes a CSS selector/],
  ])("refuses %j", (select, why) => {
    expect(() => textWatch(page("Shut"), select)).toThrow(why);
  });
});

describe("plain text", () => {
  const NOTES = "# Changes\n\n## 1.1\n- Reads <tags> and *stars*\n- Is faster\n";

  it("has a row for each line", () => {
    const next = NOTES.replace("## 1.1", "## 1.2\n- Is smaller\n\n## 1.1").replaceAll("\n", "\r\n");
    expect(textWatch(NOTES).next(`\ufeff${next}`)).toEqual(["+ ## 1.2", "+ - Is smaller"]);
  });

  it("is the same when it is wrapped anew", () => {
    const wrapped = (width) =>
      `${TERMS.map((text) => text.replace(new RegExp(`(.{1,${width}})( |$)`, "g"), "$1\n")).join("\n")}`;
    expect(textWatch(wrapped(72)).next(wrapped(60))).toEqual([]);
  });

  it("may be Markdown with tags in it", () => {
    const page = `<p align="center"><img src="logo.png"></p>\n\n${NOTES}`;
    expect(textWatch(page).next(page.replace("faster", "slower"))).toEqual(["~ - Is slower"]);
  });

  it("may be one word", () => {
    expect(textWatch("1.4.2\n").next("1.4.3\n")).toEqual(["~ 1.4.3"]);
  });
});
