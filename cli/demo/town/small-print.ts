import { asOf, page, pounds, type Site } from "./site.ts";

const CLUB = { name: "Morning Post", colour: "#6b4e16" };
const CLUB_TURNS_WEEKLY = 27;

/** A subscription that comes to be quoted by the week, which is no fall in its price. */
function subscription(day: number): string {
  const isWeekly = day >= CLUB_TURNS_WEEKLY;
  // biome-ignore format: a day and its price
  const price = asOf([[0, 26], [9, 24], [18, 28], [CLUB_TURNS_WEEKLY, 6.5], [39, 5.9]], day) ?? 0;
  const offer = `<p class="price">${pounds(price)} per ${isWeekly ? "week" : "month"}</p><p>In stock</p><button>Add to basket</button>`;
  return page(CLUB, "Roaster's Choice Subscription", offer);
}

// biome-ignore format: a line for each wording
const CLAUSES: [day: number, text: string][][] = [
  [[0, "Orders that are placed before two in the afternoon are roasted and posted on the same working day."],
   [33, "Orders that are placed before noon are roasted and posted on the next working day."]],
  [[0, "You may return any unopened bag within 30 days of delivery, and we will refund the card that you paid with."],
   [40.5, "You may return any unopened bag within 14 days of delivery, and we will give you credit for the shop."]],
  [[0, "A subscription can be paused or ended at any time from your account, and nothing more is charged after that."]],
  [[0, "Every parcel is packed in paper alone, and the bags can be put in with your compost once the valve is cut out."]],
  [[21, "We no longer deliver to parcel lockers, since too many boxes were left there until the coffee was stale."]],
];

const terms = (day: number): string =>
  page(
    CLUB,
    "Delivery and returns",
    CLAUSES.map((wordings) => asOf(wordings, day))
      .map((text) => (text ? `<p>${text}</p>` : ""))
      .join(""),
  );

/** A shop whose terms change: those of a price, and those in its prose. */
export const SMALL_PRINT: Record<string, Site> = {
  "morning-post.example": (path, day) =>
    path === "/subscription" ? subscription(day) : path === "/returns" ? terms(day) : 404,
};

/** The days on which its pages are checked though they are as they were, so that new terms are seen to last. */
export const isWorthChecking = (url: string, day: number): boolean =>
  url.endsWith("/subscription") && day > CLUB_TURNS_WEEKLY && day % 2 === 0;
