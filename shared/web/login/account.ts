import { randomBytes, scryptSync } from "node:crypto";
import type { AccountState, Session } from "../../model/login.ts";
import type { Clock } from "../../ports/storage.ts";
import type { Reason } from "../../reasons.ts";
import { DAY_MS, HOUR_MS, isoOf } from "../../time.ts";
import type { FetchError } from "../fetch/fetch-error.ts";
import { loginError } from "./login-error.ts";

export interface AccountOptions {
  read(): Promise<AccountState | undefined>;
  /** Writes what `change` gives, unless that is undefined. It is called again if another has written meanwhile. */
  update(change: (state: AccountState | undefined) => AccountState | undefined): Promise<void>;
  clock: Pick<Clock, "nowMs">;
  /** Stands for all else that may shape a session, such as headers. Only watches that agree in it share one. */
  terms: string;
  /** The watch's name. One that is being added has none yet. */
  watch: string | undefined;
  /** What may be stored of a session. */
  storable(session: Session): Session;
}

const MOST_PER_HOUR = 3;
/** A site may answer a wrong password as if it were down. After this many unclear ends, there is one try a day. */
const MOST_FAILURES = 3;
/** To add a watch again is to ask for another try, but a file of watches is not to make one for each. */
const ASKED_AGAIN_AFTER_MS = 60_000;

const UNUSED: AccountState = { sentMs: [], failures: 0 };

/** Keeps a login from being locked, and passes its session among its watches. */
export class Account {
  constructor(private readonly options: AccountOptions) {}

  async sharedSession(): Promise<Session | undefined> {
    const shared = (await this.options.read())?.shared;
    return shared?.terms === this.options.terms ? shared.session : undefined;
  }

  share(session: Session): Promise<void> {
    const { clock, terms, update, storable } = this.options;
    const shared = { session: storable(session), terms, atMs: clock.nowMs() };
    return update((state = UNUSED) => ({ ...state, shared }));
  }

  /** Throws if the password may not be sent now. `values` are all that the owner gave, with the secrets filled in. */
  async check(values: unknown): Promise<void> {
    this.#refuseIfHeld((await this.options.read()) ?? UNUSED, values);
  }

  /** Counts a try before it is made, so that one whose worker dies is counted too. Throws as `check` does. */
  claim(values: unknown): Promise<void> {
    return this.options.update((state = UNUSED) => {
      this.#refuseIfHeld(state, values);
      const sentMs = [...state.sentMs, this.options.clock.nowMs()].slice(-MOST_PER_HOUR - 1);
      return { ...state, sentMs, failures: state.failures + 1, refusal: undefined };
    });
  }

  /** Takes back a try in which no password was sent. */
  release(): Promise<void> {
    return this.options.update(
      (state) => state && { ...state, sentMs: state.sentMs.slice(0, -1), failures: Math.max(0, state.failures - 1) },
    );
  }

  succeed(): Promise<void> {
    return this.options.update((state) => (state?.failures ? { ...state, failures: 0 } : undefined));
  }

  /** Remembers that these values do not sign in, and gives the error to end the fetch with. */
  async refuse(values: unknown, why: Reason): Promise<FetchError> {
    const salt = randomBytes(12).toString("base64");
    const refusal = { why, salt, print: printOf(values, salt), atMs: this.options.clock.nowMs() };
    await this.options.update((state = UNUSED) => ({ ...state, refusal, failures: 0 }));
    return this.#refusalError(why);
  }

  #refuseIfHeld({ sentMs, failures, refusal }: AccountState, values: unknown): void {
    const { clock, watch } = this.options;
    const nowMs = clock.nowMs();
    const isAskedAgain = !watch && nowMs - (refusal?.atMs ?? 0) >= ASKED_AGAIN_AFTER_MS;
    if (refusal && !isAskedAgain && refusal.print === printOf(values, refusal.salt))
      throw this.#refusalError(refusal.why, true);
    // A time in the future is from a clock that was wrong.
    const past = sentMs.filter((atMs) => atMs < nowMs + HOUR_MS);
    const freeMs = (past.at(-MOST_PER_HOUR) ?? -Infinity) + HOUR_MS;
    if (freeMs > nowMs)
      throw loginError(
        `The account has had ${MOST_PER_HOUR} sign-ins within an hour. Lest it be locked, the next waits until ${isoOf(freeMs)}.`,
      );
    const restedMs = (past.at(-1) ?? -Infinity) + DAY_MS;
    if (watch && failures >= MOST_FAILURES && restedMs > nowMs)
      throw loginError(
        `The last ${failures} sign-ins got no clear answer. Lest the account be locked, the next waits until ${isoOf(restedMs)}.`,
        { do: "retry-login", watch },
      );
  }

  #refusalError({ evidence, remedy }: Reason, isRepeat = false): FetchError {
    const { watch } = this.options;
    if (!watch) {
      const wait = isRepeat ? " That was less than a minute ago, so the same password was not sent again." : "";
      return loginError(evidence + wait, remedy);
    }
    return loginError(
      `${evidence} The password is not sent again until it changes.`,
      remedy ?? { do: "retry-login", watch },
    );
  }
}

/** Two bytes of a slow hash: enough to notice a new password, and too few to confirm a guess at it. */
const printOf = (values: unknown, salt: string): string => scryptSync(JSON.stringify(values), salt, 2).toString("hex");
