// One long operation of the API. It has a thread and a connection to the store of its own, so that learning a large page
// or replaying a year keeps neither the console nor the scheduler waiting.
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import type { Attempt } from "../../shared/app/alerts.ts";
import { ExpectedError } from "../../shared/app/errors.ts";
import { type Call, performIn } from "../../shared/app/use-cases/perform.ts";
import type { StoreOptions } from "../input/options.ts";
import { withWorld } from "../input/world.ts";

export interface Order extends StoreOptions {
  call: Call;
}

/** A fault of the program's own ends the thread instead. */
export type Report =
  | { done: number; total: number }
  | { attempt: Attempt }
  | { result: unknown }
  | Pick<ExpectedError, "name" | "message" | "remedy">;

const parent = parentPort as MessagePort;
const { call, stack } = workerData as Order;
const stopping = new AbortController();
const report = (news: Report): void => parent.postMessage(news);
const watcher = { signal: stopping.signal, onPage: (done: number, total: number) => report({ done, total }) };
const onAttempt = (attempt: Attempt): void => report({ attempt });

parent.once("message", () => stopping.abort());
try {
  report({ result: await withWorld({ stack }, (world) => performIn(world, onAttempt)(call, watcher)) });
} catch (error) {
  if (!(error instanceof ExpectedError)) throw error;
  report({ name: error.name, message: error.message, remedy: error.remedy });
}
parent.close();
