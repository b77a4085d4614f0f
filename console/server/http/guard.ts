import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { isIP } from "node:net";
import type { Context, MiddlewareHandler } from "hono";
import { HTTPException } from "hono/http-exception";

export const newToken = (): string => randomBytes(24).toString("base64url");

/**
 * A site can point its own name at this machine (DNS rebinding), and the browser then takes the console for that site.
 * It cannot do so with an address in figures, or with `localhost`.
 */
export const hostGuard =
  (names: string[]): MiddlewareHandler =>
  async (context, next) => {
    const name = hostOf(`http://${context.req.header("host") ?? ""}`)?.hostname.replace(/^\[|\]$/g, "") ?? "";
    if (!isIP(name) && name !== "localhost" && !names.includes(name))
      throw new HTTPException(403, { message: "The console does not answer to this name. Add it with --allow-host." });
    await next();
  };

/** Another port of this machine is another origin, and is refused like any other site. */
export const originGuard: MiddlewareHandler = async (context, next) => {
  const origin = context.req.header("origin");
  const isForeign = origin !== undefined && hostOf(origin)?.host !== context.req.header("host")?.toLowerCase();
  if (isForeign || ["cross-site", "same-site"].includes(context.req.header("sec-fetch-site") ?? ""))
    throw new HTTPException(403, { message: "Pages of other sites may not use the console." });
  await next();
};

/** The token is never a cookie, which a browser would hand to every other port of this machine. */
export const tokenGuard =
  (token: string): MiddlewareHandler =>
  async (context, next) => {
    if (timingSafeEqual(digest(tokenOf(context)), digest(token))) return next();
    const error =
      "The token is missing or wrong. It is WRAPWATCH_TOKEN, or in the address that was printed at the start.";
    return context.json({ error }, 401, { "www-authenticate": "Bearer" });
  };

const tokenOf = ({ req }: Context): string =>
  req.header("authorization")?.match(/^Bearer +(\S+)$/i)?.[1] ?? req.query("token") ?? "";

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

const hostOf = (url: string): URL | undefined => (URL.canParse(url) ? new URL(url) : undefined);
