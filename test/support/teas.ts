/** Prices by product. */
export const TEAS = {
  Assam: "£4.20",
  "Earl Grey": "£4.80",
  Sencha: "£7.50",
  "Jasmine Pearls": "£12.00",
  Rooibos: "£3.90",
  Darjeeling: "£8.40",
  Oolong: "£9.60",
  Matcha: "£15.25",
};

export const examplesOf = (...names: string[]) => names.map((name) => ({ name, price: TEAS[name] }));
export const EXAMPLES = examplesOf("Earl Grey", "Rooibos");
export const linesOf = (stock = TEAS) => Object.entries(stock).map(([name, price]) => `${name}|${price}`);
export const only = (...names: string[]) => Object.fromEntries(names.map((name) => [name, TEAS[name]]));
export const pathOf = (name: string) => `/tea/${name.toLowerCase().replaceAll(" ", "-")}`;

const MENU = '<nav><a href="/">Home</a><a href="/about">About us</a><a href="/basket">Basket</a></nav>';

export const page = (body: string) =>
  `<!doctype html><html lang="en-GB"><title>Tea shop</title><body>${MENU}<main>${body}</main><footer>Packed in Leeds</footer></body></html>`;

const listed = (stock, row) =>
  Object.entries(stock)
    .map(([name, price]) => row(name, price))
    .join("");

export const card = (name: string, price: string) =>
  `<li class="card"><h2>${name}</h2><p class="price">${price}</p><button>Add to basket</button></li>`;

export const cards = (stock: object = TEAS, more = "") =>
  page(`<h1>Loose teas</h1><ul class="grid">${listed(stock, card)}${more}</ul>`);

/** A redesign that can be repaired. */
export const table = (stock: object = TEAS) =>
  page(
    `<h1>Loose teas</h1><table><tr><th>Per 100 g</th><th>Tea</th></tr>${listed(stock, (name, price) => `<tr><td><b>${price}</b></td><td>${name}</td></tr>`)}</table>`,
  );

/** A change that cannot be repaired: the teas are still listed, and their prices are not. */
export const priceless = () => cards().replace(/<p class="price">.*?<\/p>/g, "");

export const WALL = "<!doctype html><html><body><h1>One moment</h1><p>Confirm that you are a person.</p></body></html>";

export const product = (name: string, price: string) =>
  page(
    `<div class="product"><h1 class="title">${name}</h1><p>Price: <span class="price">${price}</span></p><p class="note">Sent within two days.</p></div>`,
  );

export const redesignedProduct = (name: string, price: string) =>
  page(
    `<article><header><h2 class="heading">${name}</h2></header><dl><dt>Our price</dt><dd><b class="amount">${price}</b></dd></dl></article>`,
  );

/** Each change as its kind, its row and its prices. */
export const told = (changes) =>
  changes.map(({ kind, before, after }) =>
    [kind, (after ?? before).name, before?.price?.text, after?.price?.text].filter(Boolean).join(" "),
  );
