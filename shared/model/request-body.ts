// A watch that posts has one body. A later page of its list has what differs from it after the `#` of its address, as
// in `#variables.after="abc"`, so that an address still says all that was asked.

import { OptionError } from "../errors.ts";
import { parsedOrText } from "../json.ts";
import { withHoles } from "./secrets.ts";

type Members = Record<string, unknown>;

const LONGEST_BODY = 20_000;
const MOST_DEPTH = 12;
const FORM = /^[\w.%[\]+-]+=[^&\s]*(?:&[^&\s]*)*$/;
const SECRET_NAME = /passw|secret|(?:^|[._-]|auth|access)token$|api_?key$/i;

export const isJsonBody = (body: string): boolean => /^\s*[[{]/.test(body);

export const typeOfBody = (body: string): string =>
  isJsonBody(body)
    ? "application/json"
    : body.startsWith("<")
      ? "application/xml"
      : "application/x-www-form-urlencoded";

/** Gives the body on one line. */
export function checkedBody(given: string): string {
  if (given.length > LONGEST_BODY) throw new OptionError("body", `is at most ${LONGEST_BODY} characters long.`);
  const body = given.replace(/\s*[\r\n\t]\s*/g, " ").trim();
  withHoles(body, "The body");
  try {
    if (isJsonBody(body)) JSON.parse(body);
  } catch {
    throw new OptionError("body", "begins like JSON, and is none. Check its quotation marks and commas.");
  }
  for (const [name, value] of parametersOf(body))
    if (SECRET_NAME.test(name) && typeof value === "string" && value && !value.includes("${"))
      throw new OptionError("body", `has a value for "${name}", which would be stored and shown.`, {
        do: "use-reference",
        option: "body",
        example: isJsonBody(body) ? `{"${name.split(".").at(-1)}": "\${env:NAME}"}` : `${name}=\${env:NAME}`,
      });
  return body;
}

const pairsIn = (form: string): [string, string][] =>
  form.split("&").map((pair) => [pair.split("=")[0] as string, pair.slice(pair.indexOf("=") + 1)]);

/** An argument that a GraphQL query spells out, and a variable that it declares. */
const ARGUMENT = /(?<![$\w])(\w+)\s*:\s*(\d+|"[^"]*"|null)/g;
const VARIABLE = /\$(\w+)\s*:/g;
const isQuery = (name: string, value: string): boolean => name === "query" && value.includes("{");

/** Every value of a body by a name with dots, including those in a form or a GraphQL query inside it. */
export function parametersOf(body: string): Map<string, unknown> {
  if (!isJsonBody(body)) return new Map(FORM.test(body) ? pairsIn(body) : []);
  const found = new Map<string, unknown>();
  const visit = (value: unknown, path: string[]): void => {
    const name = path.join(".");
    if (value && typeof value === "object") {
      if (path.length < MOST_DEPTH) for (const [key, member] of Object.entries(value)) visit(member, [...path, key]);
    } else if (typeof value === "string" && isQuery(path.at(-1) ?? "", value)) {
      const variables = [...path.slice(0, -1), "variables"].join(".");
      for (const [, own] of value.matchAll(VARIABLE))
        found.set(`${variables}.${own}`, found.get(`${variables}.${own}`));
      for (const [, own, text = ""] of value.matchAll(ARGUMENT)) found.set(`${name}.${own}`, parsedOrText(text));
    } else if (typeof value === "string" && value.includes("&") && FORM.test(value))
      for (const [own, text] of pairsIn(value)) found.set(`${name}.${own}`, text);
    else found.set(name, value);
  };
  visit(JSON.parse(body), []);
  return found;
}

export function withPair(form: string, name: string, value: unknown): string {
  const pair = `${name}=${encodeURIComponent(String(value))}`;
  const pairs = form.split("&").filter(Boolean);
  const at = pairs.findIndex((one) => one.split("=")[0] === name);
  return (at < 0 ? [...pairs, pair] : pairs.with(at, pair)).join("&");
}

/** A new argument goes beside the one that gives the size of a page. */
function withArgument(query: string, name: string, value: unknown): string {
  const argument = `${name}: ${JSON.stringify(value)}`;
  const own = [...query.matchAll(ARGUMENT)].find((match) => match[1] === name);
  if (own) return query.slice(0, own.index) + argument + query.slice(own.index + own[0].length);
  return query.replace(/(?<![$\w])(?:first|limit)\s*:/, (size) => `${argument}, ${size}`);
}

function withMember(holder: unknown, [name, ...rest]: string[], value: unknown): unknown {
  if (name === undefined) return typeof holder === "string" ? String(value) : value;
  if (typeof holder === "string") return (holder.includes("{") ? withArgument : withPair)(holder, name, value);
  if (Array.isArray(holder)) return holder.map((one, at) => (String(at) === name ? withMember(one, rest, value) : one));
  const members = (holder ?? {}) as Members;
  return { ...members, [name]: withMember(Object.hasOwn(members, name) ? members[name] : undefined, rest, value) };
}

/** The body that is sent to this address. */
export function bodyFor(url: string, body: string): string {
  const changes = [...new URLSearchParams(new URL(url).hash.slice(1))].filter(([, text]) => text);
  const changed = (sent: string, [name, text]: [string, string]): string =>
    isJsonBody(sent)
      ? JSON.stringify(withMember(JSON.parse(sent), name.split("."), parsedOrText(text)))
      : withPair(sent, name, parsedOrText(text));
  return changes.reduce(changed, body);
}

/** The address at which the body has this value. */
export function withBodyValue(url: string, name: string, value: string | number): string {
  return Object.assign(new URL(url), { hash: new URLSearchParams({ [name]: JSON.stringify(value) }).toString() }).href;
}
