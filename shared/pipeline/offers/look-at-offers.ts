import { judgeOffers, type OfferVerdict } from "../../health/offers/judge-offers.ts";
import type { OfferWrapper } from "../../health/offers/offer-wrapper.ts";
import type { CheckContext } from "../checking/judge.ts";
import { type Judged, lookAt } from "../checking/look.ts";
import type { FetchedPage } from "../checking/sources.ts";
import { knownOffersOf } from "./advance-offers.ts";

export type OfferLook = Judged<OfferVerdict>;

export const lookAtOffers = (arrival: FetchedPage, { watch, wrapper, snapshot }: CheckContext): OfferLook =>
  lookAt(arrival, (page) => judgeOffers(page, wrapper as OfferWrapper, watch.key, knownOffersOf(snapshot)));

export const haveSameOffers = (a: OfferLook, b: OfferLook): boolean =>
  JSON.stringify(a.judgement?.rows) === JSON.stringify(b.judgement?.rows);
