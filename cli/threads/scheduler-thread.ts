// The scheduler of `serve`, with the checks that its console asks for. It has a thread and a connection to the store of
// its own, so that comparing and writing a large page's rows never keeps the console from answering.
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import type { Summary } from "../../shared/app/alerts.ts";
import type { World } from "../../shared/app/basics.ts";
import { checkNow } from "../../shared/app/check.ts";
import type { ExpectedError } from "../../shared/app/errors.ts";
import { withWorld } from "../input/world.ts";
import { catchWarnings, type Entry } from "../print/log.ts";
import { logChecks } from "./log-checks.ts";
import { withPool } from "./pool.ts";

export type Order = "stop" | { name: string; port: MessagePort };

/** What is said to the parent. */
export type News = "tick" | Entry;

/** What is said on an order's port. */
export type Answer = { done: number; total: number } | { summary: Summary } | Pick<ExpectedError, "message" | "remedy">;

const parent = parentPort as MessagePort;
const stopping = new AbortController();
const tell = (news: News): void => parent.postMessage(news);

async function check(world: World, name: string, say: (answer: Answer) => void): Promise<void> {
  const onPage = (done: number, total: number): void => {
    stopping.signal.throwIfAborted();
    say({ done, total });
  };
  try {
    say({ summary: (await checkNow(world, name, { onPage })).summary });
  } catch (error) {
    const { message, remedy } = error as ExpectedError;
    say({ message, remedy });
  }
}

async function schedule(world: World): Promise<void> {
  const checks = new Set<Promise<unknown>>();
  parent.on("message", (order: Order) => {
    if (order === "stop") return stopping.abort();
    const work: Promise<unknown> = check(world, order.name, (answer) => order.port.postMessage(answer)).then(() =>
      checks.delete(work),
    );
    checks.add(work);
  });
  await logChecks(world, stopping.signal, { onEntry: tell, onTick: () => tell("tick") });
  await Promise.all(checks);
}

catchWarnings(tell);
await withWorld(workerData, (world) => withPool(world, false, schedule));
parent.close();
