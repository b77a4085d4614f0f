import { OptionError } from "../errors.ts";
import type { Example } from "../values/value.ts";
import { checkNames, completeExamples, type GivenExample, type Refuse } from "./fields.ts";
import { quotedCell } from "./source.ts";

/** Links hold `;jsessionid=` and `&amp;page=`, which start no field. */
const NEXT_FIELD = /(?<!\\|&amp);(?!(?:jsessionid|phpsessid)=)(?= {0,8}[\p{L}_][\p{L}\p{M}\p{N}\p{Sc}_ ().-]{0,40}=)/iu;
const CLOSING_SEMICOLON = /(?<!\\);$/;

/** Reads examples such as `name=Soda;price=0.75 EUR`. `\;` is a semicolon that starts no field. */
export function parseInlineExamples(specs: string[], option = "example"): Example[] {
  if (specs.length === 0) return [];
  return completeExamples(
    specs.map((spec) => exampleOfSpec(spec, option)),
    (message) => new OptionError(option, `is wrong. ${message}`),
  );
}

function exampleOfSpec(spec: string, option: string): GivenExample {
  const refuse: Refuse = (message) => new OptionError(option, `${quotedCell(spec)}: ${message}`);
  const parts = spec.trim().replace(CLOSING_SEMICOLON, "").split(NEXT_FIELD);
  const fields = parts.map((part) => fieldOf(part, refuse));
  checkNames(
    fields.map(([name]) => name),
    refuse,
  );
  if (fields.every(([, value]) => value === "")) throw refuse("it has no value. Give one as the page shows it.");
  return new Map(fields);
}

function fieldOf(part: string, refuse: Refuse): [name: string, value: string] {
  const equals = part.indexOf("=");
  const name = part.slice(0, equals).trim();
  if (equals < 0 || /[;/?]/.test(name)) {
    throw refuse("a value has no field name. Write each as name=value, as in 'name=Soda;price=0.75 EUR'.");
  }
  const value = part.slice(equals + 1);
  return [name, value.replaceAll("\\;", ";").trim()];
}
