import { getDomain } from "tldts";
import { sha256 } from "../../hash.ts";
import { isReference, namesPassword, type Session, splitField } from "../../model/login.ts";
import { filledIn, withSecretsIn } from "../../model/secrets.ts";
import type { Fetching } from "../../model/settings.ts";
import { parseStep } from "../../model/steps.ts";
import type { World } from "../../ports/world.ts";
import { readAccount, updateAccount } from "../../store/accounts.ts";
import { withoutPasswords } from "../../web/fetch/redact.ts";
import type { Layer } from "../../web/layers.ts";
import { Account } from "../../web/login/account.ts";
import { withLogin } from "../../web/login/member.ts";
import { withSteps } from "../../web/steps/layer.ts";

/** A watch that signs in or takes steps, and the address that its owner gave. */
export interface Entrant {
  name?: string | undefined;
  settings: Fetching;
  givenUrl: string;
  /** Its jar was filled from a browser. */
  hasOwnCookies: boolean;
}

/** The same on a laptop and on a stack, whose references differ. */
const digestOf = (data: unknown): string =>
  sha256(Buffer.from(JSON.stringify(withSecretsIn("env", data)))).slice(0, 24);

/** An account is an origin and the values that are typed there, whatever their labels. */
export function accountIdOf({ login, loginFields = [], steps = [] }: Fetching, givenUrl: string): string | undefined {
  const typed = steps.map(parseStep).flatMap((step) => (step.do === "fill" ? step.value : []));
  const values = login
    ? loginFields.map((field) => splitField(field)[1])
    : typed.slice(0, typed.findLastIndex(isReference) + 1);
  return values.length
    ? digestOf([new URL(login ?? givenUrl).origin, withSecretsIn("env", values).toSorted()])
    : undefined;
}

const siteOf = (url: string): string => getDomain(url, { allowPrivateDomains: true }) ?? new URL(url).hostname;

/** Signs in and takes the steps, for the pages of the watch's own site. It goes inside `withRedaction`. */
export const withEntry =
  (world: World, entrant: Entrant): Layer =>
  (next) =>
  async (request, hostState) => {
    const { settings, givenUrl, hasOwnCookies } = entrant;
    if (siteOf(request.url) !== siteOf(givenUrl)) return next(request, hostState);
    const filled = async (value: string): Promise<{ value: string; isSecret: boolean }> => ({
      value: await filledIn(value, world.secrets, String),
      isSecret: isReference(value),
    });
    const { login: url, loginFields = [] } = settings;
    const steps = await Promise.all(
      (settings.steps ?? []).map(parseStep).map(async (step) => ({ ...step, ...(await filled(step.value)) })),
    );
    const fields = await Promise.all(
      loginFields.map(splitField).map(async ([label, value]) => ({ label, ...(await filled(value)) })),
    );
    const secrets = [...fields, ...steps].filter(({ isSecret }) => isSecret);
    const passwords = secrets
      .filter((one) => namesPassword(one.label) || one === secrets.at(-1))
      .map(({ value }) => value);
    const storable = (session: Session): Session => withoutPasswords(session, passwords);
    const account = accountOf(world, entrant, storable);
    const stepping = {
      steps,
      account: url ? undefined : account,
      keepsCookies: hasOwnCookies || !!url,
      clock: world.clock,
    };
    const stepped = steps.length ? withSteps(stepping)(next) : next;
    const fetched = await (url && account ? withLogin({ url, fields, account })(stepped) : stepped)(request, hostState);
    Object.assign(request.credentials as Session, storable(request.credentials as Session));
    return fetched;
  };

function accountOf(
  { table, clock }: World,
  { name, settings, givenUrl }: Entrant,
  storable: (session: Session) => Session,
): Account | undefined {
  const id = accountIdOf(settings, givenUrl);
  if (!id) return undefined;
  const { headers = [], basicAuth, proxy, steps = [] } = settings;
  return new Account({
    read: () => readAccount(table, id),
    update: (change) => updateAccount(table, id, change),
    clock,
    terms: digestOf([new URL(givenUrl).origin, headers, basicAuth, proxy, steps]),
    watch: name,
    storable,
  });
}
