import { InputError, OptionError } from "../errors.ts";
import type { OptionName, Reason } from "../reasons.ts";
import { quoted } from "../text.ts";
import { HOLE, referenceTo, withHoles } from "./secrets.ts";

/** What a page shows of who is looking at it. A `wall` is a login page, or a refusal, in the page's place. */
export type Mark = "wall" | "password" | "sign-in-words" | "sign-in-link" | "sign-out-words" | "sign-out-link";

/** The marks that only a member, or only a guest, was seen to get. */
export interface Marks {
  member: Mark[];
  guest: Mark[];
}

/** What being signed in to a site looks like. */
export interface Signs extends Marks {
  /** The marks are from a page of the watch's, and not from a file or a refusal, which has none. */
  isCompared: boolean;
  /** The site answers a guest as if the page did not exist. */
  hidesPages?: boolean | undefined;
  /** A page that tells, for those that do not. */
  witness?: (Marks & { url: string }) | undefined;
}

/** What steps left behind when they last ran. */
export interface StepMemory {
  /** A hash of the steps. */
  of: string;
  /** How many of the first steps hold by their cookies alone. */
  lasting: number;
  /** Hashes of the texts which show that they still hold. */
  shown: string[];
  /** Hashes of the texts that they took away. */
  gone: string[];
  /** When that was found out. */
  triedMs: number;
  /** The names of the cookies that came with them. */
  cookies: string[];
  hasPassword: boolean;
  /** They signed in, and the page then says so. */
  isMember: boolean;
}

/** Cookies, with what is known of the state that they stand for. */
export interface Session {
  cookies?: unknown;
  signs?: Signs | undefined;
  steps?: StepMemory | undefined;
}

/** What the watches of one login have in common. */
export interface AccountState {
  /** When its password was last sent, the latest last. */
  sentMs: number[];
  /** How many of those running did not end signed in. */
  failures: number;
  /** `print` tells whether the fields have changed since. */
  refusal?: { why: Reason; print: string; salt: string; atMs: number } | undefined;
  /** The latest session, for the watches that reach the site on the same `terms`. */
  shared?: { session: Session; terms: string; atMs: number } | undefined;
}

const PASSWORD =
  /pass(?!port|enger)|pwd|\bpw\b|\bpin\b|secret|kennwort|contraseña|senha|wachtwoord|hasło|heslo|lösenord|adgangskode|salasana|jelszó|parola|şifre|пароль|密码|密碼|パスワード|비밀번호/i;

export const namesPassword = (label: string): boolean => PASSWORD.test(label);

export const hasReference = (text: string): boolean => withHoles(text, "A value").includes(HOLE);

/** A password is one reference, with nothing spelled out beside it. */
export const isReference = (text: string): boolean => withHoles(text, "A value") === HOLE;

export const spelledOutPassword = (option: OptionName, example: (reference: string) => string): InputError =>
  new InputError("The password would be stored and shown.", {
    remedy: { do: "use-reference", option, example: example(referenceTo("env", "NAME")) },
  });

export function splitField(field: string): [label: string, value: string] {
  const [, label = "", value] = /^([^=]*)=(.*)$/s.exec(field) ?? [];
  if (!label.trim())
    throw new OptionError("loginField", "takes a label, an equals sign and a value, as in 'Email=me@example.org'.");
  if (!value)
    throw new OptionError("loginField", `has no value for ${quoted(label)}. Put a reference in single quotes.`);
  return [label.trim(), value];
}

/** No message here quotes a value. */
export function checkLoginFields(given: string[]): void {
  for (const field of given) withHoles(field, "A login field");
  const fields = given.map(splitField);
  const labels = fields.map(([label]) => label.toLowerCase());
  const twice = fields.find((_field, index) => labels.indexOf(labels[index] as string) !== index);
  if (twice) throw new OptionError("loginField", `gives ${quoted(twice[0])} twice.`);
  const [label] = fields.find(([one, value]) => namesPassword(one) && !isReference(value)) ?? [];
  if (label || !fields.some(([, value]) => isReference(value)))
    throw spelledOutPassword("loginField", (reference) => `${label ?? "Password"}=${reference}`);
}

export function checkedLoginAddress(text: string, fields: string[]): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password)
    throw new OptionError("login", "takes the address of the page with the form, as in https://shop.example/login.");
  if (!fields.length)
    throw new OptionError("login", "needs the values of its form's fields.", { do: "set", option: "loginField" });
  return url.href;
}
