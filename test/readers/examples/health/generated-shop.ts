/** A seeded shop whose stock, design and availability change in ways that real shops' do. */
export function generatedShop(seed) {
  const random = mulberry32(seed);
  const chance = (share) => random() < share;
  const between = (low, high) => low + Math.floor(random() * (high - low + 1));
  const pick = (items) => items[between(0, items.length - 1)];
  const shuffled = (items) =>
    items
      .map((item) => [random(), item])
      .sort((a, b) => a[0] - b[0])
      .map(([, item]) => item);
  const dice = { chance, between, pick, shuffled };

  let serial = 1000;
  const names = shuffled(
    ADJECTIVES.flatMap((adjective) => NOUNS.flatMap((noun) => SIZES.map((size) => `${adjective} ${noun}${size}`))),
  );
  const product = () => ({
    id: serial++,
    name: names.pop(),
    cents: between(300, pick([9000, 250_000])),
    was: null,
    brand: chance(0.6) ? pick(BRANDS) : null,
    stars: between(10, 50) / 10,
  });
  const shop = {
    stock: Array.from({ length: between(8, 24) }, product),
    seen: [],
    design: newDesign(dice),
    earlier: null,
  };
  shop.seen = structuredClone(shop.stock.slice(0, 4));

  const reprice = (item) =>
    Object.assign(item, { cents: Math.max(100, Math.round(item.cents * pick([0.8, 0.93, 1.07, 1.2]))), was: null });
  const news = {
    nothing() {},
    trickle() {
      shop.stock.splice(between(0, shop.stock.length - 1), 1);
      shop.stock.splice(between(0, shop.stock.length), 0, product());
      reprice(pick(shop.stock));
    },
    reorder: () => (shop.stock = shuffled(shop.stock)),
    everyPrice: () => shop.stock.forEach(reprice),
    sale() {
      for (const item of shop.stock)
        if (!item.was && chance(0.4)) Object.assign(item, { was: item.cents, cents: Math.round(item.cents * 0.7) });
    },
    saleEnds() {
      for (const item of shop.stock) Object.assign(item, { cents: item.was ?? item.cents, was: null });
    },
    halfReplaced: () => (shop.stock = shop.stock.map((item) => (chance(0.5) ? product() : item))),
    allReplaced: () => (shop.stock = shop.stock.map(product)),
  };
  const redesigns = {
    rebuilt: () => newDesign(dice),
    classes: () => ({ ...shop.design, naming: pick(["hashed", "bem", "plain"]), salt: between(1, 1e6) }),
    reordered: () => ({ ...shop.design, order: shuffled(shop.design.order) }),
    extraColumn: () => ({ ...shop.design, order: shuffled([...new Set([...shop.design.order, pick(EXTRAS)])]) }),
    wrapped: () => ({ ...shop.design, wrapped: !shop.design.wrapped }),
    respelled: () => ({ ...shop.design, upper: !shop.design.upper, money: pick(MONEY), link: pick(LINKS) }),
    featured: () => ({ ...shop.design, featured: !shop.design.featured }),
    sideList: () => ({ ...shop.design, side: pick(SIDES) }),
    flippedBack: () => shop.earlier ?? newDesign(dice),
  };
  return {
    dice,
    stock: () => structuredClone(shop.stock),
    design: () => shop.design,
    render: () => page(shop, list(shop.stock, shop.design)),
    examples() {
      const branded = shop.stock.find(({ brand }) => brand);
      const picked = [
        ...new Set([
          shop.stock[1],
          branded ?? shop.stock[2],
          shop.stock.find(({ brand }) => !brand) ?? shop.stock[3],
          shop.stock[4],
        ]),
      ];
      return picked.map((item) => ({
        name: item.name,
        price: (item.cents / 100).toFixed(2),
        ...(branded && { brand: item.brand ?? "" }),
        link: `https://shop.example${shop.design.link(item)}`,
      }));
    },
    changeStock(kind = pick([...Object.keys(news), "trickle", "trickle", "trickle"])) {
      shop.seen = structuredClone(shuffled(shop.stock).slice(0, 4));
      news[kind]();
      return kind;
    },
    redesign(kind = pick(Object.keys(redesigns))) {
      [shop.earlier, shop.design] = [shop.design, redesigns[kind]()];
      return kind;
    },
    outage() {
      const kind = pick(Object.keys(OUTAGES));
      return { kind, answer: OUTAGES[kind](shop, dice) };
    },
  };
}

function mulberry32(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

const ADJECTIVES = "Oak Pine Brass Linen Slate Copper Walnut Woven Glazed Folding Nordic Rustic".split(" ");
const NOUNS = "Stool Shelf Lamp Clock Mirror Basket Kettle Bench Vase Tray Rug Desk".split(" ");
const SIZES = ["", " Mini", " XL", " 40 cm"];
const BRANDS = ["Fernway", "Glimmet", "Brooklet", "Tarn & Co"];
const EXTRAS = ["stars", "delivery", "code", "saving", "monthly"];
const SIDES = [null, "aside", "below", "hidden"];

const grouped = (cents, group) => String(Math.floor(cents / 100)).replace(/\B(?=(\d{3})+$)/g, group);
const fraction = (cents) => String(cents % 100).padStart(2, "0");
const MONEY = [
  (cents) => `€${grouped(cents, ",")}.${fraction(cents)}`,
  (cents) => `${grouped(cents, ".")},${fraction(cents)}&nbsp;€`,
  (cents) => `EUR ${grouped(cents, " ")},${fraction(cents)}`,
  (cents) => `€ ${grouped(cents, ".")}<sup>${fraction(cents)}</sup>`,
];
const LINKS = [
  ({ id }) => `/p/${id}`,
  ({ id, name }) => `/products/${name.toLowerCase().replaceAll(" ", "-")}-${id}.html`,
  ({ id }) => `/item.php?id=${id}&utm_source=list`,
];

function newDesign({ pick, chance, shuffled, between }) {
  const extras = EXTRAS.filter(() => chance(0.25));
  return {
    frame: pick(["cards", "grid", "table", "bareTable", "terms"]),
    naming: pick(["plain", "bem", "hashed", "none"]),
    salt: between(1, 1e6),
    order: chance(0.5) ? ["name", "brand", "price", ...extras] : shuffled(["name", "brand", "price", ...extras]),
    money: pick(MONEY),
    link: pick(LINKS),
    former: pick(["del", "style", "after"]),
    side: pick(SIDES),
    wrapped: chance(0.3),
    upper: false,
    featured: false,
  };
}

function classOf({ naming, salt }, role) {
  const hash = [...role].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 1_679_616, salt).toString(36);
  return naming === "none"
    ? ""
    : ` class="${{ plain: role, bem: `product-list__${role}`, hashed: `x${hash}` }[naming]}"`;
}

function contentOf(item, role, design) {
  const { money } = design;
  const escaped = (text) => text.replaceAll("&", "&amp;");
  if (role === "name")
    return `<a href="${escaped(design.link(item))}">${design.upper ? item.name.toUpperCase() : item.name}</a>`;
  if (role === "brand") return item.brand ? `<i>${escaped(item.brand)}</i>` : "";
  if (role === "stars") return `${item.stars} stars`;
  if (role === "delivery") return `Delivery ${money(495)}`;
  if (role === "code") return `No. ${item.id * 7}`;
  if (role === "saving") return item.was ? `Save ${money(item.was - item.cents)}` : "";
  if (role === "monthly") return `or ${money(Math.round(item.cents / 12))}/month`;
  const now = `<span>${item.shown ?? money(item.cents)}</span>`;
  if (!item.was) return now;
  const was = money(item.was);
  return {
    del: `<del>${was}</del> ${now}`,
    style: `<span style="text-decoration:line-through">${was}</span> ${now}`,
    after: `${now} <s>${was}</s>`,
  }[design.former];
}

function cells(item, design, tagOf, roles = design.order) {
  return roles
    .map((role) => [role, contentOf(item, role, design)])
    .filter(([role, content]) => content || tagOf(role) === "td")
    .map(
      ([role, content]) =>
        `<${tagOf(role)}${classOf(design, role)}>${design.wrapped ? `<div>${content}</div>` : content}</${tagOf(role)}>`,
    )
    .join("\n");
}

const card = (item, design, tag) =>
  `<${tag}${classOf(design, "card")}>${cells(item, design, (role) => (role === "name" ? "h3" : "div"))}<button>Buy</button></${tag}>`;

function featured(item, design, tag) {
  const brand = item.brand ? `<small>${contentOf(item, "brand", design)}</small>` : "";
  const content = `<figure><em>Our pick</em><p>${contentOf(item, "price", design)}</p><figcaption>${contentOf(item, "name", design)}</figcaption>${brand}</figure>`;
  return `<${tag} class="pick">${tag === "tr" ? `<td colspan="3">${content}</td>` : content}</${tag}>`;
}

function list(stock, design) {
  const each = (tag, render) =>
    stock.map((item) => (design.featured && item.id % 3 === 0 ? featured(item, design, tag) : render(item)));
  const box = (tag, items) => `<${tag}${classOf(design, "results")}>\n${items.join("\n")}\n</${tag}>`;
  if (design.frame === "cards")
    return box(
      "ul",
      each("li", (item) => card(item, design, "li")),
    );
  if (design.frame === "terms") {
    const [first, ...rest] = ["name", ...design.order.filter((role) => role !== "name")];
    return box(
      "dl",
      each(
        "div",
        (item) => `${cells(item, design, () => "dt", [first])}<dd>${cells(item, design, () => "div", rest)}</dd>`,
      ),
    );
  }
  if (design.frame === "grid") {
    const cards = each("div", (item) => card(item, design, "article"));
    return box(
      "section",
      cards.flatMap((_, index) =>
        index % 4 ? [] : `<div${classOf(design, "line")}>${cards.slice(index, index + 4).join("")}</div>`,
      ),
    );
  }
  const header =
    design.frame === "table" ? [`<tr>${design.order.map((role) => `<th>${role}</th>`).join("")}</tr>`] : [];
  return box("table", [...header, ...each("tr", (item) => `<tr>${cells(item, design, () => "td")}</tr>`)]);
}

function page({ design, seen }, content, title = "Furniture") {
  const copies = list(seen, { ...design, featured: false });
  const side = {
    aside: `<aside><h2>Recently viewed</h2>${copies}</aside>`,
    below: `<div class="more"><h2>You looked at</h2><div>${copies}</div></div>`,
    hidden: `<div hidden>${copies}</div>`,
  }[design.side];
  const links = ["Home", "Offers", "Stores", "Help"]
    .map((text) => `<li><a href="/${text.toLowerCase()}">${text}</a></li>`)
    .join("");
  return `<!doctype html><html lang="en"><head><title>${title}</title></head><body><nav><ul>${links}</ul></nav><p>Free delivery over ${design.money(5000)}</p>
<main><h1>${title}</h1>${content}</main>${side ?? ""}<footer><p>Open daily</p></footer></body></html>`;
}

const withPrices = (shop, shown) =>
  page(
    shop,
    list(
      shop.stock.map((item) => ({ ...item, was: null, shown })),
      shop.design,
    ),
  );

const OUTAGES = {
  status: (_, { pick }) => pick([403, 429, 500, 503]),
  wall: () =>
    "<html><body><h1>Un instant</h1><ul><li>Activez les cookies</li><li>Activez JavaScript</li><li>Réessayez</li></ul></body></html>",
  login: (shop) =>
    page(
      { ...shop, design: { ...shop.design, side: null } },
      '<form><label>E-mail <input></label><input type="password"></form>',
      "Anmelden",
    ),
  softNotFound: (shop) => page(shop, "<p>Nothing here.</p>", "Not found"),
  notRendered: (shop) => page(shop, list([], shop.design)),
  blank: () => "",
  cutShort(shop, { between }) {
    const whole = page(shop, list(shop.stock, shop.design));
    const start = whole.indexOf("<main>");
    return whole.slice(0, start + Math.floor(((whole.indexOf("</main>") - start) * between(30, 80)) / 100));
  },
  placeholders: (shop, { pick }) => withPrices(shop, pick(["{{ price }}", "…", "NaN €"])),
  zeroes: (shop) => withPrices(shop, shop.design.money(0)),
};
