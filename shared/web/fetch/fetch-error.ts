import { STATUS_CODES } from "node:http";
import { PageError } from "../../errors.ts";
import type { FetchFailed, FetchFailure } from "../../ports/fetcher.ts";
import type { Remedy } from "../../reasons.ts";

const MAX_QUOTE_LENGTH = 120;

/** Ends a fetch early. The fetcher turns it into a result; its message is the sentence that the owner reads. */
export class FetchError extends Error {
  override name = "FetchError";
  /** robots.txt forbids not the page, but where it leads. */
  isRedirected?: boolean;

  constructor(
    readonly failure: FetchFailure,
    reason: string,
    readonly status?: number | undefined,
    readonly remedy?: Remedy | undefined,
  ) {
    super(reason);
  }
}

/** Makes a server's text safe for a terminal, a log or an e-mail subject. */
export function printable(text: string): string {
  const visible = text.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, "");
  return visible.length > MAX_QUOTE_LENGTH ? `${visible.slice(0, MAX_QUOTE_LENGTH)}...` : visible;
}

/** An address without the parts that may hold a secret: user, password and query. */
export function shownUrl(url: URL): string {
  return printable(url.origin + url.pathname);
}

/** Uses the standard phrase, since the server's own can be any text. */
export function shownStatus(status: number): string {
  const phrase = STATUS_CODES[status];
  return phrase ? `HTTP ${status} (${phrase})` : `HTTP ${status}`;
}

export function asFailure(error: unknown, redact = (reason: string): string => reason): FetchFailed {
  if (error instanceof PageError) return { ok: false, failure: "limit", reason: error.message };
  if (!(error instanceof FetchError)) throw error;
  const { failure, status, message, remedy, isRedirected } = error;
  return {
    ok: false,
    failure,
    ...(status !== undefined && { status }),
    reason: redact(message),
    ...(remedy && { remedy }),
    ...(isRedirected && { isRedirected }),
  };
}
