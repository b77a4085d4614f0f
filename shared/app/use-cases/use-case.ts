// A use case is written once, with the schemas of what it takes and gives. The API and the library only carry it.

import type { z } from "zod";
import type { Attempt } from "../../alerts/outbox/sender.ts";
import type { Progress } from "../../checking/check-now.ts";
import { InputError } from "../../errors.ts";
import type { World } from "../../ports/world.ts";
import type { Known } from "../../products/links/market.ts";
import type { Wording } from "../../reasons.ts";
import type { Download } from "./download.ts";

/** What one call works with. */
export interface Session {
  world: World;
  /** How the answer words its reasons. */
  wording: Wording;
  progress?: Progress | undefined;
  /** For work that has no pages to stop between. */
  signal?: AbortSignal | undefined;
  /** Hears of the alerts that the call sends, for a host that logs them. */
  onAttempt?: ((attempt: Attempt) => void) | undefined;
  /** The caller is on this machine, and so may name its folders. One that comes over the network may not. */
  hasFolders?: boolean | undefined;
  /** Matches products by name, if that is not to be done in this thread. */
  match?: Known["match"];
}

/** Hands on the count of pages, and ends the work after the page in hand once the signal is aborted. */
export const progressUntil = (signal: AbortSignal, onPage: Progress["onPage"]): Progress => ({
  onPage(done, total) {
    signal.throwIfAborted();
    onPage?.(done, total);
  },
});

export interface UseCase<Input = never, Output = unknown> {
  /** One line, which is all that a table of the API's routes says of it. */
  summary: string;
  /** What else a caller must know. */
  description?: string | undefined;
  input: z.ZodObject;
  gives: { kind: "value" | "stream"; schema: z.ZodType } | { kind: "file"; mediaTypes: string[] };
  /** Refuses at once some of what `run` would, for a host that is about to run it elsewhere. */
  precheck(world: World, input: Input): Promise<void>;
  /** Refuses input that does not fit its schema. */
  run(session: Session, input: Input): Output;
}

interface Definition<In extends z.ZodObject, Output> extends Pick<UseCase, "summary" | "description"> {
  input: In;
  precheck?(world: World, input: z.output<In>): Promise<void>;
  run(session: Session, input: z.output<In>): Output;
}

const MOST_FAULTS = 5;

export function checked<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) => (path.length ? `${path.join(".")}: ` : "") + message);
  throw new InputError(`${faults.slice(0, MOST_FAULTS).join("; ")}.`);
}

function described<In extends z.ZodObject>(
  { summary, description, input, precheck }: Definition<In, unknown>,
  gives: UseCase["gives"],
): Omit<UseCase<z.input<In>>, "run"> {
  return {
    ...{ summary, description, input, gives },
    async precheck(world, given) {
      const parsed = checked(input, given);
      await precheck?.(world, parsed);
    },
  };
}

export const useCase = <In extends z.ZodObject, Out extends z.ZodType>(
  own: Definition<In, Promise<z.output<Out>>> & { output: Out },
): UseCase<z.input<In>, Promise<z.output<Out>>> => ({
  ...described(own, { kind: "value", schema: own.output }),
  run: async (session, input) => own.run(session, checked(own.input, input)),
});

/** One whose items are read only as fast as they are taken. */
export const streaming = <In extends z.ZodObject, Out extends z.ZodType>(
  own: Definition<In, AsyncIterable<z.output<Out>>> & { item: Out },
): UseCase<z.input<In>, AsyncIterable<z.output<Out>>> => ({
  ...described(own, { kind: "stream", schema: own.item }),
  async *run(session, input) {
    yield* own.run(session, checked(own.input, input));
  },
});

export const downloading = <In extends z.ZodObject>(
  own: Definition<In, Promise<Download>> & { mediaTypes: string[] },
): UseCase<z.input<In>, Promise<Download>> => ({
  ...described(own, { kind: "file", mediaTypes: own.mediaTypes }),
  run: async (session, input) => own.run(session, checked(own.input, input)),
});
