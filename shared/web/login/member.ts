import { pageOf } from "../../html/encode.ts";
import type { Mark, Signs } from "../../model/login.ts";
import { type Credentials, type Fetched, type FetchRequest, isMissing } from "../../ports/fetcher.ts";
import { reason } from "../../reasons.ts";
import { asFailure, shownUrl } from "../fetch/fetch-error.ts";
import { cookiesIn, cookieValuesOf } from "../fetch/redact.ts";
import type { Layer } from "../layers.ts";
import { loginFormOn } from "./fill.ts";
import { loginError } from "./login-error.ts";
import { ASKS_CAPTCHA, complaintOn, refusalOn, secondFactorOn } from "./obstacles.ts";
import { type Login, pageIn, SignIn, signInFailed } from "./sign-in.ts";
import {
  hasAny,
  isAsForMember,
  isMarkup,
  marksBetween,
  marksOn,
  mayBeWall,
  placeOf,
  showsMember,
  viewerOf,
} from "./signs.ts";

/** A sign-in takes several requests, which must all fit in a worker's time. */
const LONGEST_PAUSE_MS = 3_000;

const NOTHING_SHOWS = reason(
  "no-sign",
  "The password was sent, but no page shows that it signed in, so a guest's prices could not be told from yours.",
);

/** Gives a page only as a member is shown it, and signs in if need be. It goes inside `withRedaction`. */
export const withLogin =
  (login: Login): Layer =>
  (next) =>
  (request, hostState) =>
    new MemberFetch(login, request, (one) => next(one, hostState)).page().catch(asFailure);

class MemberFetch {
  readonly #credentials: Credentials;

  constructor(
    private readonly login: Login,
    private readonly request: FetchRequest,
    private readonly fetch: (request: FetchRequest) => Promise<Fetched>,
  ) {
    this.#credentials = request.credentials as Credentials;
  }

  /** Tries the watch's own session, then that of its account's other watches, and then the password. */
  async page(): Promise<Fetched> {
    const { account } = this.login;
    const own = cookieValuesOf(this.#credentials);
    let fetched = await this.#inSession();
    const shared = fetched ? undefined : await account.sharedSession();
    if (shared && cookieValuesOf(shared) !== own) {
      const { cookies, signs, steps } = this.#credentials;
      Object.assign(this.#credentials, { steps: undefined, ...shared });
      fetched = await this.#inSession();
      if (!fetched) Object.assign(this.#credentials, { cookies, signs: signs ?? shared.signs, steps });
    }
    fetched ??= await this.#afterSignIn();
    if (fetched.ok && cookieValuesOf(this.#credentials) !== own) await account.share(this.#credentials);
    return fetched;
  }

  /** The page, or why it cannot be had. Undefined if the cookies are not those of a member. */
  async #inSession(): Promise<Fetched | undefined> {
    const { signs } = this.#credentials;
    if (!cookiesIn(this.#credentials).length) return undefined;
    const fetched = await this.fetch(this.request);
    if (!fetched.ok && !mayBeWall(fetched)) return fetched;
    // These cookies are from a browser, or from a sign-in that an outage cut short.
    if (!signs) return (await this.#learn(fetched, [])) ? fetched : undefined;
    const viewer = this.#viewerOf(fetched, signs);
    if (viewer === "member") return fetched;
    if (!signs.witness) return this.#passesUnwitnessed(fetched, signs) ? fetched : undefined;
    const before = cookieValuesOf(this.#credentials);
    if (!(await this.#isWitnessed(signs.witness))) return undefined;
    // The witness may itself have renewed the session, by a cookie that remembers the member.
    const isDoubtful = (fetched.ok && viewer === "guest") || cookieValuesOf(this.#credentials) !== before;
    const page = isDoubtful ? this.#unlessForGuest(await this.fetch(this.request), signs) : fetched;
    if (!signs.isCompared && page.ok && isMarkup(page)) Object.assign(signs, await this.#compared(page));
    return page;
  }

  /** Data has no marks, so it is a member's only if it came at all where a guest is turned away. */
  #passesUnwitnessed(fetched: Fetched, signs: Signs): boolean {
    if (!fetched.ok) return isMissing(fetched) && !signs.hidesPages;
    return isMarkup(fetched) ? isAsForMember(this.#marksOn(fetched), signs) : signs.guest.includes("wall");
  }

  /** Whether the password was taken is told by the page that is wanted, since sites answer it in too many ways. */
  async #afterSignIn(): Promise<Fetched> {
    const { account, fields } = this.login;
    const answer = await this.#answerToPassword();
    const seemsRefused = this.#seemsRefusal(answer);
    const fetched = await this.fetch(this.request);
    if (!fetched.ok && !mayBeWall(fetched) && !seemsRefused) return fetched;
    const old = this.#credentials.signs;
    const isKnown = !!old && this.#viewerOf(fetched, old) === "member";
    if (isKnown || (await this.#learn(fetched, answer.ok ? [answer.url] : [], !seemsRefused))) {
      await account.succeed();
      return this.#unlessForGuest(fetched, this.#credentials.signs as Signs);
    }
    // A page that is gone says nothing of the password.
    if (old && !seemsRefused && !fetched.ok && isMissing(fetched)) return fetched;
    const landing = pageIn(answer);
    const refusal = refusalOn(landing, fields);
    const isExplained = seemsRefused || refusal === ASKS_CAPTCHA || (!!landing && !!complaintOn(landing));
    throw await account.refuse(fields, isExplained ? refusal : NOTHING_SHOWS);
  }

  /** Throws if there was none, or if it asks for a second factor. */
  async #answerToPassword(): Promise<Fetched> {
    const signIn = new SignIn(this.login, this.#credentials, (url, more) => this.#ask(url, more));
    const answer = await signIn.from(await this.#startUrl());
    if (!answer.ok && (!answer.status || answer.status === 429 || answer.status >= 500)) throw signInFailed(answer);
    const landing = pageIn(answer);
    const secondFactor = landing && secondFactorOn(landing);
    if (secondFactor) throw await this.login.account.refuse(this.login.fields, secondFactor);
    return answer;
  }

  #seemsRefusal(answer: Fetched): boolean {
    if (!answer.ok) return !isMissing(answer);
    return !!loginFormOn(pageOf(answer), this.login.fields)?.hasPassword && !showsMember(this.#marksOn(answer));
  }

  /** A login service on another origin must be entered from the site, which tells it where to return. */
  async #startUrl(): Promise<string> {
    const { origin } = new URL(this.login.url);
    if (origin === this.#credentials.origin) return this.login.url;
    const guest = await this.#ask(this.request.url);
    return guest.ok && new URL(guest.url).origin === origin ? guest.url : this.login.url;
  }

  /** Compares what these cookies and none are shown. False if nothing says that they are a member's. */
  async #learn(fetched: Fetched, landed: string[], seeksWitness = true): Promise<boolean> {
    if (!fetched.ok && !mayBeWall(fetched)) return false;
    const old = this.#credentials.signs;
    const found = await this.#compared(fetched);
    const candidates = [
      ...(old?.witness ? [old.witness.url] : []),
      ...landed,
      this.login.url,
      `${this.#credentials.origin}/`,
    ];
    const witness = seeksWitness ? await this.#witnessAmong(candidates) : undefined;
    if (!hasAny(found) && !(witness && (await this.#isProof(witness, fetched)))) return false;
    this.#credentials.signs = { ...(hasAny(found) || !old ? found : old), witness };
    return true;
  }

  /** A witness without "Sign out" may be only a notice that the account is locked, which a guest is not shown either. */
  async #isProof({ member, url }: NonNullable<Signs["witness"]>, fetched: Fetched): Promise<boolean> {
    const known = this.#credentials.signs?.witness?.url;
    if (member.length || url === known) return true;
    if (known || this.#marksOn(fetched).includes("sign-in-words")) return false;
    return !this.#marksOn(await this.#ask(this.login.url)).some((mark) => mark === "wall" || mark === "password");
  }

  async #compared(fetched: Fetched): Promise<Omit<Signs, "witness">> {
    const guest = await this.fetch({ ...this.request, credentials: this.#asGuest() });
    if (!guest.ok && !mayBeWall(guest)) throw signInFailed(guest);
    const marks = marksBetween(this.#marksOn(guest), this.#marksOn(fetched));
    return {
      ...marks,
      isCompared: fetched.ok && isMarkup(fetched),
      hidesPages: (fetched.ok && !guest.ok && isMissing(guest)) || this.#credentials.signs?.hidesPages,
    };
  }

  /** A page of the site's own that differs for a member. Its query is dropped, as it may be good only once. */
  async #witnessAmong(addresses: string[]): Promise<Signs["witness"]> {
    for (const url of new Set(addresses.map((address) => address.replace(/[?#].*/s, "")))) {
      if (new URL(url).origin !== this.#credentials.origin) continue;
      const member = await this.#ask(url);
      if (!member.ok) continue;
      const guest = await this.#ask(url, { credentials: this.#asGuest() });
      if (!guest.ok && !mayBeWall(guest)) continue;
      const marks = marksBetween(this.#marksOn(guest), this.#marksOn(member));
      // The login's page also loses its form when it says that there were too many tries.
      const isLoginItself = placeOf(member.url) === placeOf(this.login.url);
      if (marks.member.length || (marks.guest.length && !isLoginItself)) return { ...marks, url };
    }
    return undefined;
  }

  async #isWitnessed(witness: NonNullable<Signs["witness"]>): Promise<boolean> {
    const fetched = await this.#ask(witness.url);
    if (!fetched.ok && !mayBeWall(fetched))
      throw loginError(`Whether the session still holds could not be seen: ${fetched.reason}`);
    return isAsForMember(this.#marksOn(fetched), witness);
  }

  #unlessForGuest(fetched: Fetched, signs: Signs): Fetched {
    if (!fetched.ok || this.#viewerOf(fetched, signs) !== "guest") return fetched;
    throw loginError(
      `${shownUrl(new URL(this.request.url))} is shown as to a guest, though the account is signed in. It may come from a cache, or need other rights.`,
    );
  }

  #viewerOf(fetched: Fetched, signs: Signs): ReturnType<typeof viewerOf> {
    return viewerOf(this.#marksOn(fetched), signs);
  }

  #marksOn(fetched: Fetched): Mark[] {
    return marksOn(fetched, this.login.url);
  }

  #asGuest(): Credentials {
    return { ...this.#credentials, cookies: [], steps: undefined };
  }

  /** robots.txt keeps crawlers from accounts' pages, and is not about an account's owner signing in. */
  #ask(url: string, more: Partial<FetchRequest> = {}): Promise<Fetched> {
    const delayMs = Math.min(this.request.delayMs, LONGEST_PAUSE_MS);
    return this.fetch({ url, delayMs, ignoreRobots: true, readsErrors: true, credentials: this.#credentials, ...more });
  }
}
