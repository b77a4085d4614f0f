import { InputError, OptionError } from "../../errors.ts";
import type { TypedSettings } from "../../model/settings.ts";
import type { Note } from "./fields.ts";
import type { FoundSecrets } from "./secrets.ts";

export interface Loss {
  /** The other tool's own name for it. */
  key: string;
  why: string;
  /** The watch is not in the file at all. */
  isWhole: boolean;
}

/** Without this part, a job would ask for something that its owner never meant, so it is left out whole. */
export class Uncarried extends Error {
  constructor(
    readonly key: string,
    why: string,
  ) {
    super(why);
  }
}

export const problemIn = (error: InputError): string =>
  error instanceof OptionError ? `Its ${error.option} ${error.problem}` : error.message;

/** Does the work, or hands what it refuses to `otherwise`. */
export function attempt<Result>(work: () => Result, otherwise: (why: string) => void): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    otherwise(problemIn(error));
    return undefined;
  }
}

/** Does work that a job cannot do without. */
export const needed = <Result>(key: string, work: () => Result): Result =>
  attempt(work, (why) => {
    throw new Uncarried(key, why);
  }) as Result;

/** Masking a shorter secret would only garble the words around it. */
const SHORTEST_MASKED = 5;

/** One of another tool's jobs, on its way to being a watch. */
export class Draft {
  title = "";
  /** Without its secrets. */
  url = "";
  paused = false;
  /** Both are absent from a watch on a product's offers. */
  select: string | undefined;
  exclude: string | undefined;
  /** It reads more of the page than the job did. */
  isWider = false;
  readonly settings: TypedSettings = {};
  readonly losses: Loss[] = [];
  readonly #hidden: string[] = [];

  constructor(readonly secrets: FoundSecrets) {}

  readonly note: Note = (key, why) => {
    if (!this.losses.some((loss) => loss.key === key && loss.why === why))
      this.losses.push({ key, why, isWhole: false });
  };

  /** A reference to a secret of this watch's site. */
  refer(purpose: string, value: string): string {
    if (value.length >= SHORTEST_MASKED) this.#hidden.push(value);
    return this.secrets.refer(`${new URL(this.url).hostname.replace(/^www\./, "")} ${purpose}`, value);
  }

  /** For its title, or a message that quotes a filter, in which its owner may have repeated a secret. */
  masked(text: string): string {
    return this.#hidden.reduce((rest, secret) => rest.replaceAll(secret, "…"), text);
  }

  /** The reason is then its only loss. */
  leaveOut(key: string, why: string): void {
    this.losses.splice(0, Infinity, { key, why, isWhole: true });
  }

  fill(work: (draft: Draft) => void): this {
    try {
      work(this);
    } catch (error) {
      if (!(error instanceof Uncarried)) throw error;
      this.leaveOut(error.key, error.message);
    }
    return this;
  }
}
