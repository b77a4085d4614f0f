// Secrets and cookies that are typed or pasted, where there is no environment to set and no file to name.

import { namedChannels } from "../alerts/outbox/named-channels.ts";
import { InputError } from "../errors.ts";
import { cookiesByOrigin, parseCookieHeader, parseCookiesTxt } from "../files/cookies-txt.ts";
import { checkSecret, keptUnder, referenceIn, secretName, TYPED } from "../model/secrets.ts";
import type { Settings } from "../model/settings.ts";
import type { World } from "../ports/world.ts";
import { readCatalog } from "../store/catalog.ts";
import { eachWatch } from "../store/watches.ts";
import { collect } from "../streams.ts";
import { DAY_MS } from "../time.ts";
import type { CookiesFor } from "./visitor.ts";

export type { SecretKeeper, SecretSource } from "../model/secrets.ts";

/**
 * Keeps a secret, and gives the reference that stands for it in settings. None is ever overwritten, so a mistyped
 * password harms no other watch. The same value for the same `purpose` has the same reference, and so shares a session.
 */
export async function keepSecret({ secrets }: World, purpose: string, value: string): Promise<string> {
  const keeper = secrets?.keeper;
  if (!keeper) throw new InputError("This program was given no place to keep secrets.");
  checkSecret(value);
  return referenceIn(keeper, await keptUnder(keeper, secretName(TYPED, purpose), value));
}

/**
 * Forgets the kept secrets that nothing has referred to for a day, which leaves time to finish adding a watch or to undo
 * an edit. `coming` are settings that are about to be stored.
 */
export async function forgetUnusedSecrets(world: World, coming?: Settings): Promise<void> {
  await world.secrets?.keeper?.prune?.(async () => {
    const settings = (await collect(eachWatch(world))).map((watch) => watch.settings);
    const users = JSON.stringify([coming, settings, await namedChannels(world), await readCatalog(world.table)]);
    return new Set(users.match(/KEPT_\w*/g));
  }, DAY_MS);
}

const PASTED = "What you gave as cookies";

/** Reads a cookies.txt, or the value of a browser's Cookie header. */
export function cookiesIn(text: string): CookiesFor {
  if (!/^\s*(cookie:\s*)?[^\s=#[{]+=[^\t\n]*\s*$/i.test(text)) {
    const cookies = parseCookiesTxt(Buffer.from(text), PASTED);
    return (urls) => cookiesByOrigin(cookies, urls, PASTED);
  }
  return (urls) => cookiesByOrigin(parseCookieHeader(text, urls[0] as string), urls.slice(0, 1), PASTED);
}
