/**
 * How the shops of one language speak. Each entry is a list of phrases between commas, in lower case.
 *
 * - A phrase matches whole words, whatever their case, accents and punctuation. In Chinese, Japanese, Korean and Thai
 *   it matches anywhere.
 * - `*` at a word's end stands for any ending, and `#` for a number.
 * - `=` in front means that the phrase counts only where it is all that a line, label or caption says.
 * - The longest phrase wins, so "not in stock" is not also "in stock", nor "regular price" also "price".
 */
export interface WordTable {
  /** On the button that buys the thing. */
  buy: string;
  /** On a button that waits for a size or a colour to be chosen. */
  choose: string;
  inStock: string;
  soldOut: string;
  /** It cannot be had now, and will come. Also what a page offers in place of its buy button. */
  notYet: string;
  preOrder: string;
  /** It is not in stock, and can be ordered. */
  backOrder: string;
  discontinued: string;
  /** A line about stock with one of these is about a branch, or a way of delivery. */
  pickUp: string;
  /** A line about stock with one of these states nothing. */
  condition: string;
  /** Turns a word for "in stock" round. */
  not: string;

  /** Stands at a price, and says no more of it. */
  price: string;
  /** What the thing costs now, beside what it did. */
  current: string;
  /** What it cost before, or what its maker suggests. */
  former: string;
  /** The price, unless a lower one stands beside it. */
  regular: string;
  /** The lowest price of the last days, which the law has shops show beside a reduction. */
  lowestBefore: string;
  /** The lower end of a range. */
  from: string;
  /** Where an auction began. It is the price only until someone bids. */
  openingBid?: string;
  saving: string;
  /** Names a price for each kilo or litre. */
  unitPrice: string;
  /** Leads to a measure. */
  per: string;
  /** The price is for one piece. */
  each: string;
  instalment: string;
  /** Only for some: members, subscribers, holders of a card, an app or a code. */
  member: string;
  /** For several pieces. */
  bulk: string;
  used: string;
  delivery: string;
  /** Any other amount that is not the price: a fee, a deposit, a reward, a threshold, a total. */
  extra: string;
  withTax: string;
  withoutTax: string;
  perDay: string;
  perWeek: string;
  perMonth: string;
  perYear: string;

  signIn: string;
  signOut: string;
  noResults: string;
  notFound: string;
  /** Heads other products than the page's own. */
  related: string;
  /** The whole heading of a page that sells no one thing. */
  otherPage: string;
  botCheck: string;
  waitingRoom: string;
  /** A page says so until its scripts have filled it. */
  loading: string;
  /** How old an advert is. */
  age: string;
  /** A count that ticks by itself. */
  views: string;
  /** Labels a product's code. */
  code: string;
  brand: string;
}

export type Meaning = keyof WordTable;
