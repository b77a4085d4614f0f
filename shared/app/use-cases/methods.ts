// The forms of the library's methods. They name nothing of the core, since they are published.

/** An `AbortSignal`. It is spelled out for a project that has neither the DOM's types nor Node's. */
export interface Signal {
  readonly aborted: boolean;
  throwIfAborted(): void;
}

export interface CallOptions {
  /** Hears how many of a long call's pages have been read. */
  onPage?: ((done: number, total: number) => void) | undefined;
  /** Ends a long call after the page in hand. The pages that it did not reach keep their schedule. */
  signal?: Signal | undefined;
}

/** Its input may be left out if all of it may. */
export type Method<Input, Output> =
  Record<string, never> extends Input
    ? (input?: Input, options?: CallOptions) => Output
    : (input: Input, options?: CallOptions) => Output;
