import fc from "fast-check";
import { expect, it } from "vitest";
import { PageTally } from "../../shared/finders/coverage/levels.ts";
import { levelOf, pageIdentity } from "../../shared/finders/sitemaps/addresses.ts";
import { globMatcher } from "../../shared/finders/sitemaps/match.ts";
import { TextSet } from "../../shared/finders/sitemaps/text-set.ts";
import { SHOP } from "./site.ts";

it("gives the levels of the paper's section 3.3", () => {
  const paths = ["", "/", "/index.html", "/index", "/?path=/some/path/", "/index/", "/a/b#c/d", "/a/b/c"];
  expect(paths.map((path) => levelOf(new URL(SHOP + path)))).toEqual([0, 0, 0, 0, 0, 1, 1, 2]);
});

it("drops duplicates before query strings", () => {
  const tally = new PageTally();
  for (const path of ["/a/b/p?id=1", "/a/b/p?id=2", "/a/b/p?id=1"]) tally.add(new URL(SHOP + path));
  expect(tally.levels).toEqual([0, 0, 2]);
});

it("gives one identity to the spellings of a page, and another to each other page", () => {
  const same = [`${SHOP}/thé~`, "http://WWW.shop.example:80/th%c3%a9%7E#top"];
  const others = [`${SHOP}/a/b`, `${SHOP}/a%2Fb`, `${SHOP}/a/b/`, `${SHOP}/A/b`, `${SHOP}/a/b?c`, `${SHOP}:81/a/b`];
  expect(new Set(same.map(pageIdentity)).size).toBe(1);
  expect(new Set(others.map(pageIdentity)).size).toBe(others.length);
});

it("keeps texts as a Set does, while it grows", () => {
  const [ours, plain] = [new TextSet(), new Set()];
  const numbers = fc.sample(fc.nat(5000), { numRuns: 20_000, seed: 1 });
  expect(numbers.map((one) => ours.add(`${one}`))).toEqual(numbers.map((one) => plain.size < plain.add(one).size));
});

const PATHS = ["/products/tea", "/products/green/thé.html?v=2", "/de/products/tee", "/by-products/peel", "/p/1", "/"];

it.each([
  ["/products/*", [0, 1]],
  ["/products", [0, 1]],
  ["products/*", [0, 1, 2]],
  ["*/products/*", [0, 1, 2]],
  ["**/p/**", [4]],
  ["/products/**/tea", [0]],
  ["*products*", [0, 1, 2, 3]],
  ["*.html", [1]],
  ["*?v=*", [1]],
  ["*/THÉ*", [1]],
  ["/{p,de}/*", [2, 4]],
  ["*shop*", []],
  ["https://shop.example/products/*", [0, 1]],
  ["http://www.shop.example/p/1", [4]],
  ["shop.example/p/*", [4]],
  ["*shop.example/p/*", [4]],
  ["https://other.example/*", []],
])("matches %s", (glob, expected) => {
  const matches = globMatcher([glob]);
  expect(PATHS.flatMap((path, place) => (matches(`https://www.shop.example${path}`) ? [place] : []))).toEqual(expected);
});

it("matches any of several globs, and everything with none", () => {
  expect([[], ["/a/*", "/b/*"], ["/a/*"]].map((globs) => globMatcher(globs)(`${SHOP}/b/1`))).toEqual([
    true,
    true,
    false,
  ]);
});
