// Its steps name elements by selectors, and ours by what they are called. Those that say that much are carried.

import { InputError } from "../../errors.ts";
import { namesPassword } from "../../model/login.ts";
import { checkSteps } from "../../model/steps.ts";
import { quoted } from "../../text.ts";
import { attempt, type Draft } from "../carry/draft.ts";
import type { Fields } from "../carry/fields.ts";
import { isSecret } from "../carry/request.ts";
import { plain, refuseTemplate } from "../carry/secrets.ts";
import { inQuotationMarks } from "../carry/xpath.ts";

interface Step {
  operation: string;
  selector: string;
  value: string;
}

const KEY = "browser_steps";
/** The page is read without each of these, whatever becomes of the others. */
const DISPENSABLE = /^Wait for seconds$|^Scroll down$| if exists$/;

const FIELD = /^\/{0,2}(?:\w+|\*)?(?:#([\w-]+)|\[@?(?:name|id|placeholder|aria-label)=["']?([^"'\]]+)["']?\])$/;
const BUTTON =
  /^text=["']?([^"']+)["']?$|^\w*:(?:has-)?text\(["']([^"']+)["']\)$|^\w*\[(?:aria-label|title|value)=["']?([^"'\]]+)["']?\]$/;

const inQuotes = (text: string): string => inQuotationMarks(plain(text));

function labelIn(selector: string, form: RegExp): string {
  const label = form.exec(selector)?.slice(1).find(Boolean);
  if (!label) throw new InputError("It names its element by a selector, and steps here go by what a page shows.");
  return label;
}

/** A field's name need not say that it takes a password. Postcodes, words, numbers and mail addresses are none. */
const mayBePassword = (value: string): boolean =>
  /^(?=.*[a-z])(?=.*[^\p{L}])[^\s]{6,}$/u.test(value) && !/^[^@]+@[^@]+\.\w+$/.test(value);

function fill(draft: Draft, { selector, value }: Step): string {
  const label = labelIn(selector, FIELD);
  const hides = namesPassword(selector) || isSecret(label, value) || mayBePassword(value);
  return `fill ${inQuotes(label)} with ${hides ? `"${draft.refer(label, value)}"` : inQuotes(value)}`;
}

function stepOf(draft: Draft, step: Step): string {
  const { operation, selector, value } = step;
  refuseTemplate(selector + value);
  if (operation === "Click element containing text") return `click ${inQuotes(value)}`;
  if (operation === "Click element") return `click ${inQuotes(labelIn(selector, BUTTON))}`;
  if (operation === "Enter text in field") return fill(draft, step);
  if (operation.startsWith("Wait for text")) return `wait for ${inQuotes(value)}`;
  if (/^Select by label$|^<select> by/.test(operation))
    return `choose ${inQuotes(value)} in ${inQuotes(labelIn(selector, FIELD))}`;
  throw new InputError("There is no such step here.");
}

export function stepsIn(watch: Fields): Step[] {
  return watch
    .each(KEY)
    .map((step) => ({
      operation: step.text("operation"),
      selector: step.text("selector").trim(),
      value: step.text("optional_value"),
    }))
    .filter(({ operation }) => operation && operation !== "Choose one")
    .filter(({ operation }, at) => at > 0 || operation !== "Goto site");
}

/** Half of a sequence would leave the page in a state that nobody meant, so all of it is carried or none. */
export function carrySteps(draft: Draft, given: Step[]): void {
  for (const { operation } of given.filter((step) => DISPENSABLE.test(step.operation)))
    draft.note(KEY, `The step ${quoted(operation)} is left out.`);
  const steps = given.filter(({ operation }) => !DISPENSABLE.test(operation));
  // A last step that fills a field presses Enter itself.
  if (steps.at(-1)?.operation === "Press Enter" && steps.at(-2)?.operation === "Enter text in field") steps.pop();
  const lose = (why: string): void => draft.note(KEY, `${why} No step is taken, so the page is read as it opens.`);
  const texts = steps.map((step) =>
    attempt(
      () => stepOf(draft, step),
      (why) => lose(`${quoted(step.operation)}: ${why}`),
    ),
  );
  if (texts.includes(undefined)) return;
  attempt(() => {
    checkSteps(texts as string[], false);
    draft.settings.step = texts as string[];
  }, lose);
}
