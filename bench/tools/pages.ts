import type { Example } from "../../shared/app/library.ts";

/** A generated page, with example rows for the learner and selectors that give the same fields. */
export interface Specimen {
  name: string;
  html: string;
  rowCount: number;
  examples: Example[];
  selectors: { row: string; name: string; price: string; link: string };
}

export const BASE = "https://shop.example/list";

const WORDS = "Oak Linen Brass Slate Folding Nordic Stool Shelf Lamp Clock Mirror Basket Kettle".split(" ");

export const nameOf = (n: number): string => `${WORDS[n % 13]} ${WORDS[(n * 5 + 3) % 13]} ${WORDS[(n * n) % 13]} M${n}`;
export const priceOf = (n: number): string => `£${((n * 7919) % 900) + 4}.${String((n * 37) % 100).padStart(2, "0")}`;
const linkOf = (n: number): string => `/products/item-${100_000 + n}`;
export const times = (count: number, render: (n: number) => string): string =>
  Array.from({ length: count }, (_, n) => render(n)).join("\n");

export function card(n: number, price = priceOf(n)): string {
  const was = n % 4 ? "" : `<del class="price price--was">£999.00</del> `;
  return `<li class="product-card col-6 col-md-3" data-product-id="${100_000 + n}">
  <div class="product-card__media"><img class="product-card__image" loading="lazy" width="300" height="300" alt="${nameOf(n)}"
    src="https://img.shop.example/300/${n}.jpg" srcset="https://img.shop.example/300/${n}.jpg 1x, https://img.shop.example/600/${n}.jpg 2x">
    ${n % 5 ? "" : '<span class="badge badge--new">New</span>'}</div>
  <div class="product-card__body">
    <h3 class="product-card__title"><a class="link" href="${linkOf(n)}">${nameOf(n)}</a></h3>
    <div class="rating"><svg viewBox="0 0 24 24"><path d="M12 2l3 7h7l-5.5 4.5L18 21l-6-4-6 4 1.5-7.5L2 9h7z"/></svg> <span class="rating__count">(${n % 300})</span></div>
    <p class="product-card__prices">${was}<span class="price price--now">${price}</span></p>
    <button class="button button--primary" type="button" data-action="add">Add to basket</button>
  </div>
</li>`;
}

/** Menus, filters, a script of data and a footer, which make up most of a shop's page. */
export function chrome(main: string): string {
  const links = (count: number): string =>
    times(
      count,
      (n) =>
        `<li class="menu__item"><a class="menu__link" href="/c/${n}">${WORDS[n % 13]} &amp; ${WORDS[(n * 3) % 13]}</a></li>`,
    );
  const filters = times(
    80,
    (n) =>
      `<div class="filter"><input type="checkbox" id="f${n}"><label for="f${n}">${WORDS[n % 13]} <span>(${n})</span></label></div>`,
  );
  const state = JSON.stringify(
    Array.from({ length: 400 }, (_, n) => ({ id: n, name: nameOf(n), link: linkOf(n), tags: WORDS.slice(n % 9) })),
  );
  return `<!doctype html><html lang="en-GB"><head><title>Home goods</title><script>window.state=${state}</script></head>
<body><header><nav><ul class="menu">${links(300)}</ul></nav></header><aside>${filters}</aside><main>${main}</main><footer><ul>${links(60)}</ul></footer></body></html>`;
}

const examples = [1, 4, 7].map((n) => ({ name: nameOf(n), price: priceOf(n), link: new URL(linkOf(n), BASE).href }));

export function cards(rowCount: number): Specimen {
  const html = chrome(`<ul class="product-grid">${times(rowCount, (n) => card(n))}</ul>`);
  const selectors = {
    row: "li.product-card",
    name: ".product-card__title",
    price: ".price--now",
    link: ".product-card__title a",
  };
  return { name: `${rowCount} cards`, html, rowCount, examples, selectors };
}

export function table(rowCount: number): Specimen {
  const row = (n: number): string =>
    `<tr><td>${n + 1}</td><td><a href="${linkOf(n)}">${nameOf(n)}</a></td><td>${WORDS[n % 13]}</td><td>${priceOf(n)}</td></tr>`;
  const html = `<html><body><table><thead><tr><th>No.</th><th>Item</th><th>Range</th><th>Price</th></tr></thead><tbody>${times(rowCount, row)}</tbody></table></body></html>`;
  return {
    name: `${rowCount} table rows`,
    html,
    rowCount,
    examples,
    selectors: { row: "tbody tr", name: "td:nth-child(2)", price: "td:nth-child(4)", link: "a" },
  };
}
