import { InputError, OptionError } from "../errors.ts";
import type { OptionName } from "../reasons.ts";
import { HOLE, referenceTo, withHoles } from "./secrets.ts";

const HEADER = /^([\w!#%&'*+.^`|~-]+):(.*)$/s;
const SECRET_HEADER = /auth(?!or)|authorization|cookie|token|secret|passw|sess|jwt|signature|credential|(api|[_-])key$/;
const SECRET_COOKIE = /auth|token|secret|pass|pwd?$|sess|sid$|jwt|key$|login|remember|[cx]srf/i;
const SECRET_PARAMETER = /token|secret|passw|signature|^(sig|auth|code|key)$|(api|[_-])key$/i;
const SHORTEST_TOKEN = 12;
/** These say how a page travels and whether it comes whole, which the fetcher must decide. */
const OWN_HEADER =
  /^(host|connection|keep-alive|upgrade|expect|te|range|accept-encoding|transfer-encoding|content-length|if-.*|proxy-.*)$/;

/** A watch has one login, and a file of addresses may well name sites that should not see it. */
export function checkOrigins(access: Access | undefined, urls: string[]): void {
  if (!sendsSecrets(access)) return;
  const [first, second] = new Set(urls.map((url) => new URL(url).origin));
  if (!second) return;
  throw new InputError(
    `A secret is sent to one origin only, and this watch has addresses on ${first} and ${second}. Make a watch for each.`,
  );
}

function sendsSecrets(access: Access = {}): boolean {
  const { headers = [], query = [], basicAuth, body = "", loginFields = [], steps = [] } = access;
  return (
    basicAuth !== undefined ||
    [...headers, ...query, body, ...loginFields, ...steps].some((header) =>
      withHoles(header, "A header").includes(HOLE),
    )
  );
}

/** The name is in lower case. */
export function splitHeader(header: string): [name: string, value: string] {
  const [, name, value = ""] = HEADER.exec(header.trim()) ?? [];
  if (!name) throw new OptionError("header", "takes a name, a colon and a value, as in 'Accept-Language: de'.");
  return [name.toLowerCase(), value.trim()];
}

export function checkSendable(name: string, value: string): void {
  if (/[\u0100-\uffff]/.test(value))
    throw new InputError(`The header ${name} holds a character that HTTP cannot carry. Percent-encode it.`);
}

/** An address that was filled in may hold a password, so it is not quoted. */
export function parseProxy(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.pathname + url.search + url.hash === "/") return url;
  throw new OptionError(
    "proxy",
    "takes an http:// or https:// address without a path, as in http://proxy.example:3128.",
  );
}

function checkedHeaderName(header: string): string {
  const [name, text] = splitHeader(header);
  if (OWN_HEADER.test(name)) throw new InputError(`The header ${name} is set by wrapwatch itself. Leave it out.`);
  const value = withHoles(text, `The header ${name}`);
  const parts = name === "cookie" ? value.split(";").filter((pair) => pair.trim() && !isChoice(pair)) : [value];
  if (SECRET_HEADER.test(name) && !parts.every((part) => part.includes(HOLE))) {
    const scheme = name === "authorization" ? "Bearer " : "";
    throw spelledOut(`The header ${name}`, "header", `${name}: ${scheme}${referenceTo("env", "NAME")}`);
  }
  if (!value) throw new InputError(`The header ${name} has no value. Put a reference in single quotes.`);
  checkSendable(name, value);
  return name;
}

/** A cookie such as `currency=GBP` or `store=1042`: too short for a token, and not named as a secret. */
function isChoice(cookie: string): boolean {
  const [, name, value = ""] = /^\s*([^=]+)=(.*)$/.exec(cookie) ?? [];
  return !!name && !SECRET_COOKIE.test(name) && value.trim().length < SHORTEST_TOKEN;
}

/** A user without a password is a token, and so is the secret itself. */
function hidesPassword(pair: string): boolean {
  const [user, ...password] = pair.split(":");
  return (password.join(":") || user) === HOLE;
}

/** How a site is entered. Each value may hold references to secrets, and none holds a secret itself. */
export interface Access {
  /** Each is `Name: value`. */
  headers?: string[] | undefined;
  /** Each is `name=value`, as it reads before it is percent-encoded. */
  query?: string[] | undefined;
  /** `user:password`. */
  basicAuth?: string | undefined;
  proxy?: string | undefined;
  method?: string | undefined;
  body?: string | undefined;
  /** The address of a login form, and its fields, each as `Label=value`. */
  login?: string | undefined;
  loginFields?: string[] | undefined;
  steps?: string[] | undefined;
}

/** Refuses what cannot be sent, and any secret that is spelled out. No message here quotes a value. */
export function checkHeaders(headers: string[]): void {
  const names = headers.map(checkedHeaderName);
  const twice = names.find((name, index) => names.indexOf(name) !== index);
  if (twice) throw new InputError(`The header ${twice} is given twice. Give it once, with all its values.`);
}

export function splitParameter(parameter: string): [name: string, value: string] {
  const [, name, value] = /^([^=]+)=(.+)$/s.exec(parameter) ?? [];
  if (name && value) return [name, value];
  throw new OptionError("query", "takes a name, an equals sign and a value. Put a reference in single quotes.");
}

export const isSecretParameter = (name: string): boolean => SECRET_PARAMETER.test(name);

export function checkQuery(query: string[]): void {
  for (const [name, value] of query.map(splitParameter))
    if (!withHoles(value, "A parameter").includes(HOLE) && isSecretParameter(name))
      throw spelledOut(`The parameter ${name}`, "query", `${name}=${referenceTo("env", "NAME")}`);
}

export function checkBasicAuth(pair: string, headers: string[]): void {
  if (headers.some((header) => /^\s*authorization:/i.test(header)))
    throw new OptionError("basicAuth", "sets the Authorization header. Give only one of the two.");
  if (!hidesPassword(withHoles(pair, "The login")))
    throw spelledOut("The password", "basicAuth", `user:${referenceTo("env", "NAME")}`);
}

export function checkProxy(text: string): void {
  const address = withHoles(text, "The proxy");
  if (address === HOLE) return;
  const pair = /^(?:\w+:\/\/)?(.*)@/.exec(address)?.[1];
  if (pair !== undefined && !hidesPassword(pair))
    throw spelledOut("The proxy's password", "proxy", `http://user:${referenceTo("env", "NAME")}@proxy.example:3128`);
  parseProxy(address.replaceAll(HOLE, "1"));
}

const spelledOut = (what: string, option: OptionName, example: string): InputError =>
  new InputError(`${what} would be stored and shown.`, { remedy: { do: "use-reference", option, example } });
