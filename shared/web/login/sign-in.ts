import { unescape as percentDecode } from "node:querystring";
import { pageOf } from "../../html/encode.ts";
import type { Page } from "../../html/page.ts";
import { wallOn } from "../../html/regions/walls.ts";
import { type Credentials, type Fetched, type FetchFailed, type FetchRequest, isMissing } from "../../ports/fetcher.ts";
import { FetchError, shownUrl } from "../fetch/fetch-error.ts";
import { cookiesIn } from "../fetch/redact.ts";
import { closeness } from "../labels.ts";
import type { Account } from "./account.ts";
import { buttonOf, entriesOf, type Field, type Filling, loginFormOn, nameOf } from "./fill.ts";
import { formsOn, isTyped } from "./forms.ts";
import { elsewhereError, loginError } from "./login-error.ts";
import { ASKS_CAPTCHA, complaintOn, hasCaptcha, sayingOn } from "./obstacles.ts";

export interface Login {
  /** The page with the form. The fields go to its origin alone. */
  url: string;
  fields: Field[];
  account: Account;
}

/** Makes one request of a sign-in, with the cookies of `credentials`. */
export type Ask = (url: string, more?: Partial<FetchRequest>) => Promise<Fetched>;

const MOST_FORMS = 3;
const TOKEN = /[cx]srf|forgery|form.?key|authenticity/i;
/** Where scripts repeat a cookie's token, by the conventions of Angular and axios, and of Django. */
const HEADER_BY_COOKIE: Record<string, string> = { "XSRF-TOKEN": "x-xsrf-token", csrftoken: "x-csrftoken" };
const CHECK_ADDRESS = { do: "check", option: "login" } as const;
const CHECK_FIELDS = { do: "check", option: "loginField" } as const;

export function pageIn(fetched: Fetched): Page | undefined {
  const raw = fetched.ok ? fetched : fetched.page;
  return raw && pageOf(raw);
}

/** The login's own status is left out, lest a 404 there be taken for the watched page's. */
export const signInFailed = ({ failure, reason, remedy }: FetchFailed): FetchError =>
  new FetchError(failure === "address" ? failure : "login", `Signing in failed: ${reason}`, undefined, remedy);

/** Goes through a login's forms, and sends its password once. */
export class SignIn {
  readonly #used = new Set<Field>();

  constructor(
    private readonly login: Login,
    private readonly credentials: Credentials,
    private readonly ask: Ask,
  ) {}

  /** Gives the answer to the password, whatever it says. Throws if the password was not sent. */
  async from(startUrl: string): Promise<Fetched> {
    await this.login.account.check(this.login.fields);
    let page = await this.#open(startUrl);
    for (let forms = 0; forms < MOST_FORMS; forms++) {
      const filling = loginFormOn(page, this.login.fields);
      const isNew = [...(filling?.fields.values() ?? [])].some((field) => !this.#used.has(field));
      if (!filling || !isNew) break;
      const answer = await this.#submit(page, filling);
      if (filling.hasPassword) return this.#handedOn(answer);
      if (!answer.ok && (!answer.page || (answer.status ?? 0) >= 429)) throw signInFailed(answer);
      page = pageIn(answer) as Page;
    }
    throw this.#noForm(page);
  }

  /** What is left of an old session may keep the form from being shown. */
  async #open(url: string): Promise<Page> {
    const hadCookies = cookiesIn(this.credentials).length > 0;
    const fetched = await this.ask(url);
    if (!fetched.ok && isMissing(fetched)) throw signInFailed({ ...fetched, remedy: CHECK_ADDRESS });
    if (!fetched.ok && fetched.status !== 401) throw signInFailed(fetched);
    const page = pageIn(fetched) as Page;
    if (!hadCookies || loginFormOn(page, this.login.fields)) return page;
    const old = this.credentials.cookies;
    this.credentials.cookies = [];
    const bare = await this.#open(url).catch(() => page);
    if (!loginFormOn(bare, this.login.fields)) this.credentials.cookies = old;
    return bare;
  }

  async #submit(page: Page, filling: Filling): Promise<Fetched> {
    const { account, fields } = this.login;
    const { url, isPost } = targetOf(page, filling);
    this.#refuseUnfit(page, filling, url, isPost);
    const body = new URLSearchParams(this.#withTokens(entriesOf(page, filling))).toString();
    for (const field of filling.fields.values()) this.#used.add(field);
    const isSecret = [...filling.fields.values()].some((field) => field.isSecret);
    if (!isPost) return this.ask(Object.assign(url, { search: body }).href, { isSecret });
    if (filling.hasPassword) await account.claim(fields);
    const answer = await this.ask(url.href, { body, isSecret, headers: this.#headersFrom(page) });
    if (answer.ok || answer.failure !== "in-the-clear") return answer;
    if (filling.hasPassword) await account.release();
    throw loginError(answer.reason);
  }

  #refuseUnfit(page: Page, { form, fields, hasPassword }: Filling, action: URL, isPost: boolean): void {
    const { origin } = new URL(this.login.url);
    const shownAt = new URL(page.url as string).origin;
    if (hasCaptcha(page, form)) throw loginError(ASKS_CAPTCHA.evidence, ASKS_CAPTCHA.remedy);
    const isUnnamed = [...fields.keys()].some(({ name }) => !name);
    if (form.node === page.root || isUnnamed || !/^https?:$/.test(action.protocol) || (hasPassword && !isPost))
      throw loginError(`The form at ${shown(page)} is sent by a script.`, { do: "sign-in-by-steps" });
    if (shownAt !== origin)
      throw loginError(
        `The login was given for ${origin}, but leads to ${shown(page)}, so nothing was sent. Name that page if you trust it.`,
        CHECK_ADDRESS,
      );
    if (action.origin !== origin) throw elsewhereError(origin, action);
    const given = [...fields.values(), ...this.#used];
    const empty = form.controls.find(
      (control) => isTyped(control) && control.name && !fields.has(control) && !control.value,
    );
    const asksPassword = hasPassword || empty?.type === "password";
    const spare = this.login.fields.find((field) => !given.includes(field) && (asksPassword || !field.isSecret));
    const isNeeded = empty?.type === "password" || empty?.node.attribute("required") !== undefined;
    // A try with half the fields would count against the account.
    if (empty && (spare || isNeeded || (hasPassword && given.length === 1)))
      throw loginError(
        `The login form asks for ${nameOf(empty)}, which was not given${spare ? `, and has no field "${spare.label}"` : ""}.`,
        CHECK_FIELDS,
      );
  }

  /** A script would copy a token from its cookie into the hidden field that waits for it. */
  #withTokens(entries: [string, string][]): [string, string][] {
    const tokens = cookiesIn(this.credentials).filter(({ key = "" }) => TOKEN.test(key));
    return entries.map(([name, value]) => {
      const cookie = value || !TOKEN.test(name) ? undefined : (tokens.find(({ key }) => key === name) ?? tokens[0]);
      return [name, cookie ? percentDecode(cookie.value ?? "") : value];
    });
  }

  /** Frameworks refuse a form that does not say which page it came from. */
  #headersFrom(page: Page): Record<string, string> {
    const { origin, pathname, search } = new URL(page.url as string);
    const meta = page.nodes.find((node) => node.tag === "meta" && node.attribute("name") === "csrf-token");
    const tokens = [
      ...cookiesIn(this.credentials).map(({ key = "", value = "" }) => [HEADER_BY_COOKIE[key], percentDecode(value)]),
      ["x-csrf-token", meta?.attribute("content")],
    ].filter(([name, value = ""]) => typeof name === "string" && /^[!-~]+$/.test(value));
    return { origin, referer: origin + pathname + search, ...Object.fromEntries(tokens) };
  }

  /** A separate login service hands the session to the site by a form of hidden fields, which sends itself. */
  async #handedOn(answer: Fetched): Promise<Fetched> {
    const page = answer.ok ? pageOf(answer) : undefined;
    const [form, another] = page ? formsOn(page) : [];
    if (!page || !form || another || form.controls.some(isTyped) || !/\.submit\(\)/.test(page.html)) return answer;
    const filling = { form, fields: new Map(), hasPassword: false };
    const { url, isPost } = targetOf(page, filling);
    const { origin } = new URL(page.url as string);
    if (!isPost || url.origin !== this.credentials.origin || origin === url.origin) return answer;
    const body = new URLSearchParams(entriesOf(page, filling)).toString();
    return this.ask(url.href, { body, isSecret: true, headers: { origin } });
  }

  #noForm(page: Page): FetchError {
    const wall = wallOn(page);
    if (wall?.rule === "bot-check") return loginError(`The login at ${shown(page)} is a bot check.`, wall.remedy);
    if (this.#used.size && complaintOn(page))
      return loginError(`The login stopped before its password${sayingOn(page, this.login.fields)}.`, CHECK_FIELDS);
    const names = [...new Set(formsOn(page).flatMap(({ controls }) => controls.filter(isTyped).map(nameOf)))];
    const wanted = this.login.fields.find((field) => !this.#used.has(field))?.label;
    if (!names.length && /<script/i.test(page.html))
      return loginError(`${shown(page)} has no login form, unless a script builds it.`, { do: "sign-in-by-steps" });
    const isMatched = formsOn(page).some(({ controls }) =>
      controls.some(({ labels }) => labels.some((one) => closeness(one, wanted ?? ""))),
    );
    // A field that was found and passed over is in another kind of form, such as a newsletter's.
    if (!names.length || !wanted || isMatched) return loginError(`${shown(page)} has no login form.`, CHECK_ADDRESS);
    return loginError(
      `${shown(page)} has no login field "${wanted}". Its fields are ${names.slice(0, 10).join(", ")}.`,
      CHECK_FIELDS,
    );
  }
}

const shown = (page: Page): string => shownUrl(new URL(page.url as string));

function targetOf({ url, base }: Page, { form }: Filling): { url: URL; isPost: boolean } {
  const said = (name: string): string | undefined =>
    buttonOf(form)?.node.attribute(`form${name}`) ?? form.node.attribute(name);
  const action = said("action")?.trim();
  return {
    url: action
      ? URL.canParse(action, base)
        ? new URL(action, base)
        : new URL("about:blank")
      : new URL(url as string),
    isPost: said("method")?.toLowerCase() === "post",
  };
}
