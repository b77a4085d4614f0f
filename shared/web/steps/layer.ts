import { sha256 } from "../../hash.ts";
import { pageOf } from "../../html/encode.ts";
import type { StepMemory } from "../../model/login.ts";
import type { Credentials, Fetched, FetchRequest, FilledStep, StepsRequest } from "../../ports/fetcher.ts";
import type { Clock } from "../../ports/storage.ts";
import { termsOn } from "../../prices/page-terms.ts";
import { DAY_MS } from "../../time.ts";
import { asFailure } from "../fetch/fetch-error.ts";
import { cookiesIn, cookieValuesOf } from "../fetch/redact.ts";
import type { Layer } from "../layers.ts";
import type { Account } from "../login/account.ts";
import { refusalOn } from "../login/obstacles.ts";
import { marksOn, mayBeWall, showsMember } from "../login/signs.ts";
import { lastingOf, NONE_LAST } from "./lasting.ts";

export interface Steps {
  steps: FilledStep[];
  /** For steps that type a secret, and so may sign in. */
  account: Account | undefined;
  /** The jar has cookies that the steps cannot bring back: a form login's, or a browser's. */
  keepsCookies: boolean;
  clock: Pick<Clock, "nowMs">;
}

/** Has the browser take a watch's steps, but for those that its cookies still stand for. It goes inside `withRedaction`. */
export const withSteps =
  (steps: Steps): Layer =>
  (next) =>
  async (request, hostState) => {
    if (!request.render) return next(request, hostState);
    const fetch = new SteppedFetch(steps, request, (one) => next(one, hostState));
    const { stepped: _stepped, ...fetched } = await fetch.page().catch(asFailure);
    return fetched;
  };

const isForGuest = (fetched: Fetched): boolean =>
  fetched.ok && (marksOn(fetched, undefined).includes("wall") || termsOn(pageOf(fetched)).isSignedIn === false);

const isForMember = (fetched: Fetched): boolean => showsMember(marksOn(fetched, undefined));

class SteppedFetch {
  readonly #credentials: Credentials;
  readonly #print: string;

  constructor(
    private readonly options: Steps,
    private readonly request: FetchRequest,
    private readonly fetch: (request: FetchRequest) => Promise<Fetched>,
  ) {
    this.#credentials = request.credentials as Credentials;
    const shown = options.steps.map((step) => [step.do, step.label, step.isSecret || step.value]);
    this.#print = sha256(JSON.stringify(shown)).slice(0, 16);
  }

  get #memory(): StepMemory | undefined {
    return this.#credentials.steps?.of === this.#print ? this.#credentials.steps : undefined;
  }

  async page(): Promise<Fetched> {
    const { account } = this.options;
    const own = cookieValuesOf(this.#credentials);
    let fetched = await this.#resumed();
    const shared = fetched ? undefined : await account?.sharedSession();
    if (shared && cookieValuesOf(shared) !== own) {
      Object.assign(this.#credentials, shared);
      fetched = await this.#resumed();
    }
    fetched ??= await this.#fromStart();
    if (fetched.ok && cookieValuesOf(this.#credentials) !== own) await account?.share(this.#credentials);
    return fetched;
  }

  /** Undefined unless the cookies still stand for the first steps. */
  async #resumed(): Promise<Fetched | undefined> {
    const memory = this.#memory;
    if (!memory?.lasting) return undefined;
    const { lasting, shown, gone, hasPassword, isMember } = memory;
    const fetched = await this.#render({ steps: this.options.steps, from: lasting, expects: { shown, gone } });
    // A page that is gone is no reason to sign in.
    if (!fetched.ok) return mayBeWall(fetched) && !(hasPassword && fetched.status === 404) ? undefined : fetched;
    return hasPassword && (isForGuest(fetched) || (isMember && !isForMember(fetched))) ? undefined : fetched;
  }

  /** Steps are written for a first visit, so what they left is cleared, and each must then find its text. */
  async #fromStart(): Promise<Fetched> {
    const { steps, keepsCookies } = this.options;
    const account = this.#memory?.hasPassword === false ? undefined : this.options.account;
    await account?.claim(steps);
    const stale = this.#credentials.steps?.cookies ?? [];
    const kept = keepsCookies ? cookiesIn(this.#credentials).filter(({ key = "" }) => !stale.includes(key)) : [];
    const old = this.#memory;
    this.#credentials.cookies = kept;
    const fetched = await this.#render({ steps, from: 0 });
    const cookies = cookiesIn(this.#credentials).flatMap(({ key = "" }) =>
      kept.some((one) => one.key === key) ? [] : key,
    );
    const hasPassword = !!fetched.stepped?.hasPassword;
    const unknown = { of: this.#print, hasPassword: true, isMember: false, ...NONE_LAST };
    this.#credentials.steps = { ...(old ?? unknown), lasting: 0, triedMs: 0, cookies };
    if (account) await this.#settle(account, fetched);
    if (!fetched.ok) return fetched;
    const isFutile = old?.triedMs && !old.lasting && this.options.clock.nowMs() - old.triedMs < DAY_MS;
    const found = isFutile && !hasPassword ? old : await this.#tried(fetched, old);
    this.#credentials.steps = { ...found, of: this.#print, hasPassword, cookies };
    return fetched;
  }

  async #settle(account: Account, fetched: Fetched): Promise<void> {
    const { steps } = this.options;
    const { stepped } = fetched;
    // Without a report, the browser died, and may have sent it.
    if (!stepped) return;
    if (!fetched.ok && fetched.failure === "in-the-clear") stepped.hasPassword = false;
    if (!stepped.hasPassword) return account.release();
    const isTurnedAway = fetched.ok ? isForGuest(fetched) : [400, 401, 403, 422].includes(fetched.status ?? 0);
    const why = stepped.refusal ?? (isTurnedAway && refusalOn(fetched.ok ? pageOf(fetched) : undefined, steps));
    if (why) throw await account.refuse(steps, why);
    if (fetched.ok) await account.succeed();
  }

  /** Opens the page once more, as the next check would, to see what the cookies bring back. */
  async #tried(
    fetched: Fetched,
    old: StepMemory | undefined,
  ): Promise<Omit<StepMemory, "of" | "cookies" | "hasPassword">> {
    const { views = [], signInSteps = 0 } = fetched.stepped ?? {};
    const again = await this.#render({ steps: [], from: 0 }, 0);
    const [reopened] = again.stepped?.views ?? [];
    if (!again.ok || !reopened) return { ...NONE_LAST, isMember: false, triedMs: 0 };
    const isMember = signInSteps > 0 && isForMember(again) && !isForGuest(again) && !fetched.stepped?.opensAsMember;
    return {
      ...lastingOf({ views, reopened, signInSteps, isMember }, old),
      isMember,
      triedMs: this.options.clock.nowMs(),
    };
  }

  #render(steps: StepsRequest, maxLoads = this.request.render?.maxLoads ?? 0): Promise<Fetched> {
    return this.fetch({ ...this.request, render: { awaited: this.request.render?.awaited ?? [], maxLoads, steps } });
  }
}
