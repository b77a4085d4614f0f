import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { changedWords } from "../../shared/rows/prose/changed-words.ts";
import { pairBlocks } from "../../shared/rows/prose/pair-blocks.ts";
import { openingOf } from "../../shared/rows/prose/words.ts";
import { TERMS } from "../support/prose.ts";

const [A, B, C, D] = TERMS;

describe("pairing blocks", () => {
  it.each([
    ["a reworded block beside a new one", [A, B], [A, D, B.replace("£40", "£50")], [0, -1, 1]],
    ["a block that is written anew in its place", [A, B, C], [A, D, C], [0, 1, 2]],
    ["a block that moves and is reworded", [A, B, C], [B, C, A.replace("30", "14")], [1, 2, 0]],
    ["short values by their places", ["Mon", "Open", "Tue", "Shut"], ["Mon", "Shut", "Tue", "Open"], [0, 1, 2, 3]],
  ])("follows %s", (_, before, after, pairing) => {
    expect(pairBlocks(before, after)).toEqual(pairing);
  });

  it("never continues a block twice", () => {
    const blocks = fc.array(fc.constantFrom(A, B, C, `${A} ${B}`, `${C} More.`, "Yes", "No"), { maxLength: 12 });
    const property = fc.property(blocks, blocks, (before, after) => {
      const taken = pairBlocks(before, after).filter((old) => old >= 0);
      expect(new Set(taken).size).toBe(taken.length);
      expect(Math.max(-1, ...taken)).toBeLessThan(before.length);
    });
    fc.assert(property, { seed: 3, numRuns: 500 });
  });

  it("follows each block of a long text in which every other one is reworded", () => {
    const before = Array.from({ length: 6000 }, (_, at) => `Rule ${at} applies to form ${at * 7}.`);
    const after = ["A preface.", ...before.map((text, at) => (at % 2 ? text.replace("applies", "refers") : text))];
    expect(pairBlocks(before, after)).toEqual([-1, ...before.keys()]);
  });
});

describe("changed words", () => {
  it("gives each place with the words around it", () => {
    expect(changedWords(A, A.replace("30", "14").replace("paid with", "named"))).toEqual([
      { before: "…unopened item within 30 days of delivery,…", after: "…unopened item within 14 days of delivery,…" },
      { before: "…the card that you paid with.", after: "…the card that you named." },
    ]);
  });

  it("finds them in a script without spaces", () => {
    const [lead, tail] = ["春".repeat(40), "秋".repeat(40)];
    const [{ after }] = changedWords(`${lead}十日${tail}`, `${lead}二十日${tail}`);
    expect(after).toBe(`…${"春".repeat(16)}二十日${"秋".repeat(14)}…`);
  });

  it("gives few places however many there are", () => {
    const text = (word, count) => `${A} ${`${word} one two three four `.repeat(count)}`;
    expect(changedWords(text("old", 50), text("new", 50))).toHaveLength(8);
    expect(changedWords(text("old", 900), text("new", 900))).toEqual([
      { before: expect.stringMatching(/^…that you paid with. old/), after: expect.stringMatching(/^….{20}new/) },
    ]);
  });
});

it("cuts an opening between words", () => {
  expect([openingOf(A, 22), openingOf("Short", 22)]).toEqual(["You may return any…", "Short"]);
});
