import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { PAGES, ROOT, textOf } from "./pages.ts";

const proseOf = (page) => textOf(page).replace(/^ *(`{3,}).*?^ *\1$/gms, "");

/** As GitHub makes them: lower case, hyphens for spaces, no other punctuation, and a number on a repeat. */
function anchorsOf(page) {
  const slugs = (proseOf(page).match(/(?<=^#+ ).*/gm) ?? []).map((heading) =>
    heading
      .toLowerCase()
      .replace(/\]\(.*?\)|[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
  return slugs.map((slug, index) => {
    const repeats = slugs.slice(0, index).filter((earlier) => earlier === slug).length;
    return repeats ? `${slug}-${repeats}` : slug;
  });
}

function linksOf(page) {
  const prose = proseOf(page).replace(/`[^`]*`/g, "");
  const links = prose.match(/(?<=\]\(|^\[.+\]: +|\b(?:src|href)=")[^\s)"]+/gm) ?? [];
  return links.filter((link) => !/^[a-z]+:/.test(link));
}

function follow(page, link) {
  const [file, anchor] = decodeURI(link).split("#");
  return { target: file ? join(dirname(page), file) : page, anchor };
}

function resolves(page, link) {
  const { target, anchor } = follow(page, link);
  return existsSync(join(ROOT, target)) && (!anchor || anchorsOf(target).includes(anchor));
}

it.each(PAGES)("%s links only to files and headings that exist", (page) => {
  expect(linksOf(page).filter((link) => !resolves(page, link))).toEqual([]);
});

it("leads from the README to every page of the manual", () => {
  const reached = new Set(["README.md"]);
  for (const page of reached)
    for (const { target } of linksOf(page).map((link) => follow(page, link)))
      if (PAGES.includes(target)) reached.add(target);

  expect(PAGES.filter((page) => !reached.has(page))).toEqual([]);
});

it("would notice a missing file or heading", () => {
  const links = ["README.md#wrapwatch", "README.md#no-such-heading", "docs/no-such-page.md"];
  expect(links.map((link) => resolves("CHANGELOG.md", link))).toEqual([true, false, false]);
});
