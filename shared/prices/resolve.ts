import { maxBy } from "../lists.ts";
import type { PriceTerms } from "../model/terms.ts";
import { quoted } from "../text.ts";
import { entryFor } from "../values/hidden.ts";
import { type AmountRole, isSameSize } from "./amount.ts";
import { isCutBy, isDifference, isShareOf, percentagesIn, taxRateBetween } from "./arithmetic.ts";
import { type Clues, captionedText, isPeriod } from "./clues.ts";

// The one resolver: gives each amount of a price area its role. What it does not understand is a doubt.

/** What is known apart from the area itself. */
export interface Evidence {
  /** The price at the last healthy check. */
  known?: number | undefined;
  /** What markup or embedded data give. */
  marked?: number[] | undefined;
  /** Where a wrapper reads the price. */
  read?: number | undefined;
  /** Where it is sure that the former price stands. */
  former?: number | undefined;
  /** The terms on which it has been quoted. */
  terms?: PriceTerms | undefined;
  /** Words in no table and places, and whether they have had the price or another amount. */
  captions?: Record<string, boolean> | undefined;
}

export interface Resolved extends Clues {
  role: AmountRole;
}

export interface Resolution {
  amounts: Resolved[];
  price: Resolved | undefined;
  former: Resolved | undefined;
  /** Why `price` is only the likeliest. */
  doubt?: string | undefined;
}

/** A bare amount that is less than this share of another is a fee rather than a sale. */
const DEEPEST_BARE_CUT = 0.15;
const SIDE_BY_SIDE = 30;

type Open = Clues[];

const settle = (amounts: Clues[], role: AmountRole, why: string): void => {
  for (const amount of amounts) Object.assign(amount, { role, why });
};
const sizesOf = (amounts: Clues[]): number[] => [...new Set(amounts.map(({ size }) => size))];

/** `text` is that of the area and its surroundings, where a percentage may stand. */
export function resolve(clues: Clues[], text: string, evidence: Evidence = {}): Resolution {
  const amounts = clues.map((one) => ({ ...one }));
  const open = (): Open => amounts.filter(({ role }) => !role);
  reopenGross(open(), amounts);
  for (const step of [dropTaughtFormer, dropCopies, keepCurrency, keepTerms, dropExplained])
    if (sizesOf(open()).length > 1) step(open(), amounts, evidence);
  const choice = choose(open(), amounts, percentagesIn(text), evidence);
  const chosen = open().filter(({ size }) => size === choice?.size);
  if (choice) settle(chosen, "price", choice.why);
  for (const other of open()) {
    const isFormer = other.size > (choice?.size ?? 0) && choice?.isSale && (!other.unknown || !choice.doubt);
    settle([other], isFormer ? "former" : "not understood", isFormer ? choice.why : "");
  }
  const resolved = amounts as Resolved[];
  const price = maxBy(chosen as Resolved[], (one) => Number(one.start === evidence.read) + Number(one.hasSymbol) / 2);
  const formers = resolved.filter(({ role, size }) => role === "former" && size > (price?.size ?? Infinity));
  const former = maxBy(
    formers,
    ({ start, why }) => Number(why.includes("struck")) * 100 - Math.abs(start - (price?.start ?? 0)),
  );
  return { amounts: resolved, price, former, doubt: choice?.doubt };
}

/** A class does not make a former price of the amount that is the only other one with its tax. */
function reopenGross(open: Open, all: Clues[]): void {
  const isGross = ({ size }: Clues): boolean =>
    open.length > 0 && open.every((net) => net.terms.tax === "without" && taxRateBetween(net.size, size));
  for (const one of all) if (one.why === "its class" && isGross(one)) one.role = undefined;
}

/** A wrapper that was taught both prices, and tells them apart by their markup, is not second-guessed. */
function dropTaughtFormer(open: Open, _: Clues[], { read, former }: Evidence): void {
  const [price, earlier] = [read, former].map((at) => open.find(({ start }) => start === at));
  if (price && earlier && price.size !== earlier.size && (price.place !== earlier.place || earlier.size > price.size))
    settle([earlier], "former", "the wrapper reads it as that");
}

/** A copy for screen readers lacks the strike or the caption of the amount that it repeats. */
function dropCopies(open: Open, all: Clues[]): void {
  for (const amount of open) {
    const twin = all.find(({ role, size }) => (role === "former" || role === "for members") && size === amount.size);
    const isLowest = open.every(({ size }) => size >= amount.size);
    if (twin?.role && !amount.called?.byWord && !(twin.role === "former" && (isLowest || amount.isCalledPrice)))
      settle([amount], twin.role, "it repeats another");
  }
}

function keepCurrency(open: Open, _: Clues[], { read, known }: Evidence): void {
  const leading = open.find(({ size }) => isSameSize(size, known)) ?? open.find(({ start }) => start === read);
  const { money } = leading ?? open.find(({ hasSymbol }) => hasSymbol) ?? (open[0] as Clues);
  const isOther = ({ money: { currency } }: Clues): boolean =>
    !!currency && !!money.currency && currency !== money.currency;
  settle(open.filter(isOther), "on other terms", "its currency");
}

/** Of a price that is shown in several ways, the one on the known terms counts, or else the whole one with tax. */
function keepTerms(open: Open, _: Clues[], { terms, known }: Evidence): void {
  const usual = terms ?? open.find(({ size }) => isSameSize(size, known))?.terms ?? {};
  const pers = open.map((one) => one.terms.per);
  const per = pers.includes(usual.per) ? usual.per : pers.includes(undefined) ? undefined : pers[0];
  for (const one of open.filter(({ terms: own }) => own.per !== per)) {
    // `<s>£20</s> £15 a month` states its terms once.
    if (!one.terms.per) settle([one], "on other terms", "it is not for the same measure");
    else settle([one], per ? "on other terms" : isPeriod(one.terms.per) ? "instalment" : "per unit", "its words");
  }
  const left = open.filter(({ role }) => !role);
  const taxOf = (one: Clues): PriceTerms["tax"] =>
    one.terms.tax ??
    (left.some((other) => other.terms.tax === "with" && taxRateBetween(one.size, other.size) && !one.called)
      ? "without"
      : left.some((other) => other.terms.tax === "without" && taxRateBetween(other.size, one.size))
        ? "with"
        : undefined);
  const taxes = new Map(left.map((one) => [one, taxOf(one)]));
  if (new Set([...taxes.values()].filter(Boolean)).size < 2) return;
  for (const [one, tax] of taxes) {
    one.terms = { ...one.terms, tax };
    if (tax && tax !== (usual.tax ?? "with")) settle([one], "on other terms", `it is ${tax} tax`);
  }
}

/** Amounts under words in no table, which arithmetic or an earlier check explains. */
function dropExplained(open: Open, all: Clues[], { captions = {} }: Evidence): void {
  if (open.some(({ isOpeningBid }) => !isOpeningBid))
    settle(
      open.filter(({ isOpeningBid }) => isOpeningBid),
      "extra",
      "the bidding began at it",
    );
  const highest = Math.max(...open.map(({ size }) => size));
  for (const one of open.filter(({ unknown, called }) => unknown && !(called?.as === "current" && called.byWord))) {
    const others = open.filter(({ size, role }) => size !== one.size && !role);
    if (!others.length || entryFor(captions, one.unknown) === true) continue;
    const isSaving = all.some((former) =>
      others.some(({ size }) => isDifference(former.size, size, one.size) && former.size > size),
    );
    const { before, after } = one.caption;
    if (entryFor(captions, one.unknown) === false) settle([one], "extra", "it has stood beside the price before");
    else if (isSaving && others.some((other) => !other.unknown || other.start < one.start))
      settle([one], "saving", "it is the difference of two others");
    else if (isShareOf(highest, one.size, `${before} ${after}`))
      settle([one], "instalment", "it is an even share of the price");
  }
}

interface Choice {
  size: number;
  why: string;
  /** The higher amounts are what it cost before. */
  isSale?: boolean;
  doubt?: string | undefined;
}

function choose(open: Open, all: Clues[], percentages: number[], evidence: Evidence): Choice | undefined {
  const [first] = open;
  if (!first) return undefined;
  if (sizesOf(open).length === 1) return { size: first.size, why: "no other amount may be the price" };
  // `Price: £50` above `Pay <s>£50</s> £20 with our card`
  const stated = open.find(
    ({ isCalledPrice, called, unknown, size }) =>
      isCalledPrice && !called?.byWord && !unknown && all.some((one) => one.role === "former" && one.size === size),
  );
  if (stated) return { size: stated.size, why: "it is called the price, and is struck through only in another offer" };
  const shown = (former: Clues, price: Clues): boolean =>
    former.size > price.size &&
    (percentages.some((percentage) => isCutBy(former.size, price.size, percentage)) ||
      all.some(({ role, size }) => role === "saving" && isDifference(former.size, price.size, size)));
  const formers = all.filter(({ role }) => role === "former" || !role);
  // `10% off for Gold £45` adds up as well as a sale does.
  const isPlain = ({ unknown, caption }: Clues): boolean =>
    !unknown || !`${caption.before}${caption.after}`.includes("%");
  const reduced = open.find((one) =>
    formers.some((former) => shown(former, one) && (isPlain(one) || former.role || former.unknown)),
  );
  if (reduced) return { size: reduced.size, why: "the saving that is shown leads to it", isSale: true };
  const read = open.find(({ start }) => start === evidence.read);
  const marked = open.find(({ size }) => evidence.marked?.some((one) => isSameSize(one, size)));
  const anchor = read ?? marked ?? open.find(({ unknown }) => !unknown) ?? first;
  let choice: Choice = {
    size: anchor.size,
    why: read ? "the wrapper reads it" : marked ? "the markup gives it" : "it comes first",
  };
  for (const size of sizesOf(open).filter((other) => other !== anchor.size)) {
    const [low, high] = [Math.min(size, choice.size), Math.max(size, choice.size)].map((one) =>
      open.filter((amount) => amount.size === one),
    ) as [Open, Open];
    const isOneOfMany = sizesOf(open.filter(({ unknown, called }) => !unknown && !called)).length > 2;
    const next = between(low, high, evidence, isOneOfMany);
    if (next)
      choice = {
        ...next,
        isSale: next.isSale || (next.size === choice.size && !!choice.isSale),
        doubt: next.doubt ?? choice.doubt,
      };
  }
  return choice;
}

/** Which of two amounts is the price. Each comes with its repeats. Undefined if they have nothing to do with each other. */
function between(lows: Open, highs: Open, evidence: Evidence, isOneOfMany: boolean): Choice | undefined {
  const { known, marked = [], captions = {} } = evidence;
  const [low, high] = [lows, highs].map((all) =>
    maxBy(all, (one) => Number(!one.unknown) + Number(!!one.called?.byWord)),
  ) as [Clues, Clues];
  const sale = (why: string, doubt?: string): Choice => ({ size: low.size, why, isSale: true, doubt });
  const isMarked = ({ size }: Clues): boolean => marked.some((one) => isSameSize(one, size));
  const isCalled = (all: Open, as: string, byWord = true): boolean =>
    all.some(({ called }) => called?.as === as && (called.byWord || !byWord));
  if (isCalled(lows, "current") || entryFor(captions, low.unknown) === true) return sale("its words");
  const haveStoodSo = captions[low.place] === false && captions[high.place] === true;
  if (haveStoodSo && high.start === evidence.read && !isMarked(low))
    return { size: high.size, why: "it stands where the price has stood beside such an amount" };
  const gap = Math.min(...lows.flatMap((a) => highs.map((b) => Math.max(a.start - b.end, b.start - a.end))));
  const isPair =
    !isOneOfMany &&
    gap <= SIDE_BY_SIDE + low.caption.before.length + high.caption.before.length &&
    low.size >= DEEPEST_BARE_CUT * high.size;
  const isSale = !high.unknown && (isPair || !!high.called);
  if (isMarked(low) && !isMarked(high)) return { ...sale("the markup gives it"), isSale };
  if (isSameSize(known, low.size)) return { ...sale("it is the known price"), isSale };
  // `Special offer: £50 £40` captions both.
  const isCaptionShared = low.start > high.start && low.start - high.end <= 1 && !low.caption.after;
  if (isCalled(highs, "current") && !isCalled(highs, "regular") && !isCaptionShared)
    return { size: high.size, why: "its words" };
  if (!isPair) return undefined;
  if (!low.unknown) {
    const isNamedOver =
      highs.some(({ called }) => called?.as === "current" && !(called.byWord && isCaptionShared)) &&
      !isCalled(lows, "current", false) &&
      !isCalled(highs, "regular", false);
    // A lower amount that has come to stand beside the known price is a sale. One that stood there before is none.
    return isNamedOver && (haveStoodSo || !isSameSize(known, high.size))
      ? { size: high.size, why: "its class" }
      : sale("it is the lower of two side by side");
  }
  if (isCalled(lows, "current", false) && !isCalled(highs, "current", false)) return sale("its class");
  if (isMarked(high)) return { size: high.size, why: "the markup gives it" };
  const doubt = `${quoted(captionedText(low))} stands beside ${quoted(high.money.text)}, and nothing shows which is the price`;
  return high.unknown || isCalled(highs, "regular")
    ? sale("it is the lower of two", doubt)
    : { size: high.size, why: "the other has a caption that is not understood", doubt };
}

const MOST_CAPTIONS = 40;

/** What some amounts teach of words in no table, once it is settled that `size` is the price among them. */
export function captionsIn(
  amounts: Clues[],
  size: number,
  earlier: Record<string, boolean> = {},
): Record<string, boolean> {
  const own = amounts.filter(({ unknown, role }) => unknown && role !== "hidden" && role !== "former");
  const isPrice = (one: Clues): boolean => isSameSize(one.size, size);
  const rivals = amounts.filter(({ role }) => role !== "hidden");
  const placed = rivals.filter(
    (one) =>
      rivals.some((other) => isPrice(other) !== isPrice(one)) &&
      !rivals.some((other) => other.place === one.place && isPrice(other) !== isPrice(one)),
  );
  const entries = [
    ...Object.entries(earlier),
    ...own.map((one) => [one.unknown, isPrice(one)] as const),
    ...placed.map((one) => [one.place, isPrice(one)] as const),
  ];
  return Object.fromEntries([...new Map(entries)].slice(-MOST_CAPTIONS));
}
