import type { Page } from "../../html/page.ts";
import { Zone, zonesAt } from "../../html/regions/zones.ts";
import { maxBy } from "../../lists.ts";
import { namesPassword } from "../../model/login.ts";
import { referenceTo } from "../../model/secrets.ts";
import { quoted } from "../../text.ts";
import { says } from "../../values/words/lexicon.ts";
import { printable } from "../fetch/fetch-error.ts";
import { closeness } from "../labels.ts";
import { type Control, type Form, formsOn, isSubmit, isTyped, optionsOf } from "./forms.ts";
import { loginError } from "./login-error.ts";

/** A login field with its secret filled in. */
export interface Field {
  label: string;
  value: string;
  /** The whole of it came from a reference. */
  isSecret: boolean;
}

/** A form, and the field that goes into each of its controls. */
export interface Filling {
  form: Form;
  fields: Map<Control, Field>;
  hasPassword: boolean;
}

/** Forms that ask for an address or a password too, and to which neither may go. */
const OTHER_PURPOSE = /regist|sign.?up|create|subscri|newsletter|forgot|reset|recover|search/i;

export const nameOf = ({ labels, type }: Control): string =>
  quoted(printable(labels[0] ?? type).replace(/[\s:*]+$/, ""));

/** The form that the fields were meant for. Without a password, it is the first of two steps. */
export function loginFormOn(page: Page, fields: Field[]): Filling | undefined {
  const fillings = formsOn(page)
    .filter((form) => !hasOtherPurpose(form))
    .map((form) => fillingOf(form, fields))
    .filter(({ form, fields, hasPassword }) => hasPassword || (fields.size && !isInFrame(page, form)));
  return maxBy(fillings, ({ form, fields, hasPassword }) => {
    const unfilled = form.controls.filter((control) => isTyped(control) && !fields.has(control)).length;
    return 1000 * Number(hasPassword) + 100 * fields.size + 10 * Number(!!signInButtonOf(form)) - unfilled;
  });
}

const isInFrame = (page: Page, { node }: Form): boolean => !!(zonesAt(page, node) & Zone.frame);

const signInButtonOf = ({ controls }: Form): Control | undefined =>
  controls.find((control) => isSubmit(control) && says(control.labels[0] ?? "", "signIn"));

function hasOtherPurpose(form: Form): boolean {
  const { node, controls } = form;
  if (signInButtonOf(form)) return false;
  const words = [node.attribute("id"), node.attribute("action")?.split("?")[0], ...(buttonOf(form)?.labels ?? [])];
  return (
    OTHER_PURPOSE.test(words.join(" ")) || controls.filter((one) => one.type === "password" && one.isShown).length > 1
  );
}

/** Of several that say "Sign in", the first is the plain one, and the others are for other services. */
export const buttonOf = (form: Form): Control | undefined => {
  const [first] = form.controls.filter(isSubmit);
  return first && !OTHER_PURPOSE.test(first.labels.join(" ")) ? first : (signInButtonOf(form) ?? first);
};

function fillingOf(form: Form, given: Field[]): Filling {
  const open = form.controls.filter((one) => one.isShown && !/^(submit|image|button|reset|file)$/.test(one.type));
  const pairs = given
    .flatMap((field) => open.map((control) => ({ field, control, fit: fitOf(control, field) })))
    .filter(({ fit }) => fit > 0)
    .sort((a, b) => b.fit - a.fit);
  const fields = new Map<Control, Field>();
  for (const { field, control } of pairs)
    if (!fields.has(control) && ![...fields.values()].includes(field)) fields.set(control, field);
  return { form, fields, hasPassword: [...fields.keys()].some(({ type }) => type === "password") };
}

function fitOf({ labels, type, node }: Control, { label, value }: Field): number {
  if (namesPassword(label) && type !== "password") return 0;
  if (type === "radio" && ![node.attribute("value") ?? "", ...labels].some((one) => closeness(one, value))) return 0;
  return Math.max(0, ...labels.map((one) => closeness(one, label)));
}

/** What the form sends when its button is pressed. Throws if a field is wrong for it, before anything is sent. */
export function entriesOf(page: Page, { form, fields }: Filling): [name: string, value: string][] {
  const chosen = new Set([...fields.keys()].flatMap(({ type, name }) => (type === "radio" ? name : [])));
  const button = buttonOf(form);
  return form.controls.flatMap((control): [string, string][] => {
    const field = fields.get(control);
    const untouched = control === button ? (control.node.attribute("value") ?? "") : control.value;
    const value = field ? entered(page, control, field) : chosen.has(control.name) ? undefined : untouched;
    return control.name && value !== undefined ? [[control.name, value]] : [];
  });
}

function entered(page: Page, control: Control, { label, value, isSecret }: Field): string | undefined {
  const { type, node } = control;
  if (type === "password" && !isSecret) {
    const example = `${label}=${referenceTo("env", "NAME")}`;
    throw loginError(`${quoted(label)} is a password, and would be stored and shown.`, {
      do: "use-reference",
      option: "loginField",
      example,
    });
  }
  if (type === "checkbox" && /^(no|off|false|0)$/i.test(value)) return undefined;
  if (type === "checkbox" || type === "radio") return node.attribute("value") ?? "on";
  if (type !== "select") return value;
  const options = optionsOf(page, node);
  const option = options.find((one) => one.value === value || one.text.toLowerCase() === value.toLowerCase());
  if (option) return option.value;
  const offered = options.slice(0, 10).map(({ text }) => quoted(printable(text)));
  throw loginError(`The login form's menu ${nameOf(control)} offers only ${offered.join(", ")}.`, {
    do: "check",
    option: "loginField",
  });
}
