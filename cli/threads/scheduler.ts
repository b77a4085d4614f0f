import { on, once } from "node:events";
import { MessageChannel, Worker } from "node:worker_threads";
import type { Summary } from "../../shared/app/alerts.ts";
import { ExpectedError } from "../../shared/app/errors.ts";
import type { Perform } from "../../shared/app/use-cases/perform.ts";
import type { StoreOptions } from "../input/options.ts";
import { attemptEntry, type Listener } from "./log-checks.ts";
import { threadFile } from "./pool.ts";
import type { Answer, News, Order } from "./scheduler-thread.ts";
import { performInThreads } from "./tasks.ts";

/** What checks a console's watches. */
export interface Scheduler {
  /** Ends after the signal, with the checks in hand. */
  run(signal: AbortSignal, listener: Listener): Promise<void>;
  /** Checks a watch now, while it runs. Without it, the console does that itself. */
  check?(name: string, onPage: (done: number, total: number) => void): Promise<Summary>;
  /** Does the API's long operations. Without it, the console does those itself too. */
  perform?: Perform;
}

export function schedulerInThread({ stack }: StoreOptions): Scheduler {
  let thread: Worker;
  let listener: Listener | undefined;
  const ending = new AbortController();
  return {
    perform: performInThreads({ stack }, (attempt) => listener?.onEntry(attemptEntry(attempt))),
    async run(signal, { onEntry, onTick }) {
      listener = { onEntry, onTick };
      thread = new Worker(threadFile("scheduler-thread"), { workerData: { stack } });
      thread.on("message", (news: News) => (news === "tick" ? onTick() : onEntry(news)));
      signal.addEventListener("abort", () => thread.postMessage("stop" satisfies Order));
      await once(thread, "exit").finally(() => ending.abort());
    },
    async check(name, onPage) {
      const { port1: answers, port2: port } = new MessageChannel();
      thread.postMessage({ name, port } satisfies Order, [port]);
      try {
        for await (const [answer] of on(answers, "message", { signal: ending.signal }) as AsyncIterable<[Answer]>) {
          if ("summary" in answer) return answer.summary;
          if ("message" in answer) throw new ExpectedError(answer.message, answer);
          onPage(answer.done, answer.total);
        }
        throw new Error("The scheduler has stopped.");
      } finally {
        answers.close();
      }
    },
  };
}
