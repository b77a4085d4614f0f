import { randomInt, randomUUID } from "node:crypto";
import { nameOf, priceOf, times } from "../tools/pages.ts";

/** How two fetches of one page differ: in what no visitor sees, or also in its adverts and suggestions. */
export const NOISES = ["tokens", "adverts"] as const;
export type Noise = (typeof NOISES)[number];

const SUGGESTIONS = 4;

/** For a page's head. */
export function tokens(): string {
  const [token, nonce] = [randomUUID(), randomUUID()];
  const state = JSON.stringify({ request: randomUUID(), servedAt: Date.now(), experiment: randomInt(4) });
  return `<!-- served in ${randomInt(900)} ms --><meta name="csrf-token" content="${token}">
<script nonce="${nonce}">window.session=${state}</script><script nonce="${nonce}" src="/app.js?v=${randomInt(1e9)}"></script>`;
}

const form = (): string =>
  `<form class="newsletter" method="post" action="/subscribe"><input type="hidden" name="token" value="${randomUUID()}">
<input type="email" name="email"><button>Subscribe</button></form>`;

const advert = (): string =>
  `<div class="ad-slot" id="slot-${randomUUID()}"><a href="https://ads.example/click?id=${randomUUID()}">
<img src="https://ads.example/${randomInt(500)}.jpg" alt="${nameOf(randomInt(500))}"></a></div>`;

const suggestion = (n: number): string =>
  `<li class="tile"><a href="/products/other-${n}"><img src="/small/${n}.jpg" alt=""><span class="tile__name">${nameOf(n)}</span></a>
<span class="tile__price">${priceOf(n)}</span></li>`;

const suggestions = (): string =>
  `<section class="recommended"><h2>You may also like</h2><ul>${times(SUGGESTIONS, () => suggestion(500_000 + randomInt(5000)))}</ul></section>`;

/** For after a page's main content. */
export const trimmings = (noise: Noise): string => (noise === "adverts" ? advert() + suggestions() : "") + form();
