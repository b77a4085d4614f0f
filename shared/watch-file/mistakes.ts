import { InputError } from "../errors.ts";
import { refusalAt } from "../files/source.ts";
import { counted } from "../text.ts";

export interface Mistake {
  line?: number | undefined;
  message: string;
}

const MOST_TOLD = 50;

export const located = (file: string, { line, message }: Mistake): string => refusalAt(file, line, message).message;

/** All that is wrong with a watch file, in the order of its lines. */
export class MistakesError extends InputError {
  readonly mistakes: Mistake[];

  constructor(file: string, found: Mistake[]) {
    // A mistake under an anchor is met once for each alias.
    const all = new Map(
      found.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0)).map((one) => [located(file, one), one]),
    );
    const rest = all.size > MOST_TOLD ? `, of which these are the first ${MOST_TOLD}` : "";
    const count = `${counted(all.size, "mistake")}${rest}. Nothing was changed.`;
    super([...[...all.keys()].slice(0, MOST_TOLD), count].join("\n"));
    this.mistakes = [...all.values()].slice(0, MOST_TOLD);
  }
}
