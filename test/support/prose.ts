export const TERMS = [
  "You may return any unopened item within 30 days of delivery, and we will refund its price to the card that you paid with.",
  "We deliver to the mainland only. Orders above £40 travel free of charge, and all others cost £3.95.",
  "Gift cards are valid for two years from the day on which they are bought, and cannot be exchanged for cash.",
  "Complaints go to the manager of the shop, who answers each of them in writing within a fortnight.",
];

export const paragraphs = (texts = TERMS) => texts.map((text) => `<p>${text}</p>`).join("\n");

export const links = (...titles) =>
  `<ul>${titles.map((title, at) => `<li><a href="/read/${at}">${title}</a></li>`).join("")}</ul>`;

/** A page in a site's frame. `above` and `below` stand outside its main element. */
export const sitePage = (
  main = paragraphs(),
  { heading = "Terms of sale", above = "", below = "", lang = "en" } = {},
) =>
  `<!doctype html><html lang="${lang}"><head><title>${heading} | Harbour</title></head><body>
<header><a href="/">Harbour</a><nav>${links("About us", "Our shops", "Contact")}</nav></header>${above}
<main><h1>${heading}</h1>${main}</main>${below}
<footer>Harbour Teas, 4 Quay Street</footer></body></html>`;

/** The same words in boxes whose tags and names say nothing. */
export const unmarkedPage = (main = paragraphs(), below = "") =>
  `<html><head><title>Terms of sale | Harbour</title></head><body>
<div class="a1"><a href="/">Harbour</a>${links("About us", "Our shops", "Contact")}</div>
<div class="a2"><h1>Terms of sale</h1><div class="a3">${main}</div></div>${below}
<div class="a4">Harbour Teas, 4 Quay Street</div></body></html>`;
