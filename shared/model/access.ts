import { InputError } from "../errors.ts";
import type { Access } from "./records.ts";
import { HOLE, referenceTo, withHoles } from "./secrets.ts";

const HEADER = /^([\w!#%&'*+.^`|~-]+):(.*)$/s;
const SECRET_HEADER = /auth(?!or)|authorization|cookie|token|secret|passw|sess|jwt|signature|credential|(api|[_-])key$/;
/** These say how a page travels and whether it comes whole, which the fetcher must decide. */
const OWN_HEADER =
  /^(host|connection|keep-alive|upgrade|expect|te|range|accept-encoding|transfer-encoding|content-length|if-.*|proxy-.*)$/;

/** Refuses what cannot be sent, and any secret that is spelled out. No message quotes a value. */
export function checkAccess({ headers = [], basicAuth, proxy }: Access): void {
  const names = headers.map(checkedHeaderName);
  const twice = names.find((name, index) => names.indexOf(name) !== index);
  if (twice) throw new InputError(`The header ${twice} is given twice. Give it once, with all its values.`);
  if (basicAuth !== undefined && names.includes("authorization"))
    throw new InputError("--basic-auth sets the Authorization header. Give only one of the two.");
  if (basicAuth !== undefined) checkBasicAuth(withHoles(basicAuth, "--basic-auth"));
  if (proxy !== undefined) checkProxy(withHoles(proxy, "--proxy"));
}

/** A watch has one login, and a file of addresses may well name sites that should not see it. */
export function checkOrigins(access: Access | undefined, urls: string[]): void {
  if (!sendsSecrets(access)) return;
  const [first, second] = new Set(urls.map((url) => new URL(url).origin));
  if (!second) return;
  throw new InputError(
    `A secret is sent to one origin only, and this watch has addresses on ${first} and ${second}. Make a watch for each.`,
  );
}

function sendsSecrets({ headers = [], basicAuth }: Access = {}): boolean {
  return basicAuth !== undefined || headers.some((header) => withHoles(header, "--header").includes(HOLE));
}

/** The name is in lower case. */
export function splitHeader(header: string): [name: string, value: string] {
  const [, name, value = ""] = HEADER.exec(header.trim()) ?? [];
  if (!name) throw new InputError("--header takes a name, a colon and a value, as in 'Accept-Language: de'.");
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
  throw new InputError("--proxy takes an http:// or https:// address without a path, as in http://proxy.example:3128.");
}

function checkedHeaderName(header: string): string {
  const [name, text] = splitHeader(header);
  if (OWN_HEADER.test(name)) throw new InputError(`The header ${name} is set by wrapwatch itself. Leave it out.`);
  const value = withHoles(text, `The header ${name}`);
  const parts = name === "cookie" ? value.split(";").filter((pair, index) => !index || pair.trim()) : [value];
  if (SECRET_HEADER.test(name) && !parts.every((part) => part.includes(HOLE))) {
    const scheme = name === "authorization" ? "Bearer " : "";
    throw spelledOut(`The header ${name}`, `--header '${name}: ${scheme}${referenceTo("env", "NAME")}'`);
  }
  if (!value) throw new InputError(`The header ${name} has no value. Put a reference in single quotes.`);
  checkSendable(name, value);
  return name;
}

function checkBasicAuth(pair: string): void {
  if (!hidesPassword(pair)) throw spelledOut("The password", `--basic-auth 'user:${referenceTo("env", "NAME")}'`);
}

function checkProxy(address: string): void {
  if (address === HOLE) return;
  const pair = /^(?:\w+:\/\/)?(.*)@/.exec(address)?.[1];
  if (pair !== undefined && !hidesPassword(pair))
    throw spelledOut("The proxy's password", `--proxy 'http://user:${referenceTo("env", "NAME")}@proxy.example:3128'`);
  parseProxy(address.replaceAll(HOLE, "1"));
}

/** A user without a password is a token, and so is the secret itself. */
function hidesPassword(pair: string): boolean {
  const [user, ...password] = pair.split(":");
  return (password.join(":") || user) === HOLE;
}

function spelledOut(what: string, example: string): InputError {
  return new InputError(
    `${what} would be stored and shown. Put it in an environment variable and give a reference, in single quotes: ` +
      `${example}. On a stack, use ${referenceTo("ssm", "/wrapwatch/secrets/NAME")}.`,
  );
}
