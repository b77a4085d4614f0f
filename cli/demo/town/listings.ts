import { asOf, page, pounds, type Site, slug } from "./site.ts";

/** A price of 0 takes it off the list. */
type Item = [name: string, note: string, prices: [day: number, price: number][]];
type Shown = { name: string; note: string; price: string; link: string };

// biome-ignore format: a line for each item
const BEANS: Item[] = [
  ["Huila Reserve", "Colombia", [[0, 11.5], [12, 12], [33, 10.8]]],
  ["Yirgacheffe Natural", "Ethiopia", [[0, 13], [20, 13.5], [40.5, 11.9]]],
  ["Nyeri Peaberry", "Kenya", [[0, 14.5], [33, 15.2]]],
  ["Cerrado Sunrise", "Brazil", [[0, 8.9], [12, 9.4], [26, 7.9], [33, 9.4]]],
  ["Antigua Volcanic", "Guatemala", [[0, 11]]],
  ["Gayo Highlands", "Indonesia", [[0, 10.5], [37, 0]]],
  ["Tarrazu Honey", "Costa Rica", [[0, 12.8], [26, 11.2]]],
  ["Night Owl Decaf", "Mexico", [[0, 9.8], [20, 10.2]]],
  ["Kayanza Washed", "Burundi", [[39, 13.4]]],
];

// biome-ignore format: a line for each item
const MACHINES: Item[] = [
  ["Corvo dual boiler, serviced", "Leeds", [[0, 820], [16, 760], [35, 690]]],
  ["Lever machine from 1978", "Bristol", [[0, 540], [29, 495]]],
  ["Alto grinder with new burrs", "Glasgow", [[0, 140], [31, 0]]],
  ["Two-group cafe machine", "Cardiff", [[0, 1450], [38, 1290]]],
  ["Sample roaster, 500 g", "York", [[0, 380]]],
  ["Norrland brewer, boxed", "Norwich", [[0, 120], [22, 0]]],
  ["Heat exchanger, needs a pump", "Derby", [[18, 260], [40, 210]]],
  ["Flat burr shop grinder", "Belfast", [[34, 310]]],
  ["Manual press with gauge", "Exeter", [[41, 175]]],
];

// biome-ignore format: a line for each item
const TEAS: Item[] = [
  ["Assam Golden Tips", "Black", [[0, 4.2], [15, 4.5]]],
  ["Earl Grey Cream", "Black", [[0, 4.8], [32, 4.3]]],
  ["Sencha Fukamushi", "Green", [[0, 7.5], [23, 5.95], [32, 7.5]]],
  ["Jasmine Pearls", "Green", [[0, 12]]],
  ["Vanilla Rooibos", "Herbal", [[0, 3.9]]],
  ["Darjeeling First Flush", "Black", [[0, 8.4], [36, 9.1]]],
  ["Milk Oolong", "Oolong", [[0, 9.6], [41, 8.9]]],
  ["Silver Needle", "White", [[0, 14.2]]],
];

const [BEANS_REDESIGN_DAY, TEAS_REDESIGN_DAY, DOUBT_DAY] = [28, 40, 40];

function listed(items: Item[], day: number, row: (shown: Shown) => string): string {
  const rows = items.map(([name, note, prices]) => {
    const price = asOf(prices, day);
    return price ? row({ name, note, price: pounds(price), link: `/item/${slug(name)}` }) : "";
  });
  return rows.join("");
}

function cards(items: Item[], day: number): string {
  const card = ({ name, note, price, link }: Shown): string =>
    `<li class="card"><a href="${link}"><h2>${name}</h2></a><p class="note">${note}</p><p class="price">${price}</p></li>`;
  return `<ul class="grid">${listed(items, day, card)}</ul>`;
}

/** One price is reduced, and later joined by a second under words that only a person can read. */
function machines(day: number): string {
  const sale = "<del>£760.00</del> £690.00 <small>Save £70.00</small>";
  const offer = day < DOUBT_DAY ? "£495.00" : '£475.00</p><p class="note">Regulars’ corner £440.00';
  return cards(MACHINES, day).replace("£690.00", sale).replace("£495.00", offer);
}

function table(items: Item[], day: number): string {
  const line = ({ name, note, price, link }: Shown): string =>
    `<tr><td><b>${price}</b></td><td><a href="${link}">${name}</a></td><td>${note}</td></tr>`;
  return `<table><tr><th>Price</th><th>Coffee</th><th>Origin</th></tr>${listed(items, day, line)}</table>`;
}

/** Every tea now has two prices, neither of them the old one, and only a person can say which is meant. */
function tins(items: Item[], day: number): string {
  const tin = ({ name, note, price, link }: Shown): string => {
    const times = (factor: number): string => pounds(Math.round(Number(price.slice(1)) * factor * 10) / 10);
    return `<article><h2><a href="${link}">${name}</a></h2><small>${note}</small>
<p>Refill <b class="refill">${times(0.8)}</b></p><p>Tin <b class="tin">${times(1.2)}</b></p></article>`;
  };
  return `<section class="grid">${listed(items, day, tin)}</section>`;
}

const at =
  (listPath: string, draw: (day: number) => string): Site =>
  (path, day) =>
    path === listPath ? draw(day) : 404;

/** Three lists without markup. One has a doubt, one is redesigned and repaired, and one is redesigned past repair. */
export const LISTINGS: Record<string, Site> = {
  "northbank-roasters.example": at("/coffee", (day) =>
    page(
      { name: "Northbank Roasters", colour: "#22303c" },
      "Coffee",
      (day < BEANS_REDESIGN_DAY ? cards : table)(BEANS, day),
    ),
  ),
  "second-pour.example": at("/machines", (day) =>
    page({ name: "Second Pour", colour: "#5b2a3c" }, "Used machines", machines(day)),
  ),
  "leaf-and-tin.example": at("/teas", (day) =>
    page(
      { name: "Leaf and Tin", colour: "#2f5140" },
      "Loose teas",
      (day < TEAS_REDESIGN_DAY ? cards : tins)(TEAS, day),
    ),
  ),
};
