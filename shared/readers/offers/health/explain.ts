import type { Page } from "../../../html/page.ts";
import type { Offer } from "../../../model/offer.ts";
import type { Explanation } from "../../../model/reading.ts";
import { explainedAmount } from "../../../prices/explain.ts";
import { counted, type Span } from "../../../text.ts";
import type { Product } from "../product/product.ts";
import { shownAmounts } from "../visible/amounts.ts";
import { shownStock } from "../visible/stock.ts";
import type { WrapperPrice } from "../wrapper/wrapper.ts";

const MOST_LISTED = 4;
const MOST_OTHERS = 8;

function listed(says: string[]): string {
  const distinct = [...new Set(says)];
  const text = distinct.slice(0, MOST_LISTED).join("; ") + (distinct.length > MOST_LISTED ? "; …" : "");
  return says.length > 1 ? `${counted(says.length, "variant")}: ${text}` : text;
}

const saidOf = (price: string | number | undefined, availability: Offer["availability"]): string =>
  `${price ?? "no price"}, ${availability ?? "no word on stock"}`;

export function explained(page: Page, product: Product, wrapped?: WrapperPrice): Explanation {
  const { marked, data, prices, rules, doubts } = product;
  const { availability, isWorded, button } = shownStock(page);
  const sources = [
    marked[0] && {
      source: marked[0].source,
      says: listed(marked.map((one) => saidOf(one.price?.text, one.availability))),
    },
    data[0] && { source: "data", says: listed(data.map((one) => saidOf(one.price, one.availability))) },
    { source: "visible", says: saidOf(prices.main?.money.text, availability) },
    wrapped && { source: "wrapper", says: wrapped.price.text },
  ].filter((one) => !!one);
  const meritOf = ({ start }: Span): string | undefined =>
    prices.ranked.find((one) => one.start === start)?.merit.toFixed(1);
  const own = prices.areas.flatMap((area) =>
    area.amounts.map((one) =>
      one.role === "price" && area !== prices.main?.area
        ? {
            ...explainedAmount(one),
            role: "elsewhere",
            why: `it is not in the main price's area (merit ${meritOf(one)})`,
          }
        : explainedAmount(one),
    ),
  );
  const others = shownAmounts(page)
    .filter(({ isOther }) => isOther)
    .slice(0, MOST_OTHERS)
    .map(({ money, start, end }) => ({
      text: money.text,
      money,
      place: { start, end },
      role: "another product's",
      why: "it is in a teaser, or in the site's frame",
    }));
  const buttons = {
    works: "its buy button works",
    disabled: "its buy button is disabled",
    none: "it has no buy button",
  };
  return {
    sources,
    amounts: [...own, ...others],
    rules: [
      ...rules,
      `The page ${isWorded ? "speaks" : "does not speak"} of stock, and ${buttons[button]}.`,
      ...[prices.main?.area.doubt, ...doubts.map(({ evidence }) => evidence)].flatMap((doubt) =>
        doubt ? `In doubt: ${doubt}.` : [],
      ),
    ],
  };
}
