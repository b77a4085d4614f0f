import { expect, it } from "vitest";
import { applyTeaching, proposeTeaching } from "../../shared/app/teach.ts";
import { regExpOf } from "../../shared/model/text-pattern.ts";
import { settingsFrom } from "../../shared/model/typed-settings.ts";
import { paragraphs, sitePage, TERMS } from "../support/prose.ts";
import { cards, TEAS } from "../support/teas.ts";
import { lines, refusalOf, testWorld, withWatch } from "../support/world.ts";

it.each([
  ["SOLD  out", "Now sold out.", "Sold"],
  ["a.b (c)", "a.b (c)", "axb c"],
  ["/usr/bin", "in /usr/bin", "usr"],
  ["/Fee/", "Fee", "fee"],
  ["/^\\w+$/", "Größe", "a b"],
  ["/\\bcafé\\b/i", "Le Café ici", "cafés"],
  ["/^[\\w-.]+\\ \\-{2}{x}$/", "é-. --{x}", "a -{x}"],
])("finds %s in %s, and not in %s", (pattern, hit, miss) => {
  expect([hit, miss].map((text) => regExpOf(pattern).test(text))).toEqual([true, false]);
});

it("refuses an expression that is none", async () => {
  expect(await refusalOf(() => settingsFrom({ ignoreText: ["/a(/"] }))).toMatch(
    /"\/a\(\/" is not a regular expression/,
  );
});

it("keeps a list's ignored rows up to date without reporting them", async () => {
  const t = await withWatch({ ignoreText: ["rooibos"] });
  await t.check(cards({ ...TEAS, Rooibos: "£3.70", Assam: "£4.10" }));
  expect(lines((await t.changes()).map(({ after }) => after)).join()).toMatch(/^Assam[^,]*$/);
  expect(lines(await t.rows()).join()).toContain("£3.70");
});

it("reports everything, and says so, where an expression would never end", async () => {
  const t = testWorld();
  t.pages["/"] = sitePage();
  await t.add([], { teaching: { kind: "text" }, onlyText: ["/^(a+)+$/"] });
  const summary = await t.check(sitePage(paragraphs([...TERMS, `${"a".repeat(60)}!`])));
  expect(JSON.stringify(summary)).toContain("takes too long");
  expect(await t.changes()).toHaveLength(1);
});

it("leaves out what is excluded, until it is taught otherwise", async () => {
  const t = testWorld();
  t.pages["/"] = "<p>Fee: £30 <b>Try tea</b></p><nav>Home</nav>";
  expect(await refusalOf(t.add([], { teaching: { exclude: "b" } }))).toMatch(/--exclude .*--select/);
  await t.add([], { teaching: { select: "body", exclude: "b" } });
  expect(lines(await t.rows())).toEqual(["Fee: £30", "Home"]);
  await applyTeaching(t.world, await proposeTeaching(t.world, "w", { examples: [], notRows: [], exclude: "nav" }));
  expect([lines(await t.rows()), await t.changes()]).toEqual([["Fee: £30 Try tea"], []]);
});
