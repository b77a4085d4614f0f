// Work that may take long. It belongs to the server, so it goes on whether or not its caller waits.

import { randomUUID } from "node:crypto";
import { HTTPException } from "hono/http-exception";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { isoOf } from "../../../shared/app/basics.ts";
import { Nothing } from "../../../shared/app/use-cases/inputs.ts";
import type { Call, Perform } from "../../../shared/app/use-cases/perform.ts";
import { Count, Time } from "../../../shared/app/use-cases/shapes.ts";
import { useCase } from "../../../shared/app/use-cases/use-case.ts";
import { PROGRAM } from "../../../shared/app/use-cases/wording.ts";
import { answerTo, Fault, type FaultAnswer } from "../http/faults.ts";
import { within } from "../http/within.ts";
import type { RowCache } from "../views/row-cache.ts";
import { missing } from "./parameters.ts";
import type { Routes } from "./route.ts";

/** Each may have a thread. More are refused and not queued, since a queue would be lost with the server. */
export const MOST_RUNNING = 8;
/** A result may be as large as a shop's sitemaps. */
const MOST_ENDED = 50;
/** The usual wait is below a proxy's patience, which is often a minute. */
const [USUAL_WAIT_S, LONGEST_WAIT_S] = [30, 600];

export const Waiting = z.strictObject({
  wait: z
    .int()
    .min(0)
    .max(LONGEST_WAIT_S)
    .default(USUAL_WAIT_S)
    .describe("The seconds to wait for its end. After them the answer is a task that is still running."),
});

const ListedTask = z.object({
  id: z.string(),
  operation: z.string(),
  watch: z.string().optional().describe("The watch that it adds or works on."),
  startedAt: Time,
  state: z.enum(["running", "done", "failed"]),
  done: Count.describe("The pages that it has read."),
  total: Count.describe("The pages that it is to read, as far as that is known."),
  failure: Fault.extend({ status: z.int() }).optional().describe("The error that it would have answered with."),
});

export const Task = ListedTask.extend({
  result: z.unknown().optional().describe("Once it is done: what its operation gives."),
}).meta({ id: "Task" });

export type Task = z.output<typeof Task> & { failure?: FaultAnswer | undefined };

const STOPPED: FaultAnswer = { status: 503, error: "The server was stopped. It is safe to ask again." };

export class Tasks {
  private readonly running = new Map<string, { task: Task; end: Promise<void> }>();
  private readonly ended = new LRUCache<string, Task>({ max: MOST_ENDED });

  constructor(
    private readonly cache: RowCache,
    private readonly perform: Perform,
    private readonly onFault: (error: unknown) => void,
  ) {}

  /** Gives its id. `onEnd` is called before anyone can see that it has ended. */
  start(call: Call, onEnd: () => void): string {
    if (this.running.size >= MOST_RUNNING)
      throw new HTTPException(429, { message: `${MOST_RUNNING} tasks are running. Ask again when one has ended.` });
    const { watch, name } = call.input as { watch?: string; name?: string };
    const [id, startedAt] = [randomUUID(), isoOf(this.cache.world.clock.nowMs())];
    const task: Task = {
      id,
      operation: call.name,
      watch: watch ?? name,
      startedAt,
      state: "running",
      done: 0,
      total: 0,
    };
    const end = this.cache.runs.alongside(async (signal) => {
      const ending = await this.endOf(call, task, signal);
      onEnd();
      this.ended.set(id, { ...task, ...ending });
      this.running.delete(id);
    });
    this.running.set(id, { task, end });
    return id;
  }

  /** As it stands when it ends, or after so many seconds. */
  async after(id: string, seconds: number): Promise<Task> {
    const end = this.running.get(id)?.end;
    if (end && seconds) await within(seconds * 1000, end, undefined);
    const task = this.running.get(id)?.task ?? this.ended.peek(id);
    if (!task) throw missing(`There is no such task. The server remembers its last ${MOST_ENDED}, until it stops.`);
    return task;
  }

  /** The running ones first, and of each the newest. */
  list(): z.output<typeof ListedTask>[] {
    const running = [...this.running.values()].map(({ task }) => task).reverse();
    return [...running, ...this.ended.values()].map(({ result: _, ...task }) => task);
  }

  private async endOf(call: Call, task: Task, signal: AbortSignal): Promise<Partial<Task>> {
    const onPage = (done: number, total: number): void => void Object.assign(task, { done, total });
    try {
      return { state: "done", result: await this.perform(call, { onPage, signal }) };
    } catch (error) {
      return { state: "failed", failure: signal.aborted ? STOPPED : answerTo(error as Error, PROGRAM, this.onFault) };
    }
  }
}

export const taskRoutes = (tasks: Tasks): Routes => ({
  listTasks: {
    at: "GET /tasks",
    does: useCase({
      summary: "List the long operations that are running, and the last that have ended",
      input: Nothing,
      output: z.object({ tasks: z.array(ListedTask) }),
      run: async () => ({ tasks: tasks.list() }),
    }),
  },
  getTask: {
    at: "GET /tasks/{id}",
    does: useCase({
      summary: "Wait for a long operation, and get its progress, result or error",
      input: Waiting.extend({ id: z.string() }),
      output: z.object({ task: Task }),
      run: async (_, { id, wait }) => ({ task: await tasks.after(id, wait) }),
    }),
  },
});
