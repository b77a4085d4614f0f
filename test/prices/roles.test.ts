import { describe, expect, it } from "vitest";
import { encode } from "../../shared/html/encode.ts";
import { captionsIn, type Evidence } from "../../shared/prices/resolve.ts";
import { shownPrices } from "../../shared/readers/offers/visible/price.ts";

function areaOf(box: string, { css = "", lang = "en", ...evidence }: Evidence & { css?: string; lang?: string } = {}) {
  const html = `<html lang="${lang}"><style>${css}</style><h1>Copper Kettle</h1><div>${box}</div></html>`;
  return shownPrices(encode(html), evidence).areas[0];
}
const rolesOf = (box: string, options?) => areaOf(box, options).amounts.map(({ size, role }) => `${size} ${role}`);

describe("an amount's role", () => {
  it.each([
    ["<s>£40</s> £30", ["40 former", "30 price"]],
    ["Was £40, today £30", ["40 former", "30 price"]],
    ["<small>Special offer</small><span>£40</span> <span>£30</span>", ["40 former", "30 price"]],
    ["£30 <small>You save £10</small>", ["30 price", "10 saving"]],
    ["£30 <small>(£6.00 / 100 g)</small>", ["30 price", "6 per unit"]],
    ["£30 <p>or 3 x £10</p>", ["30 price", "10 instalment"]],
    ["£30 <p>or £2.50 a month</p>", ["30 price", "2.5 instalment"]],
    ["<p>Members: £24</p><p>£30</p>", ["24 for members", "30 price"]],
    ["<p>20+ packs: £24</p><p>£30</p>", ["24 for several", "30 price"]],
    ["<p>£30</p><p>Used from £12</p>", ["30 price", "12 used"]],
    ["<p>£30</p><p>Delivery: £4.95</p>", ["30 price", "4.95 delivery"]],
    ["£30 – £45", ["30 price", "45 end of a range"]],
    ["<p>£25.00 ex VAT</p><p>£30.00 inc VAT</p>", ["25 on other terms", "30 price"]],
    ["<b>£30</b> <i>€35</i>", ["30 price", "35 on other terms"]],
  ])("in %s", (box, roles) => expect(rolesOf(box)).toEqual(roles));

  it.each([
    ["de", "<p>Statt 40,00 €</p><p>30,00 €</p>", ["40 former", "30 price"]],
    ["cs", "<b>8 990 Kč</b> <i>7 430 Kč bez DPH</i>", ["8990 price", "7430 on other terms"]],
    ["sv", "<p>Medlemspris 1 299:-</p><p>1 499:-</p>", ["1299 for members", "1499 price"]],
    ["ja", "<p>15,000円（税抜）</p><p>16,500円（税込）</p>", ["15000 on other terms", "16500 price"]],
  ])("in the words of %s", (lang, box, roles) => expect(rolesOf(box, { lang })).toEqual(roles));

  it("follows the page's own styles, where the later and the more exact rule wins", () => {
    const box = '<p class="on"><span class="a">£20</span> <span class="b">£30</span> <span class="c">£40</span></p>';
    const css =
      ".on .a{display:none} .a{display:inline} .c{text-decoration:line-through} @media print{.b{display:none}}";
    expect(rolesOf(box, { css })).toEqual(["20 hidden", "30 price", "40 former"]);
  });

  it("is the same when the page is read again in the light of its first reading", () => {
    const box = '<span class="price-current">£40</span> <span class="aside">£30</span>';
    const { amounts, price } = areaOf(box);
    const again = areaOf(box, { known: price.size, captions: captionsIn(amounts, price.size) });
    expect([price.size, again.price.size]).toEqual([40, 40]);
  });

  it("follows arithmetic before a class, and where no word is known", () => {
    expect(areaOf('<b class="price-old">£30.00</b> <i>£25.00 ex VAT</i>').price.size).toBe(30);
    expect(rolesOf("<p>£90.00</p><p>Zorp 6 blik £15.00</p>")).toEqual(["90 price", "15 instalment"]);
  });
});

describe("a caption that is in no table", () => {
  const box = "<p>£30</p><p>Kettle Circle £26</p>";

  it("is a doubt", () => expect(areaOf(box).doubt).toMatch(/"Kettle Circle £26" stands beside "£30"/));

  it.each([
    ["the markup", { marked: [30] }, 30],
    ["the markup", { marked: [26] }, 26],
    ["an earlier check", { captions: { "kettle circle": false } }, 30],
    ["an earlier check", { captions: { "kettle circle": true } }, 26],
    ["the known price", { known: 26 }, 26],
  ])("is settled by %s", (_, evidence, size) =>
    expect(areaOf(box, evidence)).toMatchObject({ price: { size }, doubt: undefined }),
  );
});
