import { describe, expect, it } from "vitest";
import { comparable } from "../../shared/values/compare.ts";
import { comparableLink, comparableRowLink } from "../../shared/values/link.ts";
import { parseMoney } from "../../shared/values/money.ts";

const [A, B] = ["9f86d081884c7d659a2feaa0c55ad015", "2c26b46b68ffc68ff99b453c1d304134"];

describe("noise in links", () => {
  it.each([
    ["a place in the list", "/job/3812345?position=1&pageNum=0", "/job/3812345?position=14&pageNum=1"],
    ["a search id", "/item?id=7&searchId=a1", "/item?id=7&searchId=b2"],
    ["a search's tokens", `/job/cook-81234?sr=3&tk=${A}`, `/job/cook-81234?sr=9&tk=${B}`],
    ["a referrer in the path", "/tea/K0F66PLGWG/ref=hit_1?qid=17", "/tea/K0F66PLGWG/ref=hit_2?qid=18"],
    ["a place in the fragment", `/tea-123456#position=1&tracking_id=${A}`, "/tea-123456"],
    ["a sponsored copy's referrer and a short session", "/flat/1005?ref=top&sid=2x1", "/flat/1005?ref=list&sid=3x2"],
    ["a forum's session", `/topic.php?t=5&sid=${A}`, `/topic.php?sid=${B}&t=5`],
    ["a session id", `/tea?session_id=${A}`, "/tea"],
    ["a session in the path", "/(S(lit3py55t21z5v55vlm25s55))/tea.aspx", "/tea.aspx"],
    ["a campaign", "/tea?pk_campaign=may&wt_mc=mail#xtor=RSS-1", "/tea"],
    ["a click counter", `/ads/click?c=${A}&url=%2Ftea%2F123456%3Fpos%3D2`, "/tea/123456"],
  ])("sees no change in %s", (_, before, after) => {
    expect(comparableRowLink(after)).toBe(comparableRowLink(before));
  });

  it.each([
    ["a position that is the job", "/careers?position=1", "/careers?position=2"],
    ["a position below an id", "/firm/123456/jobs?position=1", "/firm/123456/jobs?position=2"],
    ["a position in words", "/brake/123456?position=front", "/brake/123456?position=rear"],
    ["a story's id", `/story?lang=en&sid=${A}`, `/story?lang=en&sid=${B}`],
    ["a reference number", "/flats/1005?ref=ab12", "/flats/1005?ref=ab13"],
    ["a reference under a year", "/cases/2024?ref=alpha", "/cases/2024?ref=beta"],
    ["a source that is the item", "/feed?source=alpha", "/feed?source=beta"],
    ["a size", "/shirt/1005?s=2xl", "/shirt/1005?s=3xl"],
    ["a seller's id", "/item?id=7&sid=1", "/item?id=7&sid=2"],
    ["a question's id", "/question?qid=1", "/question?qid=2"],
    ["a numbered session", "/bills?session_id=41", "/bills?session_id=42"],
    ["a conference's session", `/agenda?sessionId=${A}`, `/agenda?sessionId=${B}`],
    ["a primary key", "/show?pk_id=1", "/show?pk_id=2"],
    ["a variant", `/tea/123456?pos=1&variant=${A}`, `/tea/123456?pos=1&variant=${B}`],
    ["a token outside a search", `/share/123456?key=${A}`, `/share/123456?key=${B}`],
    ["a reference that is the item", "/flats/ref=ab_1", "/flats/ref=ab_2"],
    ["the order of one name's values", "/route?stop=a&stop=b", "/route?stop=b&stop=a"],
    ["offers with one destination", "/out?offer=1&url=/shop", "/out?offer=2&url=/shop"],
    ["a destination that was not escaped", "/out?url=/show?a=1&b=2", "/out?url=/show?a=1&b=3"],
  ])("keeps apart %s", (_, one, other) => {
    expect(comparableRowLink(one)).not.toBe(comparableRowLink(other));
  });
});

describe("the address of a list", () => {
  it.each(["pos=20", "pageNum=2", `cursor=${A}`])("keeps %s, which may choose the page", (parameter) => {
    expect(comparableLink(`/teas/123456?searchId=7&${parameter}`)).toContain(parameter);
  });
});

describe("a reformatted price", () => {
  it.each(["1.299,00 €", "€1,299.00", "1 299 €", "EUR 1299", "1\u202f299,00\u00a0€", "1.299,- €"])(
    "is the same price when written %s",
    (text) => {
      expect(comparable(parseMoney(text), "money")).toBe("1299 EUR");
    },
  );
});
