import { expect, it } from "vitest";
import { matchItems } from "../../shared/matching/match.ts";

it("links by a GTIN in any spelling, and parts packs of different sizes", () => {
  const left = [{ name: "Kettle", gtin: "036000291452" }, { name: "Fizzo Cola 6 x 330 ml" }];
  const right = [{ name: "Fizzo Cola 12 x 330 ml" }, { name: "Wasserkocher", gtin: "0036000291452" }];
  expect(matchItems(left, right)).toEqual([{ left: 0, right: 1, score: 1, sure: true }]);
});
