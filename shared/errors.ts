/** Wrong use or input. The message says what to do, and is shown without a stack trace. */
export class InputError extends Error {
  override name = "InputError";
}

/** A page that could not be fetched or read, where the caller cannot go on without it. */
export class PageError extends Error {
  override name = "PageError";
}
