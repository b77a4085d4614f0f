// A use case by its name, for a host that carries a call to another thread.

import type { World } from "../../ports/world.ts";
import * as USE_CASES from "./all.ts";
import type { Session } from "./use-case.ts";
import { progressUntil } from "./use-case.ts";
import { PROGRAM } from "./wording.ts";

/** It is plain data, and so is its result. */
export interface Call {
  name: keyof typeof USE_CASES;
  input: unknown;
}

export interface Watcher {
  onPage(done: number, total: number): void;
  /** Ends the work after the page in hand. The pages that it did not reach keep their schedule. */
  signal: AbortSignal;
}

export type Perform = (call: Call, watcher: Watcher) => Promise<unknown>;

/** For a caller that is not on this machine. */
export const performIn =
  (world: World, onAttempt?: Session["onAttempt"]): Perform =>
  async ({ name, input }, { onPage, signal }) => {
    const progress = progressUntil(signal, onPage);
    return new Map(Object.entries(USE_CASES))
      .get(name)
      ?.run({ world, wording: PROGRAM, progress, signal, onAttempt }, input as never);
  };
