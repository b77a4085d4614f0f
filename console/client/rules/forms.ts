import type { Field } from "../../../shared/app/basics.ts";

// The rules that can be built, and the text that each is stored as. The server's parser has the last word on that text.

/** What a part of a rule speaks of: a field of that type, or one of the others. */
export type Kind = Field["type"] | "row" | "stock" | "page" | "shops" | "catalog" | "own";

export interface Form {
  /** As it is stored. `{f}` is the field and `{v}` the value, and a part in brackets needs a value. */
  text: string;
  /** As it is chosen, after its subject. */
  label: string;
  of: Kind[];
  input?: "percent" | "amount" | "texts" | "phrase" | "rule";
}

const FIGURES: Kind[] = ["money", "number"];

// biome-ignore format: a line for each form
export const EVENTS: Form[] = [
  { text: "{f} down[ {v}%]", label: "drops", of: FIGURES, input: "percent" },
  { text: "{f} below {v}", label: "goes below", of: FIGURES, input: "amount" },
  { text: "lowest {f}", label: "is the lowest yet", of: ["money"] },
  { text: "{f} up[ {v}%]", label: "rises", of: FIGURES, input: "percent" },
  { text: "{f} above {v}", label: "goes above", of: FIGURES, input: "amount" },
  { text: "{f} changed", label: "changes", of: [...FIGURES, "text", "link"] },
  { text: "{f} contains {v}", label: "comes to contain", of: ["text"], input: "texts" },
  { text: "{f} is {v}", label: "becomes", of: ["text"], input: "texts" },
  { text: "new", label: "is new", of: ["row"] },
  { text: "removed", label: "is removed", of: ["row"] },
  { text: "back in stock", label: "is back in stock", of: ["stock"] },
  { text: "sold out", label: "sells out", of: ["stock"] },
  { text: "changed", label: "changes", of: ["row"] },
  { text: "any change", label: "comes, goes or changes", of: ["row"] },
  { text: "{v} appears", label: "comes to say", of: ["page"], input: "phrase" },
  { text: "{v} disappears", label: "no longer says", of: ["page"], input: "phrase" },
  { text: "cheapest below {v}", label: "goes below", of: ["shops"], input: "amount" },
  { text: "undercut[ by {v}%]", label: "a shop undercuts us", of: ["catalog"], input: "percent" },
  { text: "undercut by {v}", label: "a shop undercuts us by", of: ["catalog"], input: "amount" },
  { text: "below map", label: "a shop is below minimum", of: ["catalog"] },
  { text: "no longer cheapest", label: "we stop being cheapest", of: ["catalog"] },
  { text: "only seller in stock", label: "the last rival sells out", of: ["catalog"] },
  { text: "cheapest below {v}", label: "the lowest goes below", of: ["catalog"], input: "amount" },
  { text: "{v}", label: "", of: ["own"], input: "rule" },
];

// biome-ignore format: a line for each form
export const CONDITIONS: Form[] = [
  { text: "{f} contains {v}", label: "contains", of: ["text", "link"], input: "texts" },
  { text: "{f} excludes {v}", label: "does not contain", of: ["text", "link"], input: "texts" },
  { text: "{f} is empty", label: "is empty", of: ["text", "link"] },
  { text: "{f} is not empty", label: "is not empty", of: ["text", "link"] },
  { text: "{f} is not {v}", label: "is not", of: ["text"], input: "texts" },
  { text: "{f} is {v}", label: "is", of: ["text"], input: "texts" },
  { text: "{f} below {v}", label: "is below", of: [...FIGURES, "text"], input: "amount" },
  { text: "{f} at most {v}", label: "is at most", of: [...FIGURES, "text"], input: "amount" },
  { text: "{f} above {v}", label: "is above", of: [...FIGURES, "text"], input: "amount" },
  { text: "{f} at least {v}", label: "is at least", of: [...FIGURES, "text"], input: "amount" },
  { text: "in stock", label: "is in stock", of: ["stock"] },
  { text: "not in stock", label: "is sold out", of: ["stock"] },
];

/** What can be chosen first in a part. A field's `id` is its name after a dot. */
export interface Subject {
  id: string;
  label: string;
  kinds: Kind[];
}

export interface Part {
  subject: string;
  form: Form;
  value: string;
}

/** What happens, and then the conditions on it. */
export type BuiltRule = [event: Part, ...conditions: Part[]];

export const OWN_WORDS: Subject = { id: "own", label: "In my own words…", kinds: ["own"] };

export const subjectOfField = (name: string): string => `.${name}`;

export const formsFor = (forms: Form[], subject: Subject | undefined): Form[] =>
  forms.filter(({ of }) => of.some((kind) => subject?.kinds.includes(kind)));

export const isOptional = ({ text }: Form): boolean => text.includes("[");

export const isWhole = (rule: BuiltRule): boolean =>
  rule.every(({ form, value }) => !form.input || isOptional(form) || value.trim() !== "");

/** These take no conditions. */
export const standsAlone = ([{ form }]: BuiltRule): boolean =>
  form.of.some((kind) => ["shops", "catalog", "own"].includes(kind));

/** A field of such a name would be taken for a part of the rule. */
const KEYWORD =
  /^(?:if|when|where|with|but|and|or|not|is|has|an?|any(?:thing)?|every|new|added|removed|gone|deleted|lowest|cheapest|undercut|below|under|above|over|up|down|in|back|ever|rows?|products?|items?|offers?|listings?)$/i;

const inQuotes = (text: string): string => (text.includes('"') ? `“${text.replace(/[“”]/g, '"')}”` : `"${text}"`);
const fieldText = (name: string): string =>
  /^[\p{L}\p{N}_]+$/u.test(name) && !KEYWORD.test(name) ? name : inQuotes(name);

function valueText({ form: { input }, value }: Part): string {
  const plain = value.trim().replace(/\s+/g, " ");
  if (input === "percent") return plain.replace(/ ?%$/, "");
  if (input === "phrase") return inQuotes(plain);
  return input === "texts"
    ? plain
        .split(/,(?: |$)/)
        .filter(Boolean)
        .map(inQuotes)
        .join(" or ")
    : plain;
}

function partText(part: Part): string {
  const value = valueText(part);
  return part.form.text
    .replace(/\[(.*)\]/, value ? "$1" : "")
    .replace(/\{[fv]\}/g, (hole) => (hole === "{v}" ? value : fieldText(part.subject.slice(1))))
    .trim();
}

export function ruleText([event, ...conditions]: BuiltRule): string {
  return partText(event) + (conditions.length ? ` if ${conditions.map(partText).join(" and ")}` : "");
}

const QUOTED = '"[^"]*"|“[^”]*”';
const TEXT = `(?:${QUOTED}|(?!(?:empty|missing|blank|not|restock|restocked|lowest|soldout|instock)\\b)[\\p{L}\\p{N}]+)`;
const VALUES: Record<NonNullable<Form["input"]>, string> = {
  percent: "\\d+(?:[.,]\\d+)?",
  amount: "[^\\s\\d]{0,3}\\d[^\\s%]*(?: \\S+)?",
  texts: `${TEXT}(?: or ${TEXT})*`,
  phrase: QUOTED,
  rule: "(?!)",
};

const unquoted = (text: string): string => (/^["“]/.test(text) ? text.slice(1, -1) : text);

function partOf(text: string, forms: Form[], subjects: Subject[]): Part | undefined {
  for (const form of forms) {
    const source = form.text
      .replace(/\[(.*)\]/, "(?:$1)?")
      .replace("{f}", `(?<field>${QUOTED}|\\S+)`)
      .replace("{v}", `(?<value>${form.input && VALUES[form.input]})`);
    const found = new RegExp(`^${source}$`, "u").exec(text);
    const { field, value = "" } = found?.groups ?? {};
    const isIt = (one: Subject): boolean =>
      formsFor([form], one).length > 0 && (field === undefined || one.id === subjectOfField(unquoted(field)));
    const subject = found && subjects.find(isIt);
    const texts = form.input === "texts" ? piecesOf(value, " or ").map(unquoted) : [unquoted(value)];
    const hasComma = form.input === "texts" && texts.some((one) => /,( |$)/.test(one));
    if (subject && !hasComma) return { subject: subject.id, form, value: texts.join(", ") };
  }
  return undefined;
}

/** Splits at some words, but not within quotes. */
const piecesOf = (text: string, between: string): string[] =>
  text.replace(new RegExp(`${QUOTED}|(${between})`, "g"), (whole, cut) => (cut ? "\n" : whole)).split("\n");

/** A rule that is worded in any other way stays as its owner wrote it. */
export function builtRule(text: string, subjects: Subject[]): BuiltRule {
  const parts = piecesOf(text, " if | and ").map((piece, at) => partOf(piece, at ? CONDITIONS : EVENTS, subjects));
  const isBuilt = parts.every(Boolean) && (parts.length === 1 || !standsAlone(parts as BuiltRule));
  return isBuilt ? (parts as BuiltRule) : [{ subject: OWN_WORDS.id, form: EVENTS.at(-1) as Form, value: text }];
}
