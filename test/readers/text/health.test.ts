import { describe, expect, it } from "vitest";
import { readerFor } from "../../../shared/readers/readers.ts";
import { links, paragraphs, sitePage, TERMS, unmarkedPage } from "../../support/prose.ts";
import { cards, WALL } from "../../support/teas.ts";
import { raw, textWatch } from "./support.ts";

const bare = (heading, text) =>
  `<html><head><title>${heading}</title></head><body><h1>${heading}</h1><p>${text}</p></body></html>`;
const REFUSAL = bare(
  "Sorry",
  "Your request was blocked by the rules of this site. Write to us if that is a mistake. ".repeat(3),
);
const rows = (row) => Array.from({ length: 8 }, (_, at) => row(at)).join("");

describe("with no word from its owner", () => {
  it.each([
    ["terms", sitePage()],
    ["terms without names", unmarkedPage()],
    ["a short notice", sitePage("<p>Applications for the autumn term are not open yet.</p>")],
    [
      "terms with a table of fees",
      sitePage(`${paragraphs()}<table>${rows((at) => `<tr><td>Zone ${at}<td>£${at}.50`)}</table>`),
    ],
    ["a changelog", sitePage(rows((at) => `<section><h2>1.${at}</h2><ul><li>${TERMS[at % 4]}</li></ul></section>`))],
    [
      "Japanese",
      sitePage(paragraphs(Array(3).fill("商品の到着から三十日以内であれば、未開封の商品に限り返品をお受けします。")), {
        lang: "ja",
      }),
    ],
    ["terms that speak of stock", sitePage(paragraphs([...TERMS, "We are sold out."]))],
    ["a short privacy notice", sitePage(paragraphs([...TERMS, "We log your IP address."]))],
    ["plain text", TERMS.join("\n\n")],
  ])("reads %s as text", (_, page) => {
    expect(readerFor([raw(page)], {})).toBe("text");
  });

  it.each([
    ["a shop's list", cards()],
    [
      "one with an essay below",
      sitePage(
        `<div>${rows((at) => `<div><a href="/p${at}">Tea ${at}</a><p>£${at}.50</p></div>`)}</div>${paragraphs().repeat(4)}`,
      ),
    ],
    [
      "a list of articles",
      sitePage(rows((at) => `<article><h2><a href="/${at}">Story ${at}</a></h2><p>${TERMS[0]}</p></article>`)),
    ],
    ["a table", sitePage(`<table>${rows((at) => `<tr><td>Case ${at}<td>${TERMS[0]}`)}</table>`)],
    ["a product with a long description", sitePage(`<p>£4.80</p><button>Add to basket</button>${paragraphs()}`)],
    ["a page of links", sitePage(links("One", "Two", "Three"))],
    ["an empty search", sitePage("<p>No results found. Try some other words, or fewer of them.</p>")],
    ["a refusal", REFUSAL],
    ["a maintenance notice", bare("Down for maintenance", TERMS.join(" "))],
    ["an error in plain text", "Service unavailable\n"],
  ])("does not read %s as text", (_, page) => {
    expect(readerFor([raw(page)], {})).not.toBe("text");
  });
});

it("refuses to learn from a wall, even when text is asked for", () => {
  expect(() => textWatch(WALL)).toThrow(/bot check/);
});

describe("in place of the text", () => {
  it.each([
    ["a bot check", WALL, "bot-check"],
    ["a refusal", REFUSAL, "shut-out"],
    ["a page that asks for consent", bare("Before you go on", "We and our partners use cookies."), "shut-out"],
    ["a paywall", sitePage(paragraphs([TERMS[0], "Subscribe to continue."])), "shut-out"],
    ["a maintenance page", bare("Back soon", "The site is down for maintenance."), "outage"],
    ["maintenance in the site's frame", sitePage("<p>We are doing some maintenance.</p>"), "outage"],
    ["a page in no known words", bare("Hoppla", "Gleich geht es weiter. ".repeat(20)), "text-missing"],
    ["an error in plain text", "backend fetch failed", "text-missing"],
    ["an error in JSON", '{"error":"busy"}', "not-a-page"],
    ["a page that is not found", sitePage("<p>Sorry.</p>", { heading: "Page not found" }), "not-found"],
    ["the frame alone", sitePage(""), "text-missing"],
    ["half of the page", sitePage().slice(0, sitePage().indexOf("Gift cards") + 14), "cut-short"],
  ])("%s is no change", (_, page, rule) => {
    const watch = textWatch(sitePage());
    expect(watch.next(page)).toBe(rule);
    expect(watch.next(sitePage())).toEqual([]);
  });

  it("the home page is no change", () => {
    const home = sitePage(paragraphs(["Welcome to the finest teas on this side of the sea. ".repeat(9)]), {
      heading: "Welcome",
    });
    expect(textWatch(sitePage()).next(home, "https://shop.example/")).toBe("led-away");
  });

  it("a notice under the same heading is news", () => {
    expect(textWatch(sitePage()).next(sitePage("<p>These terms are withdrawn.</p>"))).toContain(
      "+ These terms are withdrawn.",
    );
  });

  it("a long part that is taken out is news", () => {
    expect(textWatch(sitePage()).next(sitePage(paragraphs(TERMS.slice(3))))).toHaveLength(3);
  });

  it("an error is no news even in a text of one line", () => {
    expect(textWatch("1.4.2\n").next("Service Unavailable\n")).toBe("outage");
  });

  it("maintenance is news in a selected line, unless the page around it is gone", () => {
    const page = (line, rest) => sitePage(`<p id="now">${line}</p>${rest}`);
    const next = (rest) => textWatch(page("Open", paragraphs()), "#now").next(page("Shut for maintenance", rest));
    expect([next(paragraphs()), next("")]).toEqual([["~ Shut for maintenance"], "outage"]);
  });

  it("an outage is news on a status page", () => {
    const status = (text) => sitePage(paragraphs(text), { heading: "Service status" });
    expect(textWatch(status(TERMS)).next(status(["The API is down for maintenance."]))).toContain(
      "+ The API is down for maintenance.",
    );
  });

  it("a word of maintenance beside the text is news", () => {
    const notice = "The shop is closed for maintenance on Monday.";
    expect(textWatch(sitePage()).next(sitePage(paragraphs([notice, ...TERMS])))).toEqual([`+ ${notice}`]);
  });
});
