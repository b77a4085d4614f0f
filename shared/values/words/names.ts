// How pages name things in their classes and ids, which is in English whatever they speak.

import { remembered } from "../../remember.ts";

/** The words of a class, an id or a column's name, in lower case between spaces. */
export const wordsOfName: (name: string) => string = remembered((name) =>
  name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[^a-zA-Z]+/g, " ")
    .toLowerCase(),
);

/** A price that a linked style sheet strikes through is known only by its class. */
export const NAMED_FORMER = /\b(old|was|former|previous|compare|original|rrp|msrp|uvp)\b|(old|was)price|priceold/;

/** These also name a list's own prices, a slider's arrow or a style, so they count only beside a lower price. */
export const NAMED_REGULAR = /\b(prev|orig|before|retail|regular|full|initial|standard)\b|list ?price|price ?list\b/;

export const NAMED_CURRENT =
  /\b(sale|special|now|new|final|current|actual|our|deal|main|selling|discounted|reduced)\b|(our|deal|sale)price/;

export const NAMED_PRICE = /price|preis|prix|precio|prezzo|preco|prijs|\b(pris|cena|prc|cost|amount)\b/;

/** A site's frame, where it stands outside the main content. */
export const NAMED_FRAME =
  /\b(header|masthead|footer|nav|navbar|navigation|menu|sidebar|side (bar|col\w*)|rail|topbar|top bar|widgets?|skip|toolbar)\b/;

/** Part of the frame wherever it stands, unless it is plain prose. */
export const NAMED_CONTROLS = /\b(breadcrumbs?|share|sharing|social|newsletter|pagination|pager)\b/;

/** Part of the frame whatever it says. */
export const NAMED_OVERLAY =
  /(?<!job )\b(ads?|adverts?|advertisement|adsense|modal|popup|lightbox|tooltip|sr only|visually ?hidden|screen reader)\b/;

export const NAMED_CONSENT = /\b(cookies?|consent|gdpr|cmp)\b/;

export const NAMED_COMMENTS = /(?<!\b(?:has|with|no) )\b(comments|comment ?(list|thread|section|area)|disqus)\b/;

export const NAMED_NOTICE = /\b(alerts?|notices?|announcements?|warning|emergency)\b/;

/** Leads to other reading, if it has links. */
export const NAMED_RELATED =
  /\b(related|recommended|trending|popular|most (read|viewed)|sponsored|read ?(more|next|also)|see ?also|more (stories|from)|(next|recent) (posts?|articles?)|recirc\w*)\b/;

/** The same, unless the page is made of such things. */
export const NAMED_TEASER = /\b(tease\w*|promo|promos|carousel|slider|recommendations)\b/;

/** It changes at each visit, links or none. */
export const NAMED_ROTATING = /\b(rotat(or|ing)|random (quote|tip|fact|post|article)s?|(quote|tip|fact) of the day)\b/;

/** Hidden only until a reader opens it. */
export const NAMED_FOLDED = /\b(accordion|collaps\w+|tab ?(pane|panel|content)|answer|expand\w*)\b/;

export const NAMED_TICKING =
  /\b(clock|countdown|current (time|date)|server time|time ?ago|(view|visitor|hit)s? ?count(er)?|pageviews)\b/;
