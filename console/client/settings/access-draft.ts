import type { ShownSettings, TypedSettings } from "../../../shared/app/settings.ts";
import { filledIn } from "./named-values.ts";
import { hasReference, typedValue, withSecretsKept } from "./typed-secrets.ts";

/** A header, or a field of a form. A secret's value is a reference, or a ticket for what was typed. */
export interface Entry {
  name: string;
  value: string;
  isSecret: boolean;
}

export interface Step extends Entry {
  do: "click" | "fill" | "choose" | "wait";
}

/** How a site is entered and read, as the forms hold it. It is plain JSON, and holds no secret. */
export interface AccessDraft {
  signIn: "none" | "form" | "prompt";
  login: string;
  loginFields: Entry[];
  user: string;
  password: string;
  /** A ticket for new cookies, or false to forget those that the watch has. */
  cookies: string | false;
  render: boolean;
  steps: Step[];
  headers: Entry[];
  isPosted: boolean;
  body: string;
  bodySecret: string;
  proxy: string;
  proxyUser: string;
  proxyPassword: string;
  follow: boolean;
  /** For each example, the values on one row's own page, as in `area=54 m²;floor=2`. */
  followExamples: string;
  followEvery: string;
  maxFollow: string;
  currency: string;
  ignoreRobots: boolean;
}

/** What every group of fields takes. */
export interface AccessProps {
  draft: AccessDraft;
  onChange(changes: Partial<AccessDraft>): void;
}

/** Stands in a body where its secret goes. */
export const BODY_SECRET = `\${secret}`;

const USUAL_LOGIN: Entry[] = [
  { name: "Email", value: "", isSecret: false },
  { name: "Password", value: "", isSecret: true },
];

/** The two sides of the first `mark` that is not in a reference. */
function halves(text: string, mark: ":" | "="): [string, string] {
  const [, before = "", after = ""] =
    new RegExp(`^((?:\\$\\{[^}]*\\}|[^${mark}])*)${mark}?(.*)$`, "s").exec(text) ?? [];
  return [before, after];
}

function entryOf([name, value]: [string, string]): Entry {
  return { name: name.trim(), value, isSecret: hasReference(value) };
}

function stepOf(text: string): Step {
  const action = (/\w+/.exec(text)?.[0] ?? "").toLowerCase() as Step["do"];
  const quoted = text.match(/"(?:[^"\\]|\\.)+"|'[^']+'|“[^”]+”/g) ?? [];
  const [first = "", second = ""] = quoted.map((one) => one.slice(1, -1).replace(/\\(["\\])/g, "$1"));
  return { do: action, ...entryOf(action === "choose" ? [second, first] : [first, second]) };
}

function stepText(step: Step): string {
  const [name, value] = [step.name.trim(), step.value].map((text) => `"${text.replace(/["\\]/g, "\\$&")}"`);
  const texts = {
    click: `click ${name}`,
    fill: `fill ${name} with ${value}`,
    choose: `choose ${value} in ${name}`,
    wait: `wait for ${name}`,
  };
  return texts[step.do];
}

export function accessDraftOf(settings: ShownSettings = {}): AccessDraft {
  const { login = "", loginField, basicAuth = "", header = [], step = [], body = "", proxy = "" } = settings;
  const [user, password] = halves(basicAuth, ":");
  const [, scheme = "", pair = "", host = proxy] = /^(\w+:\/\/)(.*)@(.*)$/.exec(proxy) ?? [];
  const [proxyUser, proxyPassword] = halves(pair, ":");
  return {
    ...{ login, user, password, body, proxyUser, proxyPassword },
    signIn: login ? "form" : basicAuth ? "prompt" : "none",
    loginFields: loginField?.map((field) => entryOf(halves(field, "="))) ?? USUAL_LOGIN,
    cookies: "",
    render: !!settings.render,
    steps: step.map(stepOf),
    headers: header.map((text) => entryOf(halves(text.replace(/:\s+/, ":"), ":"))),
    isPosted: !!body || settings.method === "POST",
    bodySecret: "",
    proxy: scheme + host,
    follow: !!settings.follow,
    followExamples: (settings.followExample ?? []).join("\n"),
    followEvery: settings.followEvery ?? "",
    maxFollow: String(settings.maxFollow ?? ""),
    currency: settings.currency ?? "",
    ignoreRobots: !!settings.ignoreRobots,
  };
}

export const linesOf = (text: string): string[] => text.split("\n").flatMap((line) => line.trim() || []);

const orNone = (list: string[]): string[] | false => list.length > 0 && list;
const isBegun = ({ name, value }: Entry): boolean => !!(name.trim() || value);
const pairOf = (user: string, password: string): string => (password ? `${user.trim()}:${password}` : user.trim());

export const countOf = (text: string): number | false => !!text.trim() && Number(text);

/** False stands for what is not set. Typed secrets are still tickets. */
export function accessSettingsOf(draft: AccessDraft): TypedSettings {
  const { signIn, render, follow, isPosted, ignoreRobots } = draft;
  const proxyLogin = pairOf(draft.proxyUser, draft.proxyPassword);
  const body = isPosted && draft.body.trim().replaceAll(BODY_SECRET, () => draft.bodySecret || BODY_SECRET);
  return {
    ...{ render, follow, ignoreRobots },
    login: signIn === "form" && draft.login.trim(),
    loginField:
      signIn === "form" && draft.loginFields.filter(isBegun).map(({ name, value }) => `${name.trim()}=${value}`),
    basicAuth: signIn !== "none" && (pairOf(draft.user, draft.password) || false),
    step: render && orNone(draft.steps.filter(isBegun).map(stepText)),
    header: orNone(draft.headers.filter(isBegun).map(({ name, value }) => `${name.trim()}: ${value}`)),
    method: isPosted && "POST",
    body: body || false,
    proxy: draft.proxy.trim().replace(/:\/\//, () => (proxyLogin ? `://${proxyLogin}@` : "://")) || false,
    followExample: follow && orNone(linesOf(filledIn(draft.followExamples))),
    followEvery: follow && (draft.followEvery.trim() || false),
    maxFollow: follow && countOf(draft.maxFollow),
    currency: draft.currency.trim() || false,
  };
}

/** What is left unfilled, which the server could only tell in the terms of what is stored. */
function gapIn(draft: AccessDraft): string | undefined {
  const lacking = (entries: Entry[]): Entry | undefined =>
    entries.filter(isBegun).find(({ name, value }) => !name.trim() || !value);
  const field = draft.signIn === "form" ? lacking(draft.loginFields) : undefined;
  const step = draft.render
    ? lacking(draft.steps.filter((one) => one.do === "fill" || one.do === "choose"))
    : undefined;
  const header = lacking(draft.headers);
  if (draft.signIn === "form" && !draft.login.trim()) return "Give the address of the login page.";
  if (field) return `Fill in or remove the login's field "${field.name || "without a label"}".`;
  if (draft.signIn === "prompt" && !draft.user.trim() && !draft.password) return "Give the user and the password.";
  if (step) return `Fill in or remove the step for "${step.name || "a field without a label"}".`;
  if (header) return `Fill in or remove the header "${header.name || "without a name"}".`;
  if (draft.follow && !/^\d*$/.test(draft.maxFollow.trim())) return "The number of rows' pages must be a whole number.";
  if (draft.isPosted && draft.body.includes(BODY_SECRET) && !draft.bodySecret) return "Give the body's secret.";
  if (draft.cookies && !typedValue(draft.cookies))
    return "Cookies are forgotten when the page is reloaded. Give them again.";
  return undefined;
}

export interface AccessRequest {
  settings: TypedSettings;
  /** For `cookiesIn` on the server. */
  cookies: string | false | undefined;
}

/** What to send for a site at `url`. It has the server keep the typed secrets, and rejects if something is unfilled. */
export async function accessRequestOf(draft: AccessDraft, url: string): Promise<AccessRequest> {
  const gap = gapIn(draft);
  if (gap) throw new Error(gap);
  const cookies = draft.cookies !== false && (typedValue(draft.cookies) || undefined);
  return { settings: await withSecretsKept(accessSettingsOf(draft), url), cookies };
}
