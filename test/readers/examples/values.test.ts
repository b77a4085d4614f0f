import { describe, expect, it } from "vitest";
import { extract, learn } from "../../../shared/app/library.ts";
import { card, cards, each, learned, page, TEA_LINES, TEAS, teaExamples, url } from "./fixtures.ts";

const pricesOf = (shown, typed, { lang, at = url } = {}) => {
  const html = page(cards(shown.map((price, index) => [TEAS[index][0], price])), lang);
  const wrapper = learn(html, [{ name: TEAS[1][0], price: typed }], { url: at });
  return extract(wrapper, html, { url: at }).map(({ price }) => price && `${price.amount} ${price.currency}`);
};

describe("a value that is absent", () => {
  it("is null, and its neighbours do not shift into its place", () => {
    const origins = ["India", "", "Japan", "", "Cape", "India"];
    const html = page(
      `<div>${each((name, price, index) => `<div><h2>${name}</h2>${origins[index] && `<p><i>${origins[index]}</i></p>`}<p>${price}</p><p>Ships ${index % 2 ? "today" : "soon"}</p></div>`)}</div>`,
    );
    const examples = [
      { name: "Sencha", origin: "Japan", price: "£7.50", ships: "Ships soon" },
      { name: "Earl Grey", origin: "", price: "£4.80", ships: "Ships today" },
    ];
    expect(learned(html, examples)).toEqual(
      TEAS.map(([name, price], index) => `${name}|${origins[index]}|${price}|Ships ${index % 2 ? "today" : "soon"}`),
    );
  });

  it("is not filled with words, a delivery charge or a rate", () => {
    const render = (name, price) =>
      `<li><h2>${name}</h2><p class="price">${price}</p><p class="post">Delivery £2.95</p><p class="unit">£9.10/kg</p></li>`;
    expect(learned(page(cards(TEAS.with(2, ["Sencha", "On request"]), render)))).toEqual(TEA_LINES.with(2, "Sencha|"));
  });
});

describe("a sale that no example showed", () => {
  it.each([
    ["beside the struck price", '<p class="price"><del>£9.00</del> <ins>£7.50</ins></p>'],
    ["in another element", '<p class="price"><s>£9.00</s></p><p class="deal">Now <b>£7.50</b></p>'],
    [
      "with the old one named by its class",
      '<p><span class="price old-price">£9.00</span> <span class="price">£7.50</span></p>',
    ],
    [
      "with the old one struck by its style",
      '<p class="price"><span style="text-decoration: line-through">£9.00</span> £7.50</p>',
    ],
    ["in words", '<p class="price">Was £9.00, now £7.50</p>'],
  ])("gives the price to pay %s", (_, prices) => {
    const html = page(
      cards(TEAS, (name, price, index) =>
        index === 2 ? `<li class="card"><h2 class="name">${name}</h2>${prices}</li>` : card(name, price),
      ),
    );
    expect(learned(html)).toEqual(TEA_LINES);
  });

  it("gives the one price of a full-price row to the price, though every example was on sale", () => {
    const html = page(
      cards(
        TEAS.map(([name, price], index) => [
          name,
          index % 3 === 1 ? `<s>£20.00</s> <b>${price}</b>` : `<b>${price}</b>`,
        ]),
      ),
    );
    const examples = teaExamples(1, 4).map((example) => ({ ...example, was: "£20.00" }));
    expect(learned(html, examples)).toEqual(
      TEA_LINES.map((line, index) => `${line}|${index % 3 === 1 ? "£20.00" : ""}`),
    );
  });
});

describe("values that only punctuation parts", () => {
  it("are cut at their borders, where some rows lack one", () => {
    const facts = ["61 m² · 2 rooms", "89 m² · 3 rooms", "1 room", "120 m² · 5 rooms", "45 m²"];
    const html = page(
      `<ul>${facts.map((text, index) => `<li><h2>Flat ${"ABCDE"[index]}</h2><p>${text}</p></li>`).join("")}</ul>`,
    );
    const examples = [
      { name: "Flat B", area: "89 m²", rooms: "3" },
      { name: "Flat D", area: "120 m²", rooms: "5" },
    ];
    expect(learned(html, examples)).toEqual([
      "Flat A|61 m²|2",
      "Flat B|89 m²|3",
      "Flat C||1",
      "Flat D|120 m²|5",
      "Flat E|45 m²|",
    ]);
  });

  it("end with their line, whether or not more text follows them", () => {
    const html = page(
      `<dl>${each((name, _, index) => `<dt>${name}</dt><dd>A tea.<br>Grower: farm${index}.example${index % 2 ? " - organic" : ""}<br>More</dd>`)}</dl>`,
    );
    const examples = [
      { name: "Earl Grey", grower: "farm1.example" },
      { name: "Sencha", grower: "farm2.example" },
    ];
    expect(learned(html, examples)).toEqual(TEAS.map(([name], index) => `${name}|farm${index}.example`));
  });

  it("leave out entries of the same list that follow another grammar", () => {
    const entries = [
      "Sencha: Steamed leaves. Lot 4: 10-12",
      "Assam: Malty and dark. Lot 7: 3-9",
      "Gift box: Six small tins. Shelf 2, code 1-20-300-4",
      "Oolong: Rolled by hand. Lot 9: 21-30",
    ];
    const examples = [
      { name: "Sencha", note: "Steamed leaves", chests: "10-12" },
      { name: "Oolong", note: "Rolled by hand", chests: "21-30" },
    ];
    expect(learned(page(`<ul>${entries.map((entry) => `<li>${entry}</li>`).join("")}</ul>`), examples)).toEqual([
      "Sencha|Steamed leaves|10-12",
      "Assam|Malty and dark|3-9",
      "Oolong|Rolled by hand|21-30",
    ]);
  });

  it("are not taken from a description that mentions the term above it", () => {
    const html = page(
      `<dl>${each((name, price) => `<dt><a href="/t">${name}</a></dt><dd>All about ${name.toLowerCase()}.<br>${price}</dd>`)}</dl>`,
    );
    expect(learned(html)).toEqual(TEA_LINES);
  });

  it("keep a separator that is part of the value", () => {
    const teas = TEAS.with(2, ["Sencha - first flush", "£7.50"]);
    expect(learned(page(`<p>${teas.map((tea) => tea.join(" - ")).join("<br>")}</p>`))).toEqual(
      teas.map((tea) => tea.join("|")),
    );
  });
});

describe("values in attributes", () => {
  it("resolves links against the page's base", () => {
    const html = page(
      `<base href="/store/"><ul>${each((name, _, index) => `<li><a href="tea/${index}">${name}</a></li>`)}</ul>`,
    );
    expect(learned(html, [{ name: "Sencha", link: "https://shop.example/store/tea/2" }])).toEqual(
      TEAS.map(([name], index) => `${name}|https://shop.example/store/tea/${index}`),
    );
  });

  it("gives the real address of an image that is not loaded yet", () => {
    const source = (index) => (index < 2 ? `src="/i/${index}.jpg"` : `src="/grey.png" data-src="/i/${index}.jpg"`);
    const html = page(`<ul>${each((name, _, index) => `<li><img ${source(index)}><h2>${name}</h2></li>`)}</ul>`);
    expect(learned(html, [{ name: "Earl Grey", image: "/i/1.jpg" }])).toEqual(
      TEAS.map(([name], index) => `${name}|https://shop.example/i/${index}.jpg`),
    );
  });

  it("gives the full title behind a shortened one, when an example does", () => {
    const html = page(
      cards(TEAS, (name, price) =>
        card(`<a title="${name}">${name.length > 8 ? `${name.slice(0, 6)}…` : name}</a>`, price),
      ),
    );
    expect(learned(html)).toEqual(TEA_LINES);
  });
});

describe("prices", () => {
  it.each([
    [
      "raised cents",
      ["€ 74<sup>50</sup>", "€ 39<sup>99</sup>", "€ 1.149<sup>00</sup>"],
      "€ 39 99",
      ["74.50 EUR", "39.99 EUR", "1149.00 EUR"],
    ],
    [
      "spaces that do not break",
      ["1&#8239;299,00&nbsp;€", "2&#8239;150,00&nbsp;€", "49,90&nbsp;€"],
      "2 150,00 €",
      ["1299.00 EUR", "2150.00 EUR", "49.90 EUR"],
    ],
    ["Indian grouping", ["₹1,29,999", "₹899", "₹12,50,000.50"], "₹899", ["129999 INR", "899 INR", "1250000.50 INR"]],
    ["a column that settles 1.299", ["1.299 €", "12,50 €", "Free"], "12.5", ["1299 EUR", "12.50 EUR", "0 EUR"]],
    [
      "a currency outside the element",
      ["<b>899</b> zł", "<b>12</b> zł", "from <b>45</b> zł"],
      "12",
      ["899 PLN", "12 PLN", "45 PLN"],
    ],
  ])("are exact with %s", (_, shown, typed, expected) => {
    expect(pricesOf(shown, typed)).toEqual(expected);
  });

  it("take their currency from the page, then its address, and else have none", () => {
    const first = (options) => pricesOf(["$5.00", "$6.00", "$7.00"], "$6.00", options)[0];
    expect([first({ lang: "en-CA" }), first({ at: "https://shop.example.com.au/" }), first()]).toEqual([
      "5.00 CAD",
      "5.00 AUD",
      "5.00 null",
    ]);
  });

  it("do not take the last word of a name for their currency", () => {
    const html = page(
      cards([
        ["Cooler for AMD", "69.62"],
        ["Fan for AMD", "12.10"],
        ["Paste", "4.00"],
      ]),
    );
    expect(extract(learn(html, [{ name: "Paste", price: "4.00" }]), html).map(({ price }) => price.currency)).toEqual([
      null,
      null,
      null,
    ]);
  });
});

describe("a text", () => {
  it("is told from its neighbours by the icon before it", () => {
    const line = (icon, text) => (text ? `<li><i class="icon icon-${icon}"></i> ${text}</li>` : "");
    const origins = ["India", "Blend", "", "China", "Cape", ""];
    const html = page(
      `<div>${each((name, _, index) => `<div><h2>${name}</h2><ul>${line("globe", origins[index])}${line("leaf", "Loose")}</ul></div>`)}</div>`,
    );
    expect(
      learned(html, [
        { name: "Earl Grey", origin: "Blend" },
        { name: "Rooibos", origin: "Cape" },
      ]),
    ).toEqual(TEAS.map(([name], index) => `${name}|${origins[index]}`));
  });

  it("loses a footnote's mark, and is whole though the page shortens it and no example did", () => {
    const shown = TEAS.with(0, ["Assam<sup>[1]</sup>", "£4.20"]).with(3, [
      '<span title="Jasmine Pearls">Jasmine P...</span>',
      "£12.00",
    ]);
    expect(learned(page(cards(shown)))).toEqual(TEA_LINES);
  });
});
