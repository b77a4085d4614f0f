import { extract, learn } from "../../../shared/app/library.ts";
import { textOf } from "../../../shared/values/value.ts";

export const url = "https://shop.example/list";

export const TEAS = [
  ["Assam", "£4.20"],
  ["Earl Grey", "£4.80"],
  ["Sencha", "£7.50"],
  ["Jasmine Pearls", "£12.00"],
  ["Rooibos", "£3.90"],
  ["Darjeeling", "£8.40"],
];

export const TEA_LINES = TEAS.map((tea) => tea.join("|"));

export const page = (body, lang = "en") =>
  `<!doctype html><html lang="${lang}"><head><title>Teas</title></head><body><nav><a href="/">Home</a> <a href="/help">Help</a></nav>${body}</body></html>`;

export const each = (render, teas = TEAS) => teas.map(([name, price], index) => render(name, price, index)).join("\n");

export const card = (name, price) => `<li class="card"><h2 class="name">${name}</h2><p class="price">${price}</p></li>`;
export const cards = (teas = TEAS, render = card) => `<ul class="grid">${each(render, teas)}</ul>`;

export const teaExamples = (...indexes) => indexes.map((index) => ({ name: TEAS[index][0], price: TEAS[index][1] }));

export const linesOf = (rows) => rows.map((row) => Object.values(row).map(textOf).join("|"));

/** The rows of `other`, by default the taught page itself, each as its values joined by bars. */
export const learned = (html, examples = teaExamples(1, 4), other = html) =>
  linesOf(extract(learn(html, examples, { url }), other, { url }));
