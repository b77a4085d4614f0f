// A use case is written once, with the schemas of what it takes and gives. The API and the library only carry it.

import type { z } from "zod";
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
  /** The caller is on this machine, and so may name its folders. One that comes over the network may not. */
  hasFolders?: boolean | undefined;
  /** Matches products by name, if that is not to be done in this thread. */
  match?: Known["match"];
}

export interface UseCase<Input = never, Output = unknown> {
  /** One line, which is all that a table of the API's routes says of it. */
  summary: string;
  /** What else a caller must know. */
  description?: string | undefined;
  input: z.ZodObject;
  gives: { kind: "value" | "stream"; schema: z.ZodType } | { kind: "file"; mediaTypes: string[] };
  /** Refuses input that does not fit its schema. */
  run(session: Session, input: Input): Output;
}

interface Definition<In extends z.ZodObject, Output> extends Pick<UseCase, "summary" | "description"> {
  input: In;
  run(session: Session, input: z.output<In>): Output;
}

const MOST_FAULTS = 5;

export function checked<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) => (path.length ? `${path.join(".")}: ` : "") + message);
  throw new InputError(`${faults.slice(0, MOST_FAULTS).join("; ")}.`);
}

export const useCase = <In extends z.ZodObject, Out extends z.ZodType>({
  output,
  run,
  ...rest
}: Definition<In, Promise<z.output<Out>>> & { output: Out }): UseCase<z.input<In>, Promise<z.output<Out>>> => ({
  ...rest,
  gives: { kind: "value", schema: output },
  run: async (session, input) => run(session, checked(rest.input, input)),
});

/** One whose items are read only as fast as they are taken. */
export const streaming = <In extends z.ZodObject, Out extends z.ZodType>({
  item,
  run,
  ...rest
}: Definition<In, AsyncIterable<z.output<Out>>> & { item: Out }): UseCase<
  z.input<In>,
  AsyncIterable<z.output<Out>>
> => ({
  ...rest,
  gives: { kind: "stream", schema: item },
  async *run(session, input) {
    yield* run(session, checked(rest.input, input));
  },
});

export const downloading = <In extends z.ZodObject>({
  mediaTypes,
  run,
  ...rest
}: Definition<In, Promise<Download>> & { mediaTypes: string[] }): UseCase<z.input<In>, Promise<Download>> => ({
  ...rest,
  gives: { kind: "file", mediaTypes },
  run: async (session, input) => run(session, checked(rest.input, input)),
});
