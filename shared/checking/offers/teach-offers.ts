import { rollUp } from "../../alerts/roll-up.ts";
import { InputError } from "../../errors.ts";
import { readPage } from "../../html/encode.ts";
import { firstHeading } from "../../html/outline.ts";
import type { Page } from "../../html/page.ts";
import { type Capture, hostOf, isHealthy, isSitemaps, type Target, type Watch } from "../../model/records.ts";
import type { World } from "../../ports/world.ts";
import { readProduct } from "../../readers/offers/product/product.ts";
import { isSameAmount, priceOf } from "../../readers/offers/wrapper/rows.ts";
import { learnOffers, type OfferWrapper, wrapperPriceOn } from "../../readers/offers/wrapper/wrapper.ts";
import type { Difference } from "../../rows/diff.ts";
import { wakeHost } from "../../store/hosts.ts";
import { read, type TargetRecord } from "../../store/table.ts";
import type { Example, Row } from "../../values/value.ts";
import type { NextSnapshot } from "../advance.ts";
import { contextFor } from "../check.ts";
import { commit } from "../commit.ts";
import { pageOrThrow } from "../fetch-now.ts";
import { finish } from "../finish.ts";
import type { CheckContext } from "../judge.ts";
import { type FetchedPage, heldPages } from "../sources.ts";
import { advanceOffers } from "./advance-offers.ts";
import { type ArchivedLesson, attemptOffers, earlierLessons, publishOffers } from "./lessons.ts";
import { lookAtOffers } from "./look-at-offers.ts";

/** What a lesson on a product's page would do. Nothing is stored until it is given to `applyOfferLesson`. */
export interface OfferProposal {
  watch: Watch;
  head: TargetRecord;
  source: ReturnType<typeof heldPages>;
  /** Absent when the owner says that the page has no price, or no product. */
  learned: { wrapper: OfferWrapper; lessons: ArchivedLesson[] } | undefined;
  offers: Row[];
  differences: Difference[];
  isEmpty: boolean;
}

const USAGE = `Give one example with the price as the page shows it, as in --example 'price=£4.20', or 'price=' if it has none.`;

export async function proposeOfferLesson(
  world: World,
  watch: Watch,
  head: TargetRecord,
  {
    examples,
    notRows,
    empty: isEmpty = false,
  }: { examples: Example[]; notRows: Example[]; empty?: boolean | undefined },
): Promise<OfferProposal> {
  const [example] = examples;
  if (isSitemaps(watch, head)) throw new InputError("Say with --page which of the shop's pages is meant.");
  const hasOthers = Object.keys(example ?? {}).some((name) => name !== "name" && name !== "price");
  if (!isEmpty && (notRows.length || examples.length > 1 || example?.price === undefined || hasOthers))
    throw new InputError(`A watch of offers can be taught only a product's price and name. ${USAGE}`);
  const standard = await contextFor(world, watch, head.data);
  const source = heldPages(world, head.data, standard);
  const arrival = await source.get(head.data.url, 0);
  const raw = pageOrThrow(arrival.fetched, head.data.url);
  const page = readPage(raw);
  const given = {
    raw,
    capture: arrival.capture as Capture,
    example: { name: example?.name || firstHeading(page), price: example?.price ?? "" },
  };
  const learned = example?.price ? await learn(world, standard, given, page) : undefined;
  const { snapshot, differences } = vouched(
    arrival,
    head.data,
    { ...standard, wrapper: learned?.wrapper ?? standard.wrapper },
    isEmpty,
  );
  const offers = snapshot.rows.map(({ row }) => row);
  const found = priceOf(offers[0]);
  if (!learned && found)
    throw new InputError(`The page has the price "${found.text}". If that is wrong, give the right one.`);
  return { watch, head, source, learned, offers, differences, isEmpty };
}

async function learn(
  world: World,
  standard: CheckContext,
  lesson: ArchivedLesson,
  page: Page,
): Promise<OfferProposal["learned"]> {
  if (!lesson.example.name)
    throw new InputError("The page has no heading. Give the product's name too: 'name=...;price=...'.");
  const alone = learnOffers([lesson]);
  const price = wrapperPriceOn(alone, page)?.price;
  const { offers } = readProduct(page);
  const contradicts = offers.some((offer) => offer.price) && !offers.some((offer) => isSameAmount(offer.price, price));
  const overrules = contradicts || (standard.wrapper as OfferWrapper).overrules;
  // What was learned from the markup that the owner contradicts is wrong too.
  const isOnlyLesson = contradicts && !(standard.wrapper as OfferWrapper).overrules;
  const lessons = [...(isOnlyLesson ? [] : await earlierLessons(world, standard, lesson.capture)), lesson];
  const together = attemptOffers(lessons);
  return { wrapper: { ...(together ?? alone), overrules }, lessons: together ? lessons : [lesson] };
}

/** The page's offers on the owner's word, without the health test. */
function vouched(arrival: FetchedPage, target: Target, standard: CheckContext, isEmpty: boolean): NextSnapshot {
  const { judgement, fault } = lookAtOffers(arrival, standard);
  const count = judgement?.rows.length ?? 0;
  if (isEmpty && count) throw new InputError("The page is not empty: it still has an offer.");
  if (!judgement || (!isEmpty && !count))
    throw new InputError(
      `${fault?.reason ?? "The page shows no product."} If the product is gone, say so with --empty.`,
    );
  return advanceOffers(judgement, target, standard);
}

export async function applyOfferLesson(world: World, proposal: OfferProposal): Promise<Watch> {
  const { source, learned, isEmpty } = proposal;
  await source.archive();
  const watch = learned
    ? await publishOffers(world, proposal.watch, learned.wrapper, learned.lessons, "taught")
    : proposal.watch;
  if (!watch) throw new InputError(`The watch "${proposal.watch.name}" was changed or removed meanwhile. Try again.`);
  const found = await read<Target>(world.table, proposal.head);
  const head = found && (await finish(world, watch, found));
  if (!head) return watch;
  const arrival = await source.get(head.data.url, 0);
  const result = vouched(arrival, head.data, await contextFor(world, watch, head.data), isEmpty);
  // Where the last check was healthy, what the lesson alters was misread, and is no news.
  const isCorrection = !!learned && isHealthy(head.data.last?.status ?? null);
  const moved = await commit(world, watch, head, {
    status: "ok",
    reason: learned
      ? `Version ${watch.wrapperVersion} was taught.`
      : `The page was accepted without ${isEmpty ? "a product" : "a price"}.`,
    capture: arrival.capture,
    result: { ...result, differences: isCorrection ? [] : result.differences },
  });
  if (moved?.due) await wakeHost(world, hostOf(head.data.url), moved.due.atMs);
  await rollUp(world, watch.id);
  return watch;
}
