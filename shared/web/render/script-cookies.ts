import type { BrowserContext, Cookie } from "playwright-core";
import type { Credentials } from "../../ports/fetcher.ts";
import { cookiesIn } from "../fetch/redact.ts";
import { openSession } from "../fetch/session.ts";

// Consent and the choice of a store often live in cookies that scripts write and read.

const identityOf = ({ name, domain, path }: Cookie): string => `${name} ${domain} ${path}`;

const scriptCookiesOf = async (context: BrowserContext): Promise<Cookie[]> =>
  (await context.cookies()).filter(({ httpOnly }) => !httpOnly);

/** Gives the browser the jar's cookies that scripts may see. The function returned tells what they then made of them. */
export async function lendCookies(
  context: BrowserContext,
  credentials: Credentials,
): Promise<() => Promise<() => void>> {
  for (const { key = "", value = "", domain, hostOnly, path, secure, httpOnly, expires } of cookiesIn(credentials)) {
    if (httpOnly || Date.parse(String(expires)) <= Date.now()) continue;
    const cookie = {
      name: key,
      value,
      domain: `${hostOnly ? "" : "."}${domain}`,
      path: String(path),
      secure: !!secure,
    };
    // The browser refuses some that the jar takes. The relay still sends those.
    await context.addCookies([cookie]).catch(() => {});
  }
  const lent = await scriptCookiesOf(context);
  return async () => {
    const held = await scriptCookiesOf(context);
    const gone = lent.filter((old) => !held.some((one) => identityOf(one) === identityOf(old)));
    const changed = held.filter(
      (one) => !lent.some((old) => identityOf(one) === identityOf(old) && one.value === old.value),
    );
    return () => keep(credentials, [...gone.map((one) => ({ ...one, expires: 0 })), ...changed]);
  };
}

function keep(credentials: Credentials, cookies: Cookie[]): void {
  const session = openSession(credentials);
  const home = new URL(credentials.origin);
  for (const { name, value, domain, path, secure, expires } of cookies) {
    const host = domain.replace(/^\./, "");
    const attributes = [
      `Path=${path}`,
      host !== domain && `Domain=${host}`,
      secure && "Secure",
      expires >= 0 && `Expires=${new Date(expires * 1000).toUTCString()}`,
    ];
    const url = host === home.hostname ? home : new URL(`https://${host}`);
    session.keepCookies(url, [[`${name}=${value}`, ...attributes.filter(Boolean)].join("; ")]);
  }
}
