import { hintsOf } from "../../../html/head.ts";
import type { Page } from "../../../html/page.ts";
import { shareOf, spread } from "../../../lists.ts";
import { type Field, textOf, type Value } from "../../../values/value.ts";
import { hasMeaning, phrasesIn } from "../../../values/words/lexicon.ts";

const NAMED_TICKING = /(^|_)(age|ago|views?|watchers|visits|hits)(_|$)/;
/** `3h`, `12 min`, `2d 4h left` */
const SHORT_TIME = /^(\d{1,3} ?(s|m|min|mins|h|hr|hrs|d|w|mo) ?){1,3}(left)?$/i;
const LONGEST = 60;

/** What a text counts, if it moves by itself. */
export function tickingIn(text: string, page: Page): "age" | "views" | undefined {
  const phrases = text.length <= LONGEST ? phrasesIn(text, hintsOf(page).language) : [];
  return SHORT_TIME.test(text) || hasMeaning(phrases, "age")
    ? "age"
    : hasMeaning(phrases, "views")
      ? "views"
      : undefined;
}

/** Whether a column moves with time alone, as an advert's age and its count of views do. Old adverts may show a date. */
export function ticks(values: (Value | undefined)[], { name, type }: Field, page: Page): boolean {
  if (type === "money" || type === "link" || name === "name") return false;
  const texts = spread(values.map(textOf).filter(Boolean), 40);
  return (NAMED_TICKING.test(name) && name !== "age") || shareOf(texts, (text) => !!tickingIn(text, page)) >= 0.3;
}
