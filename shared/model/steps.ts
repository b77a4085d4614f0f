import { OptionError } from "../errors.ts";
import { hasReference, isReference, namesPassword, spelledOutPassword } from "./login.ts";
import { withHoles } from "./secrets.ts";

/** Something to do on a rendered page. `label` is text that the page shows. */
export interface Step {
  do: "click" | "fill" | "choose" | "wait";
  label: string;
  /** What to type, or the option to choose. */
  value: string;
}

const MOST_STEPS = 20;
const TEXT = String.raw`(?:"((?:[^"\\]|\\.)+)"|'([^']+)'|“([^”]+)”)`;

/** Each with the members that its quoted texts are, in their order. */
const FORMS: [Step["do"], RegExp, ("label" | "value")[]][] = [
  ["click", new RegExp(`^click +${TEXT}$`, "i"), ["label"]],
  ["fill", new RegExp(`^fill +${TEXT} +with +${TEXT}$`, "i"), ["label", "value"]],
  ["choose", new RegExp(`^choose +${TEXT} +in +${TEXT}$`, "i"), ["value", "label"]],
  ["wait", new RegExp(`^wait +for +${TEXT}$`, "i"), ["label"]],
];

/** A step that cannot be read is not quoted, as it may hold a password. */
export function parseStep(text: string, index: number): Step {
  withHoles(text, `Step ${index + 1}`);
  for (const [action, form, members] of FORMS) {
    const texts = form.exec(text.trim())?.slice(1).filter(Boolean);
    const given = texts?.map((one, at) => [members[at], one.replace(/\\(["\\])/g, "$1")]);
    if (given) return { do: action, label: "", value: "", ...Object.fromEntries(given) };
  }
  throw new OptionError(
    "step",
    `number ${index + 1} cannot be read. Write 'click "Accept"', 'fill "Postcode" with "N1 9GU"', ` +
      `'choose "GBP" in "Currency"' or 'wait for "In stock"'.`,
  );
}

export function checkSteps(texts: string[], hasLogin: boolean): void {
  if (texts.length > MOST_STEPS) throw new OptionError("step", `may be given ${MOST_STEPS} times at most.`);
  for (const { do: action, label, value } of texts.map(parseStep)) {
    if (hasReference(label) || (action !== "fill" && hasReference(value)))
      throw new OptionError("step", "may refer to a secret only in what it fills a field with.");
    if (hasLogin && hasReference(value))
      throw new OptionError("step", "cannot type a secret for a watch that signs in through a form. Sign in one way.");
    if (action === "fill" && namesPassword(label) && !isReference(value))
      throw spelledOutPassword("step", (reference) => `fill "${label}" with "${reference}"`);
  }
}
