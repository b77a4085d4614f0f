import { judgeOffers, type OfferVerdict } from "../../readers/offers/health/judge.ts";
import type { OfferWrapper } from "../../readers/offers/wrapper/wrapper.ts";
import type { CheckContext } from "../judge.ts";
import { type Judged, lookAt } from "../look.ts";
import type { FetchedPage } from "../sources.ts";
import { knownOffersOf } from "./advance-offers.ts";

export type OfferLook = Judged<OfferVerdict>;

export const lookAtOffers = (arrival: FetchedPage, { watch, wrapper, snapshot }: CheckContext): OfferLook =>
  lookAt(arrival, (page) => judgeOffers(page, wrapper as OfferWrapper, watch.key, knownOffersOf(snapshot)));

export const haveSameOffers = (a: OfferLook, b: OfferLook): boolean =>
  JSON.stringify(a.judgement?.rows) === JSON.stringify(b.judgement?.rows);
