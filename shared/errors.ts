import { type OptionName, type Reason, type Remedy, reason, reasonText, type Wording } from "./reasons.ts";

/** A failure that is no fault of the program's. It is shown without a stack trace. */
export class ExpectedError extends Error {
  readonly remedy: Remedy | undefined;

  constructor(message: string, { remedy, cause }: { remedy?: Remedy | undefined; cause?: unknown } = {}) {
    super(message, cause === undefined ? undefined : { cause });
    this.remedy = remedy;
  }
}

/** Wrong use or input. Its message or its remedy says what to do. */
export class InputError extends ExpectedError {
  override name = "InputError";
}

/** The watch, row, change or channel that was asked for does not exist. */
export class NotFoundError extends InputError {
  override name = "NotFoundError";
}

/** Another watch or channel has that name. */
export class NameTakenError extends InputError {
  override name = "NameTakenError";
}

/** A wrong value of one option. `problem` goes on from the option's name, which each face spells its own way. */
export class OptionError extends InputError {
  constructor(
    readonly option: OptionName,
    readonly problem: string,
    remedy?: Remedy,
  ) {
    super(`${option} ${problem}`, { remedy });
  }
}

/** A page that could not be fetched or read, where the caller cannot go on without it. */
export class PageError extends ExpectedError {
  override name = "PageError";
}

export function errorText(wording: Wording, error: Error): string {
  const message = error instanceof OptionError ? `${wording.option(error.option)} ${error.problem}` : error.message;
  return error instanceof ExpectedError ? reasonText(wording, reasonOfError("", error, message)) : message;
}

export const reasonOfError = (rule: string, error: ExpectedError, evidence = error.message): Reason =>
  reason(rule, evidence, error.remedy);

/** The result, or undefined if the input does not allow one. */
export function unlessRefused<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
