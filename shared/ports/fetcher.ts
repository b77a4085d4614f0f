import { InputError, PageError } from "../errors.ts";
import type { Validators } from "../model/check.ts";
import type { HostState } from "../model/host-state.ts";
import type { Session, StepMemory } from "../model/login.ts";
import type { Step } from "../model/steps.ts";
import type { Reason, Remedy } from "../reasons.ts";

export interface FetchRequest {
  url: string;
  /** The least pause between the end of one request to a host and the start of the next. */
  delayMs: number;
  ignoreRobots: boolean;
  credentials?: Credentials | undefined;
  /** With these, the fetch may end as `not-modified`. They are sent only to `url`, where the page was before. */
  validators?: (Validators & { url: string }) | undefined;
  /** Posted to `url`, with its secrets filled in. */
  body?: string | undefined;
  /** For the origin of `url`, beside those of `credentials`. */
  headers?: Record<string, string> | undefined;
  /** It carries a password, and goes without TLS only to a private host that the owner listed. */
  isSecret?: boolean | undefined;
  render?: RenderRequest | undefined;
  /** Asks for a file of any type, such as a sitemap, with limits of its own. A gzip file comes unpacked. */
  isFile?: boolean | undefined;
  /** Asks for the body of an error status too. */
  readsErrors?: boolean | undefined;
  /** A limit below the usual one. */
  maxBodyBytes?: number | undefined;
}

/** A watch's access with its secrets filled in. Plain JSON, which is never stored or shown. A fetch updates its session. */
export interface Credentials extends Session {
  /** The headers go to this origin and to no other. */
  origin: string;
  headers: Record<string, string>;
  proxy?: string | undefined;
  /** The values of the references, which must not be kept if a page repeats them. */
  secrets?: string[] | undefined;
}

export interface RenderRequest {
  /** The most times to scroll to the end or press "load more". */
  maxLoads: number;
  /** Texts of rows that were on the page before. One of them appearing shows that the list has come. */
  awaited: string[];
  steps?: StepsRequest | undefined;
}

/** A step with its secret filled in. `isSecret` says that its whole value came from a reference. */
export type FilledStep = Step & { isSecret: boolean };

export interface StepsRequest {
  steps: FilledStep[];
  /** The first to take. */
  from: number;
  /** What the page must open with, for the earlier ones to be left out. */
  expects?: Pick<StepMemory, "shown" | "gone">;
}

/** What a page shows, as hashes of its texts. */
export interface View {
  /** Its rows and amounts. */
  content: string[];
  texts: string[];
  /** `texts` without their figures, which may tick. */
  wordings: string[];
}

/** What a browser saw as it took steps. */
export interface Stepped {
  /** The page as it opened, and after each step. */
  views: View[];
  /** A password was typed. */
  hasPassword: boolean;
  /** How many of the steps it took to sign in. */
  signInSteps?: number;
  /** The page has "Sign out" in its markup even for a guest. */
  opensAsMember?: boolean;
  refusal?: Reason | undefined;
}

export type FetchFailure =
  | "status"
  | "robots"
  | "address"
  | "retry-after"
  | "network"
  | "limit"
  | "not-html"
  | "browser"
  | "proxy"
  | "secret"
  | "in-the-clear"
  | "login"
  | "step"
  | "not-modified";

export type Fetched =
  | {
      ok: true /** After redirects. */;
      url: string;
      bytes: Uint8Array;
      charset?: string | undefined;
      /** What its watch says that a bare `$` means. */
      currency?: string | undefined;
      /** The next page, from the Link header. */
      next?: string | undefined;
      validators?: Validators | undefined;
      remark?: Reason | undefined;
      stepped?: Stepped | undefined;
    }
  | FetchFailed;

export interface FetchFailed {
  ok: false;
  failure: FetchFailure;
  status?: number;
  /** One sentence for the owner. */
  reason: string;
  remedy?: Remedy | undefined;
  /** robots.txt forbids not the page, but where it leads. */
  isRedirected?: boolean;
  stepped?: Stepped | undefined;
  /** What came with an error status, where the request asked for it. */
  page?: { url: string; bytes: Uint8Array; charset?: string | undefined };
}

export type FetchedBody = Fetched & { ok: true };

export const whyNotFetched = ({ failure, reason, remedy }: FetchFailed): Reason => ({
  rule: `fetch-${failure}`,
  evidence: reason,
  remedy,
});

export const isMissing = ({ status }: FetchFailed): boolean => status === 404 || status === 410;

/** Never rejects for a site's fault. Reads and updates `hostState`, which belongs to the host of `request.url`. */
export type Fetch = (request: FetchRequest, hostState: HostState) => Promise<Fetched>;

export interface Fetcher {
  fetchPage: Fetch;
  /** No more will be fetched with this state, so the connection that was kept for it can close. */
  hangUp?(hostState: HostState): void;
}

/** Fetches a file that is no page, on terms that the caller has settled. */
export type FetchFile = (url: string) => Promise<Fetched>;

/** A page that robots.txt or the address guard forbids, or whose secret or login is wrong, is wrong use. Any other failure is the site's. */
export const isRefusal = ({ failure }: FetchFailed): boolean =>
  failure === "robots" || failure === "address" || failure === "secret" || failure === "login";

export function pageOrThrow(fetched: Fetched, url: string): FetchedBody {
  if (fetched.ok) return fetched;
  throw isRefusal(fetched)
    ? new InputError(fetched.reason, fetched)
    : new PageError(
        fetched.reason.includes(url) ? fetched.reason : `${url} could not be read. ${fetched.reason}`,
        fetched,
      );
}
