import { describe, expect, it } from "vitest";
import { addWatch } from "../../shared/app/add.ts";
import { replaceWrapper } from "../../shared/app/borrowed.ts";
import { learnPages } from "../../shared/app/pages.ts";
import { FLAT_EXAMPLES, flat, flatsWorld, HOOK, listOf, noResults } from "../support/flats.ts";
import { lines, ORIGIN, refusalOf, SETTINGS } from "../support/world.ts";

const LIKE = listOf([1, 2, 3, 4, 5].map(flat));
const wrapperOf = (page, examples = FLAT_EXAMPLES) => learnPages([{ bytes: Buffer.from(page) }], { examples }).wrapper;
const WAYS = {
  "a like page": { learnFrom: `${ORIGIN}/like`, teaching: { examples: FLAT_EXAMPLES } },
  "a file": { wrapper: wrapperOf(LIKE), teaching: {} },
};
const suggestions = (ids) => noResults(/<ul.*<\/ul>/.exec(listOf(ids.map(flat)))[0]);
const WORDLESS = noResults().replace("No results found.", "Hakuna kitu hapa.");

function searchWith(page, way, settings = {}) {
  const t = flatsWorld();
  Object.assign(t.pages, { "/": page, "/like": LIKE });
  const request = { name: "w", urls: [`${ORIGIN}/`], settings: { ...SETTINGS, notify: [HOOK], ...settings }, ...way };
  return { ...t, added: addWatch(t.world, request) };
}

describe.each(Object.entries(WAYS))("an empty search, with a wrapper from %s", (_, way) => {
  it.each([
    ["says so", noResults(), noResults()],
    ["says so in unknown words", WORDLESS, WORDLESS],
    ...["0 results for your search", "No exact matches"].map((words) => [
      `offers other rows under "${words}"`,
      suggestions([7, 8, 9]).replace("No results found.", words),
      suggestions([10, 11, 12]).replace("No results found.", words),
    ]),
    ["offers other rows", suggestions([7, 8, 9]), suggestions([10, 11, 12])],
  ])("is quiet while it %s, and its first result is news", async (_name, first, later) => {
    const t = searchWith(first, way);
    expect((await t.added).summary).toMatchObject({ status: "ok", rows: 0 });
    expect(await t.check(later)).toMatchObject({ status: "ok", rows: 0, added: 0 });
    expect(await t.check(listOf([flat(6)]))).toMatchObject({ status: "ok", added: 1 });
    expect(lines(await t.rows())).toEqual([`${flat(6).title}|€910`]);
    expect(t.sent).toHaveLength(1);
  });

  it("does not take the whole site's list for its results", async () => {
    const t = searchWith(noResults(), { ...way, urls: [`${ORIGIN}/?town=ely`] });
    await t.added;
    expect(await t.check({ redirect: "/like" })).toMatchObject({ status: "unavailable", added: 0 });
  });

  it("finds its first result beside a filter that counts none", async () => {
    const t = searchWith(noResults(), way);
    await t.added;
    const page = listOf([flat(6)]).replace("<ul", "<label>With garden: 0 results</label><ul");
    expect(await t.check(page)).toMatchObject({ status: "ok", added: 1 });
  });

  it("has a baseline like any other if there are results after all", async () => {
    const t = searchWith(listOf([flat(6), flat(7)]), way);
    expect((await t.added).summary).toMatchObject({ status: "ok", rows: 2, added: 0 });
  });

  const otherLayout = `<html><body><h1>Flats</h1><table>${[6, 7, 8, 9, 10].map((id) => `<tr><td><a href="/${id}">${flat(id).title}</a></td><td>€${flat(id).rent}</td></tr>`).join("")}</table></body></html>`;

  it("is refused where the page has results that the wrapper cannot read", async () => {
    expect(await refusalOf(searchWith(otherLayout, way).added)).toContain("a list of another kind");
  });

  it("does not stay empty when results come in another layout", async () => {
    const t = searchWith(noResults(), way);
    await t.added;
    expect((await t.check(otherLayout)).status).toBe("broken");
  });

  it("is refused where the page is a wall", async () => {
    const wall = `<html><body><h1>Sign in</h1><form><input name="user"><input type="password"></form></body></html>`;
    expect(await refusalOf(searchWith(wall, way).added)).toContain("login page");
  });
});

describe("an empty search", () => {
  it.each([
    ["/flats/ely", "/flats", "unavailable"],
    ["/ely/flats", "/flats", "unavailable"],
    ["/flats/ely", "/all", "unavailable"],
    ["/", "/all", "unavailable"],
    ["/flats/ely", "/to-let/ely", "ok"],
    ["/flats/ely.html", "/flats/ely", "ok"],
    ["/flats/ely", "/flats/ely/1", "ok"],
    ["/search?town=ely", "/flats/ely", "ok"],
    ["/", "/en/", "ok"],
  ])("at %s that comes to lead to rows at %s is %s", async (path, redirect, status) => {
    const t = flatsWorld();
    const own = path.split("?")[0];
    Object.assign(t.pages, { [own]: noResults(), [redirect]: LIKE });
    await addWatch(t.world, { name: "w", urls: [ORIGIN + path], settings: SETTINGS, ...WAYS["a file"] });
    t.pages[own] = { redirect };
    expect(await t.check()).toMatchObject({ status, added: status === "ok" ? 5 : 0 });
  });

  it("can be of data", async () => {
    const answer = (flats) => JSON.stringify({ total: flats.length, results: flats });
    const wrapper = wrapperOf(answer([1, 2, 3].map(flat)), [{ title: flat(1).title, rent: "735" }]);
    const t = searchWith(answer([]), { wrapper, teaching: {} });
    await t.added;
    expect(await t.check()).toMatchObject({ status: "ok", rows: 0 });
    expect(await t.check(answer([flat(6)]))).toMatchObject({ status: "ok", added: 1 });
  });

  it("follows its first result as it learned to on the like page", async () => {
    const t = searchWith(noResults(), WAYS["a like page"], { follow: true, followExamples: ["area=46 m²"] });
    await t.added;
    await t.check(listOf([flat(4)]));
    expect(JSON.stringify(t.sent)).toContain("52 m²");
  });

  it("is pointed to a like page when nothing can be learned from it", async () => {
    const t = searchWith(noResults(), { teaching: { examples: FLAT_EXAMPLES } });
    expect(await refusalOf(t.added)).toContain("--learn-from");
  });
});

describe("a wrapper from a file", () => {
  it("replaces a watch's own with no change reported, if it has the key", async () => {
    const t = searchWith(LIKE, { teaching: { examples: FLAT_EXAMPLES.map(({ title }) => ({ title })) } });
    await t.added;
    const keyless = wrapperOf(LIKE, [{ name: flat(1).title }, { name: flat(2).title }]);
    expect(await refusalOf(replaceWrapper(t.world, "w", { wrapper: keyless, teaching: {} }))).toContain(
      'no field "title"',
    );
    await replaceWrapper(t.world, "w", WAYS["a file"]);
    expect(await t.check()).toMatchObject({ status: "ok", changed: 0 });
    expect(lines(await t.rows())).toContain(`${flat(1).title}|€735`);
    expect(await t.changes()).toEqual([]);
  });
});
