import { expect, it } from "vitest";
import { parseMoney } from "../../shared/values/money.ts";
import { stockIn } from "../../shared/values/stock.ts";
import { says, TABLES } from "../../shared/values/words/lexicon.ts";

it("has at least 40 languages, each of which reads its own first phrase for every main meaning", () => {
  const meanings = ["buy", "inStock", "soldOut", "former", "member", "withoutTax", "signIn", "noResults"] as const;
  const misread = Object.entries(TABLES).flatMap(([language, table]) =>
    meanings.flatMap((meaning) => {
      const phrase = table[meaning].split(",")[0].replace(/[=*]/g, "").replaceAll("#", "3");
      return says(phrase, meaning, language) ? [] : `${language} ${meaning} ${phrase}`;
    }),
  );
  expect(Object.keys(TABLES).length).toBeGreaterThanOrEqual(40);
  expect(misread).toEqual([]);
});

it.each([
  ["en", "In stock. More on the way.", "InStock"],
  ["en", "0 in stock", "OutOfStock"],
  ["en", "Coming soon", "OutOfStock"],
  ["en", "Sold out? Ask us", undefined],
  ["de", "NICHT AUF LAGER", "OutOfStock"],
  ["fr", "Bientôt de retour en stock", "OutOfStock"],
  ["nl", "Binnenkort weer op voorraad", "OutOfStock"],
  ["en", "Нет в наличии", "OutOfStock"],
  ["ja", "現在在庫切れです", "OutOfStock"],
])("on a page in %s reads %s as %s", (language, text, availability) =>
  expect(stockIn(text, language)?.availability).toBe(availability),
);

it.each([
  ["99¢", "0.99"],
  ["5¢", "0.05"],
  ["79p", "0.79"],
  ["2\u00a0499:-", "2499"],
])("reads %s as %s", (text, amount) => expect(parseMoney(text).amount).toBe(amount));
