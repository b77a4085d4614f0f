import { createHash } from "node:crypto";
import { DAY } from "../support/clock.ts";
import { cards, examplesOf, only, page, product, TEAS, WALL } from "../support/teas.ts";

/** What a site shows. Its tokens are made anew for each answer, unless it has `validators`. */
export interface SiteState {
  price: string;
  stock: string;
  /** In a script that is mostly tokens. */
  script: string;
  /** In an attribute that some wrappers read. */
  code: string;
  banner: string;
  /** Of the first price. A token in it is harmless, until the same attribute comes to say something. */
  style?: string;
  fault?: number | "wall" | "cut" | "moved" | undefined;
  validators: boolean;
  saleEndMs: number;
}

const json = (value: unknown) => JSON.stringify(value);
const offer = (price: string, more = {}) => ({ "@type": "Offer", price, priceCurrency: "GBP", ...more });
const withPrice = ({ price }: SiteState) => ({ ...TEAS, Assam: price });
const coded = (html: string, { code }: SiteState) =>
  html.replace(
    /<li class="card"><h2>([^<]+)/g,
    (_, name) => `<li class="card" data-code="${name === "Assam" ? code : `C-${name.length}${name[0]}`}"><h2>${name}`,
  );

/** For each kind of watch, what it is taught and its pages by their paths. */
export const KINDS = {
  listing: {
    teaching: {
      examples: examplesOf("Earl Grey", "Rooibos").map((row) => ({
        ...row,
        code: `C-${row.name.length}${row.name[0]}`,
      })),
    },
    pages: (state) => ({ "/": coded(cards(withPrice(state)), state) }),
  },
  pages: {
    teaching: { examples: examplesOf("Earl Grey", "Rooibos") },
    pages: (state) => ({
      "/": cards(only("Earl Grey", "Rooibos", "Sencha", "Oolong")).replace(
        "</main>",
        '<a rel="next" href="/2">Next</a></main>',
      ),
      "/2": cards({ ...only("Matcha", "Darjeeling"), Assam: state.price }).replace(
        "</main>",
        '<a rel="next" href="/3">Next</a></main>',
      ),
    }),
  },
  detail: {
    teaching: { examples: examplesOf("Assam"), kind: "detail" },
    pages: (state) => ({ "/": product("Assam", state.price) }),
  },
  offers: {
    teaching: {},
    pages: ({ price, stock }) => ({
      "/": product("Assam", price).replace("</main>", `<p>${stock}</p><button>Add to basket</button></main>`),
    }),
  },
  /** Only its script may say whether it is in stock. */
  quietOffers: {
    teaching: {},
    pages({ price }) {
      const markup = json({ "@type": "Product", name: "Assam", offers: offer(price.slice(1)) });
      return {
        "/": product("Assam", price).replace("</main>", `<script type="application/ld+json">${markup}</script></main>`),
      };
    },
  },
  datedOffers: {
    teaching: {},
    pages({ saleEndMs }) {
      const offers = [offer("3.50", { priceValidUntil: new Date(saleEndMs - 1.5 * DAY).toISOString() }), offer("4.20")];
      const markup = json({ "@type": "Product", name: "Assam", offers });
      return { "/": page(`<h1>Assam</h1><p>A malty tea.</p><script type="application/ld+json">${markup}</script>`) };
    },
  },
  data: {
    teaching: {
      examples: [
        { name: "Earl Grey", price: "4.80" },
        { name: "Rooibos", price: "3.90" },
      ],
    },
    pages(state) {
      const sale = { sale_price: "2.00", sale_end: new Date(state.saleEndMs).toISOString() };
      const rows = Object.entries(withPrice(state)).map(([name, price]) => ({
        name,
        price: price.slice(1),
        ...(name === "Sencha" && sale),
      }));
      return { "/": json({ teas: rows }) };
    },
  },
  text: {
    teaching: { kind: "text" },
    pages: ({ price, stock }) => ({
      "/": page(
        `<h1>Delivery</h1><p>We send every order within two days, and it costs ${price} however much it weighs.</p><p>Gift boxes: ${stock}, as the post office has told us.</p>`,
      ),
    }),
  },
};

/** Answers as a fetcher does. `serial` makes the tokens, so that two sites that are asked alike answer alike. */
export function restlessSite(kind: keyof typeof KINDS, state: SiteState) {
  let serial = 0;
  function dressed(html: string): string {
    const token = state.validators ? "fixed" : `t${serial++ * 7919}`;
    const head = `<!-- ${token} --><meta name="csrf" content="${token}"><script nonce="${token}">var seen = "${token}";${state.script}</script>`;
    const foot = `<input type="hidden" name="token" value="${token}"><aside>${state.banner}</aside>`;
    const styled = state.style
      ? html.replace('class="price"', `$& style="${state.style.replace("TOKEN", token)}"`)
      : html;
    return styled.replace("<title>", `${head}<title>`).replace("<footer>", `${foot}<footer>`);
  }
  return async ({ url, validators }) => {
    const { fault } = state;
    const plain = KINDS[kind].pages(state)[new URL(url).pathname];
    const status = typeof fault === "number" ? fault : plain ? 200 : 404;
    if (status !== 200) return { ok: false, failure: "status", status, reason: `The site answered ${status}.` };
    const whole = fault === "wall" ? WALL : dressed(plain);
    const body = fault === "cut" ? whole.slice(0, whole.length * 0.7) : whole;
    const etag = state.validators ? createHash("md5").update(body).digest("hex") : undefined;
    const end = fault === "moved" ? url.replace(".example/", ".example/de/") : url;
    if (etag && validators?.etag === etag && validators.url === end)
      return { ok: false, failure: "not-modified", status: 304, reason: "The page has not changed." };
    return { ok: true, url: end, bytes: Buffer.from(body), validators: etag && { etag } };
  };
}
