import { type Facts, MEASURES, type Measure, type Topic } from "../../model/advert.ts";
import { endOfMatch, plainForm } from "../../values/characters.ts";
import { canonicalDecimal, readingsOf, scaleEnd } from "../../values/decimal.ts";
import { findNumbers } from "../../values/number.ts";
import { fieldFor } from "../../values/roles.ts";
import { currencyOf, type Field, isMoney, type Row, textOf, type Value } from "../../values/value.ts";
import { wordsOfName } from "../../values/words/names.ts";
import { FILLERS, GENDERS, STREET, SYNONYMS, TITLE, TOPIC_BY_NAME, UNITS } from "./vocabulary.ts";

/** What each of a watch's fields is about. Those that say nothing of the advert itself are absent. */
export type Topics = Map<string, Topic>;

type Fact = [Topic, string];

/** The rest of a longer text is prose. */
const LONGEST_TEXT = 300;
const WORD = /\p{L}[\p{L}\p{M}\d]*[+#]*/gu;

export const isMeasure = (topic: Topic): topic is Measure => (MEASURES as readonly Topic[]).includes(topic);
export const isNumeral = (fact: string): boolean => /^-?\d/.test(fact);

const folded = (text: string): string =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase()
    .replaceAll("ß", "ss");

const wordsIn = ({ name }: Field): string[] =>
  wordsOfName(name.normalize("NFD").replace(/\p{M}/gu, "")).trim().split(" ");
const isNamed = (field: Field, words: Set<string>): boolean => wordsIn(field).some((word) => words.has(word));

function topicByName(field: Field): Topic | null {
  if (wordsIn(field).every((word) => TITLE.has(word))) return "title";
  const [topic = "other"] = TOPIC_BY_NAME.find(([, words]) => isNamed(field, words)) ?? [];
  return topic;
}

export function topicsOf(fields: Field[]): Topics {
  const price = fieldFor("price", fields);
  const topics: Topics = new Map();
  for (const field of fields) {
    const named = topicByName(field);
    if (field.type === "money") topics.set(field.name, field === price ? "price" : "cost");
    else if (named && field.type !== "link") topics.set(field.name, named === "price" && price ? "cost" : named);
  }
  const title =
    fields.find(({ name }) => topics.get(name) === "title") ??
    fields.find(({ name, type }) => type === "text" && topics.get(name) === "other") ??
    fields.find((field) => topics.has(field.name) && isNamed(field, STREET));
  return title ? topics.set(title.name, "title") : topics;
}

export function factsOf(row: Row, topics: Topics): Facts {
  const facts: Facts = { says: {} };
  for (const [name, topic] of topics) {
    if (topic === "price") facts.currency ??= currencyOf(row[name]) ?? undefined;
    for (const [about, fact] of factsIn(row[name], topic)) {
      facts.says[about] = [...new Set(facts.says[about]).add(fact)];
      if (topic === "title" && (about === "rooms" || about === "floor"))
        facts.inTitle = [...(facts.inTitle ?? []), about];
    }
  }
  return facts;
}

/** The words beside a measure, such as "approx." or "per month", are the portal's. */
export function factsIn(value: Value | undefined, topic: Topic): Fact[] {
  const { figures, words } = parsed(textOf(value), topic);
  if (isMoney(value)) {
    const amount = canonicalDecimal(value.amount);
    const further = figures.length > 1 ? figures.filter(([, figure]) => figure !== amount) : [];
    return [[topic, amount], ...further.map(([, figure]): Fact => ["cost", figure])];
  }
  if (isMeasure(topic) && figures.length) return figures;
  // An "area" without a number is a part of town.
  return [...figures, ...words.map((word): Fact => [topic === "area" ? "place" : topic, word])];
}

function parsed(given: string, topic: Topic): { figures: Fact[]; words: string[] } {
  const text = plainForm(folded(given.slice(0, LONGEST_TEXT))).replace(GENDERS, " ");
  const figures: Fact[] = [];
  let [rest, done] = ["", 0];
  // The 5 of `X5` is part of a word.
  for (const { start, end } of findNumbers(
    text.replace(/(?<=\p{L})\d+/gu, ({ length }: string) => "x".repeat(length)),
  )) {
    const [measure = topic, unit] = UNITS.find(([, pattern]) => endOfMatch(pattern, text, end) >= 0) ?? [];
    const last = unit ? end : scaleEnd(text, end);
    figures.push([measure, readingsOf(text.slice(start, last))[0] ?? text.slice(start, last)]);
    rest += `${text.slice(done, start)} `;
    done = unit ? endOfMatch(unit, text, end) : last;
  }
  const words = (rest + text.slice(done)).match(WORD) ?? [];
  return { figures, words: words.filter((word) => !FILLERS.has(word)).map((word) => SYNONYMS.get(word) ?? word) };
}
