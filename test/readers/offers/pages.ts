import { readOffers } from "../../../shared/app/library.ts";

export const URL = "https://shop.example/p/kettle";

export const html = (body: string, head = "", title = "Copper Kettle | Brookside") =>
  `<!doctype html><html lang="en"><head><title>${title}</title>${head}</head><body>
  <header><nav><a href="/">Brookside</a> <a href="/basket">Basket £0.00</a></nav></header>
  <main>${body}</main><footer>Free delivery over £50.00</footer></body></html>`;

export const script = (json: unknown) =>
  `<script type="application/ld+json">${typeof json === "string" ? json : JSON.stringify(json)}</script>`;
export const metas = (tags: Record<string, string>) =>
  Object.entries(tags)
    .map(([name, content]) => `<meta property="${name}" content="${content}">`)
    .join("");

export const H1 = "<h1>Copper Kettle</h1>";
export const BUTTON = "<button>Add to basket</button>";
export const product = (rest = {}) => ({ "@type": "Product", name: "Copper Kettle", ...rest });
export const offer = (price: unknown, rest = {}) => ({ "@type": "Offer", price, priceCurrency: "GBP", ...rest });

export const card = (name: string, price: string) =>
  `<div class="tile"><a href="/p/${name}"><img src="/${name}.jpg"></a><h3><a href="/p/${name}">${name} teapot</a></h3>
  <span class="price">${price}</span>${BUTTON}</div>`;
export const CARDS = `<div>${card("Blue", "£11.00")}${card("Green", "£12.00")}${card("White", "£13.00")}</div>`;

export const offersOn = (body: string, head = "", title?: string) => readOffers(html(body, head, title), { url: URL });
export const marked = (json: unknown, body = H1) => offersOn(body, script(json));
export const amounts = (offers) => offers.map(({ price }) => price?.amount ?? null);
