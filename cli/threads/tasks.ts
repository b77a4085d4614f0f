import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { Attempt } from "../../shared/app/alerts.ts";
import { ExpectedError, InputError, NameTakenError, NotFoundError, PageError } from "../../shared/app/errors.ts";
import type { Perform } from "../../shared/app/use-cases/perform.ts";
import type { StoreOptions } from "../input/options.ts";
import { threadFile } from "./pool.ts";
import type { Order, Report } from "./task-thread.ts";

const ERRORS: Record<string, typeof ExpectedError> = { InputError, NameTakenError, NotFoundError, PageError };

/** As a reader's thread has. One that needs more fails alone, and the server goes on. */
const MEMORY_MB = 2000;

/** Gives each of the API's long operations a thread. */
export const performInThreads =
  ({ stack }: StoreOptions, onAttempt: (attempt: Attempt) => void): Perform =>
  async (call, { onPage, signal }) => {
    const options = {
      workerData: { stack, call } satisfies Order,
      resourceLimits: { maxOldGenerationSizeMb: MEMORY_MB },
    };
    const thread = new Worker(threadFile("task-thread"), options);
    const stop = (): void => thread.postMessage("stop");
    let ending: Exclude<Report, { done: number } | { attempt: Attempt }> | undefined;
    thread.on("message", (report: Report) => {
      if ("done" in report) onPage(report.done, report.total);
      else if ("attempt" in report) onAttempt(report.attempt);
      else ending = report;
    });
    signal.addEventListener("abort", stop);
    await once(thread, "exit").finally(() => signal.removeEventListener("abort", stop));
    if (!ending) throw new Error("The operation's thread ended without an answer.");
    if ("result" in ending) return ending.result;
    throw new (ERRORS[ending.name] ?? ExpectedError)(ending.message, ending);
  };
