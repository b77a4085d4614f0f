import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import type { RenderRequest, Stepped, StepsRequest } from "../../ports/fetcher.ts";
import { type Reason, reason } from "../../reasons.ts";
import { counted } from "../../text.ts";
import { tooLarge } from "../fetch/body.ts";
import { type FetchError, shownUrl } from "../fetch/fetch-error.ts";
import { ACTION } from "./actions.ts";
import { MAX_BODY_BYTES } from "./exchange.ts";
import { look, type PageState, prepare, press, scrollThrough } from "./in-page.ts";
import { callOf } from "./in-page-call.ts";
import { markup } from "./in-page-tree.ts";
import type { Relay } from "./relay.ts";
import { renderError } from "./render-error.ts";
import { StepTaker } from "./step-taker.ts";
import type { Traffic } from "./traffic.ts";

export interface Loaded {
  bytes: Buffer;
  remark?: Reason | undefined;
}

export interface Tab {
  page: Page;
  relay: Relay;
  traffic: Traffic;
  /** Where steps are reported, also if the page then fails. */
  stepped: Stepped;
}

const POLL_MS = 100;
/** A page is at rest when its requests, its text and its timers have been still for this long. */
const QUIET_MS = 400;
/** The wait for a page that never is, such as one with a countdown, and for rows that should have come. */
const PATIENCE_MS = 3000;
const SCRIPT_PAGER = reason(
  "script-pager",
  "Only the list's first page was read, as its pager is made of script buttons.",
  { do: "give-template" },
);

/** Opens a page, waits for its list, and loads the rest of it. */
export class ListLoader {
  readonly #tab: Tab;
  readonly #url: URL;
  readonly #maxLoads: number;
  readonly #awaited: string[];
  readonly #steps: StepsRequest | undefined;

  constructor(tab: Tab, url: URL, { maxLoads, awaited, steps }: RenderRequest) {
    this.#tab = tab;
    this.#url = url;
    this.#maxLoads = maxLoads;
    this.#steps = steps;
    this.#awaited = awaited.map((text) => text.replace(/\s+/g, " ").trim()).filter(Boolean);
  }

  async load(): Promise<Loaded> {
    let state = await this.#open();
    for (let loads = 0; loads < this.#maxLoads; loads++) {
      const next = await this.#loadMore(state);
      if (next.hasLostRows) throw this.#recycles();
      if (!hasGrown(state, next)) return this.#capture(next);
      state = next;
    }
    // Only another try tells a list that ends at the limit from one that goes on.
    const loaded = await this.#capture(state);
    const beyond = state.control === "button" ? undefined : await this.#loadMore(state, false);
    const isCut = !beyond || beyond.hasLostRows || beyond.control === "button" || hasGrown(state, beyond);
    if (!isCut) return loaded;
    const evidence = `The list goes on after ${counted(this.#maxLoads, "load")}, where its limit cut it.`;
    return { ...loaded, remark: reason("most-loads", evidence, { do: "raise", option: "maxLoads" }) };
  }

  async #open(): Promise<PageState> {
    const { page, traffic, stepped } = this.#tab;
    await page.addInitScript(callOf(prepare, PATIENCE_MS));
    await page.goto(this.#url.href, { waitUntil: "commit", timeout: 0 });
    const settle = async (): Promise<void> => void (await this.#settle(() => true));
    if (this.#steps)
      await new StepTaker(
        this.#tab,
        { url: this.#url, awaited: this.#awaited, settle },
        this.#steps,
        stepped,
      ).takeAll();
    const state = await this.#settle(({ showsAwaited, rows }) => (this.#awaited.length ? showsAwaited : rows > 2));
    const refusal = traffic.doubt ?? traffic.missingScript;
    if (refusal && !state.showsAwaited && state.rows <= 2) throw refusal;
    return state;
  }

  async #loadMore(before: PageState, mayPress: boolean = true): Promise<PageState> {
    const { page, relay, traffic } = this.#tab;
    traffic.beginStep();
    relay.stage = "scrolling";
    await page.evaluate(callOf(scrollThrough, this.#awaited));
    let state = await this.#settle(() => true);
    // A button is pressed even if scrolling showed something, as that may have been a late footer.
    const presses = mayPress && state.control === "button" && state.rows <= before.rows;
    if (presses) {
      const scrolled = state;
      relay.stage = "pressing";
      await page.evaluate(callOf(press, this.#awaited, ACTION.source));
      state = await this.#settle((now) => hasGrown(scrolled, now) || now.hasLostRows);
    }
    const refusal = traffic.doubt ?? (presses && state.control === "button" ? traffic.missingScript : undefined);
    // An error message is more text too, so here only rows count.
    if (refusal && state.rows <= before.rows) throw refusal;
    return state;
  }

  async #settle(hasCome: (state: PageState) => boolean): Promise<PageState> {
    let last: PageState | undefined;
    let [textSinceMs, rowsSinceMs] = [0, 0];
    for (;;) {
      const idleMs = this.#tab.traffic.idleMs;
      const startMs = performance.now();
      const state = await this.#look();
      if (!state || state.hash !== last?.hash || state.isBusy) textSinceMs = performance.now();
      if (!state || state.rows !== last?.rows) rowsSinceMs = performance.now();
      // Times from before the look, so that a page that was frozen during it does not pass for quiet.
      const stillFor = (sinceMs: number): number => Math.min(idleMs, this.#tab.traffic.idleMs, startMs - sinceMs);
      if (state && ((hasCome(state) && stillFor(textSinceMs) >= QUIET_MS) || stillFor(rowsSinceMs) >= PATIENCE_MS))
        return state;
      last = state;
      await sleep(POLL_MS);
    }
  }

  /** Undefined while the page is between two documents. */
  async #look(): Promise<PageState | undefined> {
    const call = `document.documentElement ? ${callOf(look, this.#awaited, ACTION.source)} : undefined`;
    try {
      return await this.#tab.page.evaluate<PageState | undefined>(call);
    } catch (error) {
      if (/context was destroyed|Cannot find context/.test(String(error))) return undefined;
      throw error;
    }
  }

  async #capture({ control }: PageState): Promise<Loaded> {
    const html = await this.#tab.page.evaluate<string>(`${callOf(markup)}.slice(0, ${MAX_BODY_BYTES})`);
    const bytes = Buffer.from(`<!DOCTYPE html>${html}`);
    if (bytes.length > MAX_BODY_BYTES) throw tooLarge(this.#url, MAX_BODY_BYTES);
    const missing = this.#tab.traffic.missingOwnScript;
    return { bytes, remark: control === "pager" ? SCRIPT_PAGER : missing && reason("missing-script", missing.message) };
  }

  #recycles(): FetchError {
    return renderError(
      `${shownUrl(this.#url)} drops rows as it shows others, so its list cannot be read whole. ` +
        "Narrow it with the site's filters.",
      { do: "load-nothing" },
    );
  }
}

/** Text counts too, in case the main list was mistaken. */
function hasGrown(before: PageState, after: PageState): boolean {
  return after.rows > before.rows || after.texts > before.texts;
}
