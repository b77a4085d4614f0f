import type { Browser, CDPSession, Page } from "playwright-core";
import { FetchError, printable, shownUrl } from "../fetch/fetch-error.ts";
import { MAX_REDIRECTS, parseWebUrl } from "../fetch/request.ts";
import type { ActionScreen } from "./action-screen.ts";
import { onlyReads } from "./actions.ts";
import { checkedDocument } from "./document.ts";
import type { Asked, Exchange, Reply } from "./exchange.ts";
import { headersForBrowser } from "./headers.ts";
import { renderError } from "./render-error.ts";
import type { Traffic } from "./traffic.ts";

/** The part of DevTools' `Fetch.requestPaused` that is read. */
interface Paused {
  requestId: string;
  frameId: string;
  resourceType: string;
  request: { url: string; method: string; headers: Record<string, string>; postDataEntries?: { bytes?: string }[] };
}

/** Every other type is skipped: images, media, fonts, beacons, event streams and prefetches. */
const KIND_BY_TYPE: Record<string, Asked["kind"]> = {
  Document: "document",
  XHR: "data",
  Fetch: "data",
  Preflight: "data",
  Script: "asset",
  Stylesheet: "asset",
  // A worker's script, or the page's icon.
  Other: "asset",
};

/**
 * Answers all of a browser's requests through the exchange. It uses DevTools on the whole browser, because Playwright's
 * routes do not see the request that follows a redirect.
 */
export class Relay {
  /** Where the page was found, after redirects. */
  documentUrl: URL | undefined;
  /** From "scrolling" on, the page may not navigate; while "pressing", it may only read. */
  stage: "opening" | "scrolling" | "pressing" = "opening";
  readonly actions: ActionScreen;
  readonly #exchange: Exchange;
  readonly #traffic: Traffic;
  readonly #fail: (error: unknown) => void;
  #documents = 0;

  constructor(exchange: Exchange, traffic: Traffic, actions: ActionScreen, fail: (error: unknown) => void) {
    this.actions = actions;
    this.#exchange = exchange;
    this.#traffic = traffic;
    this.#fail = fail;
  }

  /** Each step may lead through redirects of its own. */
  beginAction(signsIn: boolean): void {
    this.#documents = 0;
    this.#traffic.beginStep();
    this.actions.begin(signsIn ? "sign-in" : "step");
  }

  endActions(): void {
    this.#documents = 0;
    this.actions.begin(undefined);
  }

  async attach(browser: Browser, page: Page): Promise<void> {
    const { frameTree } = await (await page.context().newCDPSession(page)).send("Page.getFrameTree");
    const devtools = await browser.newBrowserCDPSession();
    devtools.on("Fetch.requestPaused", (paused) => {
      this.#answer(devtools, paused, frameTree.frame.id).catch(this.#fail);
    });
    await devtools.send("Fetch.enable");
  }

  async #answer(devtools: CDPSession, paused: Paused, mainFrameId: string): Promise<void> {
    const { requestId } = paused;
    const isIcon = paused.resourceType === "Other" && paused.request.headers.Accept?.startsWith("image/");
    const kind = isIcon ? undefined : KIND_BY_TYPE[paused.resourceType];
    const isWanted = kind !== "document" || (paused.frameId === mainFrameId && this.stage === "opening");
    const asked =
      kind && isWanted && /^https?:/.test(paused.request.url)
        ? this.actions.screened(askedOf(kind, paused))
        : undefined;
    if (asked) this.#traffic.started(asked);
    const reply = asked && (await (kind === "document" ? this.#document(asked) : this.#resource(asked)));
    const sent = reply
      ? devtools.send("Fetch.fulfillRequest", {
          requestId,
          responseCode: reply.status,
          // DevTools refuses a status that it has no phrase for.
          responsePhrase: "Relayed",
          responseHeaders: headersForBrowser(reply),
          body: reply.bytes.toString("base64"),
        })
      : devtools.send("Fetch.failRequest", { requestId, errorReason: "Aborted" });
    await sent.catch((error: unknown) => {
      // The page may have given the request up meanwhile.
      if (reply && !/Invalid InterceptionId/.test(String(error))) throw error;
    });
    if (asked) this.#traffic.ended(asked);
  }

  async #document(asked: Asked): Promise<Reply> {
    if (this.#documents++ > MAX_REDIRECTS)
      throw new FetchError("limit", `${shownUrl(asked.url)} redirects in a loop or more than ${MAX_REDIRECTS} times.`);
    const answer = await this.#exchange.send(asked).catch((error: unknown) => {
      const isRedirected = error instanceof FetchError && error.failure === "robots" && this.#documents > 1;
      throw isRedirected ? Object.assign(error, { isRedirected }) : error;
    });
    const reply = checkedDocument(asked.url, answer);
    this.documentUrl = asked.url;
    this.#traffic.beginStep();
    return reply;
  }

  async #resource(asked: Asked): Promise<Reply | undefined> {
    if (this.stage === "pressing" && asked.kind === "data" && !onlyReads(asked)) {
      this.#traffic.doubt ??= renderError(
        `The button after the list asks for ${printable(asked.method)} ${shownUrl(asked.url)}, which may do more than ` +
          "load rows and was not sent.",
        { do: "load-nothing" },
      );
      return undefined;
    }
    try {
      const reply = await this.#exchange.send(asked);
      this.actions.answered(asked, reply.status);
      this.#traffic.answered(asked, reply.status, reply.bytes.length);
      return reply;
    } catch (error) {
      if (!(error instanceof FetchError)) throw error;
      if (error.failure === "in-the-clear") throw error;
      this.actions.answered(asked, error);
      this.#traffic.failed(asked, error);
      return undefined;
    }
  }
}

function askedOf(kind: Asked["kind"], { request }: Paused): Asked {
  const parts = request.postDataEntries?.map(({ bytes = "" }) => Buffer.from(bytes, "base64"));
  return {
    kind,
    url: parseWebUrl(request.url),
    method: request.method,
    headers: Object.fromEntries(Object.entries(request.headers).map(([name, value]) => [name.toLowerCase(), value])),
    body: parts && Buffer.concat(parts),
  };
}
