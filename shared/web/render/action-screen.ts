import { FetchError, shownStatus, shownUrl } from "../fetch/fetch-error.ts";
import { spellingsOf } from "../fetch/redact.ts";
import { elsewhereError } from "../login/login-error.ts";
import type { Asked } from "./exchange.ts";

const isWrite = ({ method }: Asked): boolean => !["GET", "HEAD", "OPTIONS"].includes(method);

/** Watches the requests that steps cause, and keeps what was typed from a secret to its own origin. */
export class ActionScreen {
  /** A step is being taken, and whether it is a part of signing in. */
  action: "step" | "sign-in" | undefined;
  /** What the site refused in this step. */
  refused: FetchError | undefined;
  /** Since the last secret was typed: the site was sent anything, it was sent that, and a request was kept back. */
  hasPosted = false;
  hasSentSecret = false;
  withheld: { error: FetchError; hasSecret: boolean } | undefined;
  readonly #spellings: string[] = [];
  #latest: string[] = [];

  /** `home` is the origin that secrets were given for. */
  constructor(readonly home: string) {}

  begin(action: ActionScreen["action"]): void {
    Object.assign(this, { action, refused: undefined });
  }

  /** Call it before the secret is typed. */
  guard(secret: string): void {
    this.#spellings.push(...spellingsOf(secret));
    this.#latest = spellingsOf(secret);
    Object.assign(this, { hasPosted: false, hasSentSecret: false, withheld: undefined });
  }

  /** The request as it may be sent, or undefined. A script may encode a secret, so no other origin is posted to. */
  screened(asked: Asked): Asked | undefined {
    const { url, body, headers } = asked;
    const isHome = url.origin === this.home;
    const sent = [url.search, body?.toString(), headers.authorization].join(" ");
    const [hasSecret, hasLatest] = [this.#spellings, this.#latest].map((all) =>
      all.some((one) => sent.includes(one)),
    ) as [boolean, boolean];
    const isSecret = hasSecret || (this.#spellings.length > 0 && this.action === "sign-in" && isWrite(asked));
    if (isSecret && !isHome) {
      if (hasLatest || !this.withheld) this.withheld = { error: elsewhereError(this.home, url), hasSecret: hasLatest };
      return undefined;
    }
    this.hasPosted ||= isHome && (isWrite(asked) || asked.kind === "document");
    this.hasSentSecret ||= hasLatest;
    return { ...asked, isSecret, ignoresRobots: this.action === "sign-in" };
  }

  /** A choice that the site did not take would leave its usual prices on the page. */
  answered(asked: Asked, answer: number | FetchError): void {
    if (!this.action || !isWrite(asked) || asked.url.origin !== this.home) return;
    if (answer instanceof FetchError) this.refused ??= answer;
    else if (answer >= 400)
      this.refused ??= new FetchError("step", `${shownUrl(asked.url)} answered ${shownStatus(answer)}.`);
  }
}
