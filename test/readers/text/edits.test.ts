import fc from "fast-check";
import { expect, it } from "vitest";
import { links, paragraphs, sitePage, unmarkedPage } from "../../support/prose.ts";
import { textWatch } from "./support.ts";

const WORDS = "the a of tea leaf shop may must return order within price card week never garden parcel and to".split(
  " ",
);
const words = fc.array(fc.constantFrom(...WORDS), { minLength: 12, maxLength: 30 });

const noise = fc.record({
  age: fc.tuple(fc.integer({ min: 2, max: 59 }), fc.constantFrom("minutes", "hours", "days")),
  views: fc.nat(2_000_000),
  clock: fc.date({ min: new Date("2030-01-01"), max: new Date("2031-01-01"), noInvalidDate: true }),
  teasers: fc.array(words, { minLength: 1, maxLength: 4 }),
  hasBanner: fc.boolean(),
  frame: fc.constantFrom(0, 1),
});

function pageOf(texts, { age, views, clock, teasers, hasBanner, frame }) {
  const byline = `<p>Posted ${age.join(" ")} ago · ${views.toLocaleString("en")} views</p>`;
  const related = `<div><h2>Read more</h2>${links(...teasers.map((title) => title.join(" ")))}</div>`;
  const main = `${byline}${paragraphs(texts)}<p>Server time: ${clock.toUTCString()}</p>${related}`;
  const below = hasBanner ? "<div><p>We use cookies.</p><button>Fine</button></div>" : "";
  return frame ? sitePage(main, { below }) : unmarkedPage(main, below);
}

const step = fc.record({
  kind: fc.constantFrom("none", "word", "rewrite", "add", "remove", "move"),
  at: fc.nat(),
  words,
  noise,
});

/** Each edit changes the list of paragraphs, and gives what a check should say of it. */
const EDITS = {
  none: () => [],
  word(texts, at) {
    texts[at] = texts[at].replace(" ", " not ");
    return [`~ ${texts[at]}`];
  },
  rewrite(texts, at, fresh) {
    texts[at] = fresh;
    return [`~ ${fresh}`];
  },
  add(texts, at, fresh) {
    texts.splice(at, 0, fresh);
    return [`+ ${fresh}`];
  },
  remove: (texts, at) => [`- ${texts.splice(at, 1)}`],
  move(texts, at) {
    texts.push(...texts.splice(at, 1));
    return [];
  },
};

it("tells every edit, and nothing else, amid clocks, counts, teasers, banners and redesigns", () => {
  const start = fc.array(words, { minLength: 9, maxLength: 14 });
  const property = fc.property(start, noise, fc.array(step, { minLength: 1, maxLength: 6 }), (first, around, steps) => {
    let clause = 0;
    const sentence = (some) => `Clause ${++clause}: ${some.join(" ")}.`;
    const texts = first.map(sentence);
    const watch = textWatch(pageOf(texts, around));
    for (const { kind, at, words, noise } of steps) {
      const told = EDITS[kind](texts, at % texts.length, sentence(words));
      expect(watch.next(pageOf(texts, noise))).toEqual(told);
    }
  });
  fc.assert(property, { seed: 17, numRuns: 150 });
});
