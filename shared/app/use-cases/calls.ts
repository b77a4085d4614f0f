import { ExpectedError, errorText } from "../../errors.ts";
import type { OpenWorld } from "../open.ts";
import type { Download } from "./download.ts";
import type { CallOptions, Method } from "./methods.ts";
import type { Session, UseCase } from "./use-case.ts";
import { progressUntil } from "./use-case.ts";
import { PROGRAM } from "./wording.ts";

/** A caller has only an error's message to show, so that gets the remedy. */
export function inWords(error: unknown): never {
  if (error instanceof ExpectedError) error.message = errorText(PROGRAM, error);
  throw error;
}

/** The calls on one of the library's stores, which is not closed under any of them. */
export class Calls {
  readonly #running = new Set<Promise<unknown>>();
  readonly #closing = new AbortController();
  #closed: Promise<void> | undefined;

  constructor(private readonly open: OpenWorld) {}

  method<Input, Output>({ run, gives }: UseCase<Input, Output>): Method<Input, Output> {
    const method = (input = {} as Input, options: CallOptions = {}): unknown => {
      if (gives.kind === "stream")
        return this.#items(() => run(this.#session(options), input) as AsyncIterable<unknown>, options);
      const result = this.during(options, (session) => {
        session.signal.throwIfAborted();
        return run(session, input) as Promise<Download>;
      });
      return gives.kind === "value"
        ? result
        : result.then((file) => ({ ...file, bytes: this.#items(() => file.bytes, options) }));
    };
    return method as Method<Input, Output>;
  }

  async during<Result>(
    options: CallOptions,
    work: (session: Session & { signal: AbortSignal }) => Promise<Result>,
  ): Promise<Result> {
    return this.#held(() => work(this.#session(options)));
  }

  close(): Promise<void> {
    this.#closing.abort(new Error("The store is closed."));
    this.#closed ??= Promise.allSettled(this.#running).then(this.open.close);
    return this.#closed;
  }

  #session({ onPage, signal: given }: CallOptions): Session & { signal: AbortSignal } {
    const signal = given ? AbortSignal.any([this.#closing.signal, given as AbortSignal]) : this.#closing.signal;
    const progress = progressUntil(signal, onPage);
    return { world: this.open.world, wording: PROGRAM, hasFolders: true, signal, progress };
  }

  async #held<Result>(work: () => Promise<Result>): Promise<Result> {
    this.#closing.signal.throwIfAborted();
    const running = work();
    this.#running.add(running);
    return running.catch(inWords).finally(() => this.#running.delete(running));
  }

  /** The store is held only while an item is being read, so a stream that is left half read does not keep it open. */
  async *#items<Item>(start: () => AsyncIterable<Item>, { signal }: CallOptions): AsyncIterable<Item> {
    const items = start()[Symbol.asyncIterator]();
    try {
      for (;;) {
        signal?.throwIfAborted();
        const next = await this.#held(() => items.next());
        if (next.done) return;
        yield next.value;
      }
    } finally {
      await items.return?.();
    }
  }
}
