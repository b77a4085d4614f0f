import { distance } from "fastest-levenshtein";
import type { ElementHandle, JSHandle } from "playwright-core";
import { sha256 } from "../../hash.ts";
import { encode, pageOf } from "../../html/encode.ts";
import { maxBy } from "../../lists.ts";
import { referenceTo } from "../../model/secrets.ts";
import type { FetchedBody, FilledStep, Stepped, StepsRequest, View } from "../../ports/fetcher.ts";
import type { Reason } from "../../reasons.ts";
import { quoted } from "../../text.ts";
import { FetchError, printable } from "../fetch/fetch-error.ts";
import { formsOn } from "../login/forms.ts";
import { loginError } from "../login/login-error.ts";
import { ASKS_CAPTCHA, hasCaptcha, refusalOn, secondFactorOn } from "../login/obstacles.ts";
import { marksOn, placeOf, showsMember } from "../login/signs.ts";
import { stillHolds } from "../steps/lasting.ts";
import { callOf, functionOf } from "./in-page-call.ts";
import { asksPassword, find, findOption, headingOf, type Search, viewOf } from "./in-page-steps.ts";
import { markup } from "./in-page-tree.ts";
import type { Tab } from "./list-loader.ts";

export interface Opening {
  url: URL;
  awaited: string[];
  /** Waits until the page is at rest. */
  settle(): Promise<void>;
}

type Target = ElementHandle<HTMLElement>;

const POLL_MS = 200;
/** How long a step looks for its text on a page that is at rest. */
const SEARCH_MS = { click: 4_000, fill: 4_000, choose: 4_000, wait: 15_000 };
const ACTION = { timeout: 2_000 };
const MOST_TEXTS = 3000;
const SOUGHT = { click: "nothing to click", fill: "no such field", choose: "no such menu", wait: "no such text" };
const NOT_SENT = loginError("The steps typed the password, but none of them sent it.", { do: "check", option: "step" });

/** Takes a watch's steps on a page that has opened, and notes what each did in `report`. */
export class StepTaker {
  readonly #tab: Tab;
  #hasGoneBack = false;
  #start = { url: "", heading: "" };

  constructor(
    tab: Tab,
    private readonly opening: Opening,
    private readonly request: StepsRequest,
    private readonly report: Stepped,
  ) {
    this.#tab = tab;
  }

  async takeAll(): Promise<void> {
    const { page, relay } = this.#tab;
    const { steps, from, expects } = this.request;
    await this.opening.settle();
    this.#start = { url: page.url(), heading: await page.evaluate<string>(callOf(headingOf)) };
    await this.#note();
    if (expects && !stillHolds(this.report.views[0] as View, expects))
      throw new FetchError("step", "The page no longer shows what its steps brought.");
    const signsIn = steps.slice(from).some(({ isSecret }) => isSecret);
    if (signsIn) this.report.opensAsMember = showsMember(marksOn(await this.#captured(), undefined));
    for (let index = from; index < steps.length; index++) {
      relay.beginAction(signsIn && !this.report.signInSteps);
      await this.#take(steps[index] as FilledStep, index);
    }
    if (steps.length > from && (await this.#isAway())) await this.#goBack();
    relay.endActions();
  }

  async #take(step: FilledStep, index: number): Promise<void> {
    const name = `Step ${index + 1} (${textOf(step)})`;
    const search = (): Promise<JSHandle<Search>> =>
      this.#tab.page.evaluateHandle(callOf(find, { do: step.do, label: step.label }));
    // A login or a choice of store often ends on another page than the one that the next step is for.
    const target = await this.#found(search, step, name).catch(async (error: unknown) => {
      if (!(error instanceof FetchError) || !(await this.#isAway()) || this.#isSigningIn) throw error;
      await this.#goBack();
      return this.#found(search, step, name);
    });
    const isLast = index + 1 === this.request.steps.length;
    if (step.do === "click") await click(target);
    if (step.do === "choose") await this.#choose(target, step, name);
    if (step.do === "fill") await this.#fill(target, step, name);
    if (step.do === "fill" && isLast) await target.press("Enter", ACTION);
    await this.opening.settle();
    const { refused } = this.#tab.relay.actions;
    if (this.#isSigningIn) await this.#judgeSignIn(index);
    else if (refused)
      throw new FetchError("step", `${name} did not take effect: ${refused.message}`, undefined, refused.remedy);
    await this.#note();
  }

  get #isSigningIn(): boolean {
    return this.report.hasPassword && !this.report.signInSteps;
  }

  async #found(
    search: () => Promise<JSHandle<Search>>,
    step: FilledStep,
    name: string,
    wanted = step.label,
  ): Promise<Target> {
    const endMs = performance.now() + SEARCH_MS[step.do];
    for (;;) {
      const result = await search();
      const target = (await result.getProperty("target")).asElement();
      if (target) return target as Target;
      const { rivals, others } = await result.evaluate(({ rivals, others }) => ({ rivals, others }));
      if (rivals.length || performance.now() > endMs) throw notFound(name, { rivals, others }, step, wanted);
      await this.#tab.page.waitForTimeout(POLL_MS);
    }
  }

  async #choose(menu: Target, step: FilledStep, name: string): Promise<void> {
    const kind = await menu.evaluate((one) =>
      one.matches("select") ? "select" : one.matches("fieldset, [role=radiogroup], [role=listbox]") ? "open" : "closed",
    );
    if (kind === "closed") await click(menu);
    const finder = await this.#tab.page.evaluateHandle<typeof findOption>(`[${functionOf(findOption)}]`);
    const search = (): Promise<JSHandle<Search>> =>
      finder.evaluateHandle((held, [one, wanted]) => (held as unknown as [typeof findOption])[0](one, wanted), [
        menu,
        step.value,
      ] as const);
    const option = await this.#found(search, step, name, step.value);
    await (kind === "select" ? menu.selectOption(option, { ...ACTION, force: true }) : click(option));
  }

  async #fill(field: Target, { label, value, isSecret }: FilledStep, name: string): Promise<void> {
    const { page, relay } = this.#tab;
    const isPassword = await field.evaluate((one) => one.matches("input[type=password]"));
    if (isPassword && !isSecret) {
      const example = `fill "${label}" with "${referenceTo("env", "NAME")}"`;
      throw loginError(`${quoted(label)} is a password, and would be stored and shown.`, {
        do: "use-reference",
        option: "step",
        example,
      });
    }
    const { origin } = new URL(page.url());
    if (isSecret && origin !== relay.actions.home)
      throw loginError(
        `${name} is for ${relay.actions.home}, but the page is now on ${printable(origin)}, so nothing was typed.`,
        { do: "give-cookies" },
      );
    const around = encode(isPassword ? await field.evaluate((one) => one.closest("form")?.outerHTML ?? "") : "");
    if (formsOn(around).some((form) => hasCaptcha(around, form)))
      throw loginError(ASKS_CAPTCHA.evidence, ASKS_CAPTCHA.remedy);
    if (isSecret) relay.actions.guard(value);
    this.report.hasPassword ||= isPassword;
    await field.fill(value, ACTION);
  }

  /** Steps may come between a password and its sending, such as a click on "Remember me". */
  async #judgeSignIn(index: number): Promise<void> {
    const { page, relay } = this.#tab;
    const { withheld, hasPosted, hasSentSecret } = relay.actions;
    const isAskedAgain = await page.evaluate<boolean>(callOf(asksPassword));
    if (isAskedAgain && !hasSentSecret) {
      if (this.request.steps.slice(index + 1).some((step) => step.do === "click") && !withheld?.hasSecret) return;
      this.report.hasPassword = hasPosted && !withheld?.hasSecret;
      if (!this.report.hasPassword) throw withheld?.error ?? NOT_SENT;
    }
    const answer = pageOf(await this.#captured());
    const why: Reason | undefined =
      secondFactorOn(answer) ?? (isAskedAgain ? refusalOn(answer, this.request.steps) : undefined);
    this.report.refusal = why;
    if (why) throw loginError(why.evidence, why.remedy);
    this.report.signInSteps = index + 1;
  }

  /** A size or a language may have an address of its own, which is still the page that is watched. */
  async #isAway(): Promise<boolean> {
    const { page } = this.#tab;
    const [here, { url }] = [placeOf(page.url()), this.opening];
    if (here === placeOf(url.href)) return false;
    if (this.report.hasPassword && !this.#hasGoneBack) return true;
    if (here === placeOf(this.#start.url)) return false;
    const heading = await page.evaluate<string>(callOf(headingOf));
    const isTranslation = url.pathname !== "/" && here.endsWith(placeOf(url.pathname));
    const isHome = new URL(here).pathname === "/";
    return !isTranslation && (isHome || !heading || heading !== this.#start.heading);
  }

  async #goBack(): Promise<void> {
    const { page, relay } = this.#tab;
    relay.endActions();
    await page.goto(this.opening.url.href, { waitUntil: "commit", timeout: 0 });
    await this.opening.settle();
    this.#hasGoneBack = true;
    this.#start = { url: page.url(), heading: await page.evaluate<string>(callOf(headingOf)) };
    this.report.views.pop();
    await this.#note();
    relay.beginAction(false);
  }

  async #note(): Promise<void> {
    const { content, texts } = await this.#tab.page.evaluate<ReturnType<typeof viewOf>>(
      callOf(viewOf, this.opening.awaited),
    );
    const wordings = texts.map((text) => (text.startsWith("chosen: ") ? text : text.replace(/\d+/g, "0")));
    this.report.views.push({ content: hashesOf(content), texts: hashesOf(texts), wordings: hashesOf(wordings) });
  }

  async #captured(): Promise<FetchedBody> {
    const { page } = this.#tab;
    return {
      ok: true,
      url: page.url(),
      charset: "utf-8",
      bytes: Buffer.from(await page.evaluate<string>(callOf(markup))),
    };
  }
}

function notFound(name: string, { rivals, others }: Search, step: FilledStep, wanted: string): FetchError {
  if (rivals.length)
    return new FetchError(
      "step",
      `${name} could mean ${rivals.slice(0, 5).map(shown).join(" or ")}. Give the whole text.`,
    );
  const likeness = (other: string): number =>
    -distance(other.toLowerCase(), wanted.toLowerCase()) / Math.max(other.length, wanted.length);
  const nearest = maxBy(others, likeness);
  const sought = wanted === step.label ? SOUGHT[step.do] : "no such option";
  const reason = `${name} found ${sought}.${nearest ? ` The nearest is ${shown(nearest)}.` : ""}`;
  return new FetchError("step", reason, undefined, { do: "check", option: "step" });
}

/** Where something lies over the target, as a banner does, a script's click still reaches it. */
async function click(target: Target): Promise<void> {
  const isReachable = await target.click({ ...ACTION, trial: true }).then(
    () => true,
    () => false,
  );
  await (isReachable ? target.click({ timeout: 0, force: true }) : target.evaluate((one) => one.click()));
}

const shown = (text: string): string => quoted(printable(text));

/** Without what is typed, which may be a secret. */
function textOf({ do: action, label, value }: FilledStep): string {
  return action === "choose"
    ? `choose "${value}" in "${label}"`
    : `${action === "wait" ? "wait for" : action} "${label}"`;
}

/** Texts are remembered, and may name a person. */
const hashesOf = (texts: string[]): string[] =>
  [...new Set(texts)].slice(0, MOST_TEXTS).map((text) => sha256(text, "base64").slice(0, 8));
