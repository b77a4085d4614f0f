import type { Command } from "commander";
import type { NewWatch } from "../shared/app/new-watch.ts";
import { checkAccess, checkOrigins } from "../shared/model/access.ts";
import type { Access } from "../shared/model/records.ts";
import type { World } from "../shared/ports/world.ts";
import { repeated } from "./options.ts";

export interface AccessOptions {
  header?: string[] | undefined;
  basicAuth?: string | undefined;
  proxy?: string | undefined;
  /** A cookies.txt to fill the jar from. It is no setting: the jar lives on after it. */
  cookies?: string | undefined;
}

export const withAccess = (command: Command): Command =>
  command
    .option("--header <header>", `a request header: 'X-Api-Key: \${env:KEY}' (repeatable)`, repeated)
    .option("--basic-auth <user:password>", `a login: 'user:\${env:PASSWORD}'`)
    .option("--proxy <url>", "an HTTP proxy: http://proxy.example:3128")
    .option("--cookies <file>", "a browser's cookies.txt to start from");

/** Refuses a secret that is spelled out. */
export function accessFrom({ header, basicAuth, proxy }: AccessOptions): Access | undefined {
  if (!header?.length && basicAuth === undefined && proxy === undefined) return undefined;
  const access = { headers: header, basicAuth, proxy };
  checkAccess(access);
  return access;
}

export function accessOptionsOf(access: Access | undefined): AccessOptions {
  return { header: access?.headers, basicAuth: access?.basicAuth, proxy: access?.proxy };
}

/**
 * Reads the file of cookies, if one is given, and returns the step that puts them into a watch's jar. That step
 * first makes sure that the secrets can be read, and that they have one origin to go to.
 */
export async function cookieImport(options: AccessOptions): Promise<NewWatch["prepare"]> {
  const access = accessFrom(options);
  const cookiesFor = await readCookies(options);
  if (!access && !cookiesFor) return undefined;
  const { credentialsFor } = await import("../shared/web/credentials.ts");
  const { fillJar } = await import("../shared/store/jar.ts");
  return async ({ table, secrets }: World, watchId: string, urls: string[]): Promise<void> => {
    checkOrigins(access, urls);
    if (urls[0]) await credentialsFor(access, urls[0], secrets);
    for (const [origin, cookies] of cookiesFor?.(urls) ?? []) {
      if (cookies.length) await fillJar(table, watchId, origin, cookies);
    }
  };
}

/** Gives the file's cookies for some addresses, by origin. */
export async function readCookies({
  cookies: file,
}: AccessOptions): Promise<((urls: string[]) => Map<string, unknown[]>) | undefined> {
  if (file === undefined) return undefined;
  const { readInput } = await import("./files.ts");
  const { cookiesByOrigin, parseCookiesTxt } = await import("../shared/files/cookies-txt.ts");
  const cookies = parseCookiesTxt(await readInput(file), file);
  return (urls: string[]): Map<string, unknown[]> => cookiesByOrigin(cookies, urls, file);
}
