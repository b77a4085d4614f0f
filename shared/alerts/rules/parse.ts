import { InputError, unlessRefused } from "../../errors.ts";
import { quoted } from "../../text.ts";
import { type Clause, clauseOf } from "./clauses.ts";
import type { Rule, RuleCondition, RuleFields, Trigger } from "./rule.ts";
import { splitAt } from "./terms.ts";

const LONGEST_RULE = 500;

/** Throws an `InputError` that quotes the rule and says what is wrong with it. */
export function parseRule(text: string, vocabulary: RuleFields): Rule {
  try {
    if (text.length > LONGEST_RULE) throw new InputError(`A rule has at most ${LONGEST_RULE} characters.`);
    const rule = { text, ...ruleOf(phrasesOf(text).map((phrase) => soleClauseOf(phrase, vocabulary))) };
    checkCanFire(rule, vocabulary);
    return rule;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`The rule ${quoted(text, 80)} cannot be used. ${error.message}`);
  }
}

function phrasesOf(text: string): string[] {
  const plain = text
    .trim()
    .replace(/\s+/g, " ")
    .replace(/(?<=^| )(?:‘(.+?)’|„(.+?)[“”]|« ?(.+?) ?»)(?=,? |$)/g, '"$1$2$3"')
    .replace(/^(?:when|if) /i, "");
  return splitAt(plain, "if|when|where|with|but|(?<!between \\S+(?: \\S+)? )and").flatMap((phrase) => {
    const [, name, least, most] = /^([^"“]+?) (?:is )?between (.+) and (.+)$/i.exec(phrase) ?? [];
    return name ? [`${name} at least ${least}`, `${name} at most ${most}`] : phrase;
  });
}

/** Two rules that are joined by "or" would be refused for some part that is not at fault. */
function soleClauseOf(phrase: string, vocabulary: RuleFields): Clause {
  const read = (text: string): Clause | undefined => unlessRefused(() => clauseOf(text, vocabulary));
  const parts = splitAt(phrase, "or");
  const isChoice = parts.length > 1 && !read(phrase) && parts.every(read);
  if (!isChoice) return clauseOf(phrase, vocabulary);
  const rules = parts.map((part) => quoted(part)).join(" and ");
  throw new InputError(`"or" joins texts, not conditions. Give each of ${rules} a rule of its own.`);
}

function ruleOf(clauses: Clause[]): Omit<Rule, "text"> {
  const [event, second] = clauses.filter((clause) => "trigger" in clause);
  if (second) throw new InputError("It names two things that may happen. Give each as a rule of its own.");
  const conditions = clauses.flatMap((clause) => ("condition" in clause ? clause.condition : []));
  const [falling] = conditions.flatMap((one) => (one.kind === "compare" && one.operator[0] === "<" ? one.field : []));
  return { ...(event ?? { trigger: { kind: "met", falling } }), conditions };
}

function checkCanFire({ trigger, conditions }: Rule, { ignore, newOnly }: RuleFields): void {
  if (trigger.kind === "removed" && newOnly) throw new InputError("A new-only watch reports no removals.");
  const names = trigger.kind === "met" ? conditions.flatMap(namesIn) : namesIn(trigger);
  if (names.length && names.every((name) => ignore.includes(name)))
    throw new InputError(`The changes of "${names[0]}" are ignored.`);
}

function namesIn(part: Trigger | RuleCondition): string[] {
  if ("fields" in part) return part.fields.map(({ name }) => name);
  return "stock" in part ? part.stock.names : "field" in part ? [part.field] : [];
}
