import { describe, expect, it } from "vitest";
import { addressOf } from "../../console/client/channels/services.ts";
import { type BuiltRule, builtRule, CONDITIONS, EVENTS, formsFor, ruleText } from "../../console/client/rules/forms.ts";
import { CATALOG_SUBJECTS, subjectsOf } from "../../console/client/rules/subjects.ts";
import { checkChannel } from "../../shared/alerts/channels/address.ts";
import { isShopsRule, parseShopsRule } from "../../shared/alerts/rules/across-shops.ts";
import { parseRule } from "../../shared/alerts/rules/parse.ts";
import { spacedFold } from "../../shared/alerts/rules/terms.ts";
import type { Field } from "../../shared/values/value.ts";

const NAMES = {
  money: ["price", "price with tax", "cheapest", "new", "prix_été", "lowest"],
  number: ["votes", "up", "rooms and baths"],
  text: ["name", "stock", "item", "changed", "any", "what it is", "in"],
  link: ["url"],
};
const fields = Object.entries(NAMES).flatMap(([type, names]) => names.map((name) => ({ name, type }) as Field));
const vocabulary = {
  fields,
  prices: NAMES.money,
  key: [],
  ignore: [],
  newOnly: false,
  silenceIsStock: true,
  isUntyped: false,
};
const subjects = subjectsOf({ fields });
const WORDS = [
  "red",
  "salt and pepper",
  "in stock",
  "a under b",
  "box contains x",
  '27" screen',
  "a=b",
  "empty",
  "$& {f}",
];
const VALUES = {
  percent: ["", "12.5"],
  amount: ["20", "£4.50"],
  texts: [...WORDS, "red, dark blue"],
  phrase: WORDS,
  rule: [],
};

const partsOf = (forms, of = subjects) =>
  of.flatMap((subject) =>
    formsFor(forms, subject).flatMap((form) =>
      (VALUES[form.input] ?? [""]).map((value) => ({ subject: subject.id, form, value })),
    ),
  );

/** What the parser must make of each form. */
// biome-ignore format: a table
const MEANINGS = {
  drops: "down", rises: "up", "is the lowest yet": "lowest", changes: "changed", "is new": "added", "is removed": "removed",
  "is back in stock": "restocked", "sells out": "soldOut", "comes, goes or changes": "any", "comes to say": "added",
  "no longer says": "removed", "goes below": "<", "goes above": ">", "comes to contain": "contains", becomes: "is",
  contains: "contains", "does not contain": "not contains", "is empty": "is", "is not empty": "not is", "is not": "not is",
  is: "is", "is below": "<", "is at most": "<=", "is above": ">", "is at least": ">=", "is in stock": "inStock",
  "is sold out": "not inStock",
};

function expectMeant(built: BuiltRule) {
  const text = ruleText(built);
  const { subject, form, value } = built.at(-1);
  const { trigger, conditions, phrase } = parseRule(text, vocabulary);
  const part = conditions[0] ?? trigger;
  expect([text, isShopsRule(text), part.operator ?? `${part.negated ? "not " : ""}${part.kind}`]).toEqual([
    text,
    false,
    MEANINGS[form.label],
  ]);
  if (subject[0] === ".")
    expect([text, part.field ?? part.fields.map(({ name }) => name).join()]).toEqual([text, subject.slice(1)]);
  if (form.input === "texts" || form.input === "phrase")
    expect((phrase ?? part).texts).toEqual(value.split(", ").map(spacedFold));
  expect(builtRule(text, subjects)).toEqual(built);
}

describe("a rule that is built", () => {
  it("means to the parser what was chosen, whatever its fields are called and its words are", () => {
    for (const event of partsOf(EVENTS)) expectMeant([event]);
    const [added] = builtRule("new", subjects);
    for (const condition of partsOf(CONDITIONS)) expectMeant([added, condition]);
  });

  it("may be any of those across shops", () => {
    const kinds = partsOf(EVENTS, CATALOG_SUBJECTS).map((part) => {
      expect(builtRule(ruleText([part]), CATALOG_SUBJECTS)).toEqual([part]);
      return parseShopsRule(ruleText([part]), "catalog").kind;
    });
    expect([...new Set(kinds)]).toEqual(["undercut", "belowMap", "notCheapest", "onlySeller", "cheapestBelow"]);
  });

  it.each([
    "price drops by more than 10%",
    'name contains "a, b"',
    "votes between 3 and 5",
    "stock is soldout",
    "gone is 3",
  ])("stays in its owner's words if it is %s", (text) =>
    expect(builtRule(text, subjects)).toMatchObject([{ subject: "own", value: text }]),
  );
});

it.each([
  ["ntfy", { to: "ntfy:topic", token: `\${env:T}` }, `ntfy:topic token=\${env:T}`],
  ["slack", { hook: `\${env:H}` }, `slack:\${env:H}`],
  ["telegram", { to: "12345", token: `\${env:T}` }, `telegram:12345 token=\${env:T}`],
  [
    "email",
    { to: "a@x.example, b@x.example", server: "mail.example:587" },
    "email:a@x.example,b@x.example smtp=smtp://mail.example:587",
  ],
  [
    "email",
    { to: "a@x.example", server: "mail.example", login: "a@x.example", password: `\${env:P}` },
    `email:a@x.example smtp=smtps://a@x.example:\${env:P}@mail.example`,
  ],
])("makes a channel of %s from its answers", (kind, answers, address) => {
  expect(addressOf(kind, answers)).toBe(address);
  checkChannel(address);
});
