import { InputError } from "../../errors.ts";
import { quoted } from "../../text.ts";
import { type Operator, type Rule, type RuleCondition, type RuleFields, reportedFields } from "./rule.ts";
import { boundOf, numericField, ruleField, stockFields, textsIn, withQuotesMasked } from "./terms.ts";

export type Clause = Pick<Rule, "trigger" | "phrase"> | { condition: RuleCondition };
type Reader = (parts: (string | undefined)[], vocabulary: RuleFields) => Clause;

const FORMS =
  'Write new, removed, FIELD changed, price below 20, price down 10%, lowest price, back in stock or "a phrase" appears, ' +
  'and for a filter go on as in "if name contains oolong and area above 80".';

const DOWN = "drops?|dropped|falls?|fell|decrease[sd]?|reduced";
const UP = "rises?|rose|increase[sd]?";
const GOES = "is|goes|went|gets|has gone";
const VERB = `(?:(?:${GOES}|${DOWN}|${UP}) )?`;
const ROW = "(?:row|product|item|offer|listing)s?";
const SOLD_OUT = "sold[ -]?out|out[ -]?of[ -]?stock";
const PHRASE = "(?:(?:the )?(?:phrase|text|words?) (?=[\"“']))?";
const IN_QUOTES = `${PHRASE}(["“'].*["”'])`;
const BY_PERCENT =
  "(?: (?:by |of )?(?:at least |more than |over |>=? ?)?(\\d+(?:[.,]\\d+)?) ?(?:%|percent)(?: or more)?)?";

const COMPARISONS: [Operator, string, string][] = [
  ["<=", "<=|≤", "at most|up to|not? (?:above|over|more than)"],
  [">=", ">=|≥", "at least|not? (?:below|under|less than)"],
  ["<", "<", "below|under|(?:less|lower|smaller|fewer|cheaper) than"],
  [">", ">", "above|over|(?:more|greater|higher|larger|bigger) than"],
];

const rows =
  (kind: "any" | "added" | "removed" | "changed"): Reader =>
  ([name], vocabulary) => ({
    trigger: { kind, fields: name ? [ruleField(name, vocabulary)] : reportedFields(vocabulary) },
  });

const phrase =
  (kind: "added" | "removed"): Reader =>
  ([words = ""], vocabulary) => {
    const fields = reportedFields(vocabulary);
    const shown = fields.filter(({ type }) => type !== "link");
    return { trigger: { kind, fields }, phrase: { texts: textsIn(words, vocabulary), fields: shown } };
  };

const stock =
  (kind: "restocked" | "soldOut"): Reader =>
  ([name], vocabulary) => ({ trigger: { kind, stock: stockFields(name, vocabulary) } });

const inStock =
  (negated: boolean): Reader =>
  ([name], vocabulary) => ({ condition: { kind: "inStock", stock: stockFields(name, vocabulary), negated } });

const move =
  (kind: "down" | "up"): Reader =>
  ([name = "price", figure = "0"], vocabulary) => {
    const percent = Number(figure.replace(",", "."));
    if (kind === "down" && percent > 100) throw new InputError("Nothing goes down by more than 100%.");
    return { trigger: { kind, field: numericField(name, vocabulary).name, percent } };
  };

const lowest: Reader = ([name = "price"], vocabulary) => {
  const field = ruleField(name, vocabulary);
  if (field.type !== "money" && !vocabulary.isUntyped) throw new InputError(`"${field.name}" is not a price.`);
  return { trigger: { kind: "lowest", field: field.name } };
};

const comparison =
  (operator: Operator): Reader =>
  ([name = "price", amount = ""], vocabulary) => {
    const field = numericField(name, vocabulary);
    return { condition: { kind: "compare", field: field.name, operator, bound: boundOf(amount, field) } };
  };

const wording =
  (kind: "contains" | "is", negated: boolean): Reader =>
  ([name = "", words = ""], vocabulary) => {
    const field = ruleField(name, vocabulary);
    if (kind === "is" && /^(?:empty|missing|blank)$/i.test(words))
      return { condition: { kind, field: field.name, texts: [""], negated } };
    if (kind === "is" && field.type === "money")
      throw new InputError("A price is compared with below, above, at most or at least.");
    return { condition: { kind, field: field.name, texts: textsIn(words, vocabulary), negated } };
  };

/** The first that fits is taken, so those that end in free text come before those that end in a word of their own. */
const CLAUSES = (
  [
    [`${IN_QUOTES} (?:appears?|comes?|is added)`, phrase("added")],
    [`${IN_QUOTES} (?:disappears?|vanish(?:es)?|go(?:es)?(?: away)?|is gone|is removed)`, phrase("removed")],
    ["(.+?) (?:excludes|(?:does not|doesn't|not) (?:contain|include)s?) (.+)", wording("contains", true)],
    ["(.+?) (?:contains|includes) (.+)", wording("contains", false)],
    ["any(?: change)?|every change", rows("any")],
    [`(?:an? )?(?:new|added)(?: ${ROW})?|${ROW} added`, rows("added")],
    [`(?:an? )?(?:removed|gone|deleted)(?: ${ROW})?|${ROW} (?:removed|gone|deleted)`, rows("removed")],
    ["(?:any(?:thing| field) |(.+?) )??(?:has )?change[ds]?", rows("changed")],
    ["(?:(.+?) )??(?:is )?(?:back[ _-]in[ _-]stock|in stock again|restock(?:ed)?)", stock("restocked")],
    [`(?:(.+?) )??(?:is )?(?:in[ -]?stock|not (?:${SOLD_OUT}))(?<!not in[ -]?stock)`, inStock(false)],
    [`(?:(.+?) )??(?:is (?:${SOLD_OUT})|(?:is )?not in[ -]?stock)`, inStock(true)],
    [`(?:(.+?) )??(?:(?:${GOES}) )?(?:${SOLD_OUT})`, stock("soldOut")],
    ["(?:an? )?(?:new|all[ -]time) low", lowest],
    ["(?:an? |new )?lowest(?:[ _-](?!so far$|ever$)(.+?))??(?: so far| ever)?", lowest],
    ["(.+?) (?:is )?lowest(?: so far| ever)?", lowest],
    [`(?:(.+?) )??(?:${VERB}down|(?:has |is )?(?:${DOWN})|${VERB}cheaper)${BY_PERCENT}`, move("down")],
    [`(?:(.+?) )??(?:${VERB}up|(?:has )?(?:${UP}))${BY_PERCENT}`, move("up")],
    ...COMPARISONS.map(([operator, signs, words]) => [
      `(.+?)??(?: ?(?:${signs}) ?|(?:^| )${VERB}(?:${words}) )(.+)`,
      comparison(operator),
    ]),
    ["(.+?)(?: is | ?= ?)(\\P{L}*\\d.*) or (?:less|fewer|under)", comparison("<=")],
    ["(.+?)(?: is | ?= ?)(\\P{L}*\\d.*) or (?:more|over)", comparison(">=")],
    ["(.+?)(?: is not | isn't | ?!= ?)(.+)", wording("is", true)],
    ["(.+?)(?: is | equals | ?==? ?)(.+)", wording("is", false)],
  ] as [string, Reader][]
).map(([form, read]) => ({ form: new RegExp(`^(?:${form})$`, "diu"), read }));

/** As in "the price drops" and "it is back in stock". */
const SUBJECT = /^(?:the|it(?: is|['’]s)?) /i;

export function clauseOf(typed: string, vocabulary: RuleFields): Clause {
  const isName = vocabulary.fields.some(({ name }) => SUBJECT.test(`${name.replace(/[_-]/g, " ")} `));
  const phrase = isName ? typed : typed.replace(SUBJECT, "");
  const masked = withQuotesMasked(phrase);
  for (const { form, read } of CLAUSES) {
    const parts = form.exec(masked)?.indices?.map((span) => span && phrase.slice(...span));
    if (parts) return read(parts.slice(1), vocabulary);
  }
  throw new InputError(`${quoted(typed)} is not understood. ${FORMS}`);
}
