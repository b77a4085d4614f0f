import { FetchError, shownStatus, shownUrl } from "../fetch/fetch-error.ts";
import { spellingsOf } from "../fetch/redact.ts";
import { elsewhereError } from "../login/login-error.ts";
import type { Asked } from "./exchange.ts";

const isWrite = ({ method }: Asked): boolean => !["GET", "HEAD", "OPTIONS"].includes(method);

/** Watches the requests that steps cause, and keeps what was typed from a secret to its own origin. */
export class ActionScreen {
  /** A step is being taken, and whether it is a part of signing in. */
  action: "step" | "sign-in" | undefined;
  /** In this step: the site was sent something, a request was kept back, and the site refused what it was sent. */
  hasPosted = false;
  withheld: FetchError | undefined;
  refused: FetchError | undefined;
  hasSentSecret = false;
  readonly #spellings: string[] = [];

  /** `home` is the origin that secrets were given for. */
  constructor(readonly home: string) {}

  begin(action: ActionScreen["action"]): void {
    Object.assign(this, { action, hasPosted: false, withheld: undefined, refused: undefined });
  }

  /** Call it before the secret is typed. */
  guard(secret: string): void {
    this.#spellings.push(...spellingsOf(secret));
    this.hasSentSecret = false;
  }

  /** The request as it may be sent, or undefined. A script may encode a secret, so no other origin is posted to. */
  screened(asked: Asked): Asked | undefined {
    const { url, body, headers } = asked;
    const isHome = url.origin === this.home;
    const sent = [url.search, body?.toString(), headers.authorization].join(" ");
    const hasSecret = this.#spellings.some((spelling) => sent.includes(spelling));
    const isSecret = hasSecret || (this.#spellings.length > 0 && this.action === "sign-in" && isWrite(asked));
    if (isSecret && !isHome) {
      if (hasSecret || !this.withheld) this.withheld = elsewhereError(this.home, url);
      return undefined;
    }
    this.hasPosted ||= isHome && (isWrite(asked) || asked.kind === "document");
    this.hasSentSecret ||= hasSecret;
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
