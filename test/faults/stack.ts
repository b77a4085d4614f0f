import { repairWatch } from "../../shared/checking/repair.ts";
import { dispatch } from "../../shared/scheduling/dispatch.ts";
import { workMessage } from "../../shared/scheduling/worker.ts";
import { MINUTE } from "../support/clock.ts";

export const EXHAUSTIVE = !!process.env.WRAPWATCH_EXHAUSTIVE;
const TIMEOUT_MS = 5 * MINUTE;
const VISIBILITY_MS = 30 * MINUTE;

/** One call to a port. `at` names its record or file. */
export interface Call {
  role: "dispatch" | "check" | "repair";
  name: string;
  at: string;
  isWrite: boolean;
  run(): Promise<unknown>;
  /** Ends the invocation for the stack. What this returns is pending for ever, or until `until` is fulfilled. */
  abandon(until?: Promise<unknown>): Promise<unknown>;
}

export class InjectedFault extends Error {}

/**
 * Plays a stack on `world`: the real dispatcher, workers, repairs and deliveries, with a queue between them. Every call
 * that they make goes through `intercept`, and an invocation is killed at its first call after its timeout.
 */
export function simulatedStack(
  world,
  { intercept = (call: Call) => call.run(), shuffle = undefined, splits = true } = {},
) {
  const { clock } = world;
  const queue = [];
  const stack = { timeouts: [], errors: [], tick, runFor };

  /** False if it failed or was abandoned. */
  function invoke(role: Call["role"], work): Promise<boolean> {
    const endMs = clock.nowMs() + TIMEOUT_MS;
    return new Promise((ended) => {
      let [isAbandoned, frozen] = [false, undefined];
      const abandon = (until = new Promise(() => {})) => {
        [isAbandoned, frozen] = [true, until];
        ended(false);
        return until;
      };
      const gate = async (name, at, isWrite, run) => {
        if (!isAbandoned && clock.nowMs() > endMs) void (stack.timeouts.push(role) && abandon());
        await frozen;
        return intercept({ role, name, at, isWrite, run, abandon });
      };
      work(gated(world, gate, enqueue, splits), endMs).then(
        () => ended(true),
        (error) => {
          if (!(error instanceof InjectedFault)) stack.errors.push(error);
          ended(false);
        },
      );
    });
  }

  function enqueue(role, messages) {
    for (const message of messages)
      for (const delayMs of shuffle?.delays() ?? [0]) queue.push({ role, message, atMs: clock.nowMs() + delayMs });
  }

  async function receive(entry) {
    const { role, message } = entry;
    const isDone = await invoke(role, (own, endMs) =>
      role === "repair" ? repairWatch(own, message) : workMessage(own, message, { repairs: own.repairs, endMs }),
    );
    if (!isDone) queue.push({ ...entry, atMs: clock.nowMs() + VISIBILITY_MS });
  }

  /** One run of the dispatcher, and then every message whose time has come. */
  async function tick() {
    await invoke("dispatch", (own) => dispatch(own, own.checks, { dueByMs: clock.nowMs() }));
    for (;;) {
      const ready = queue.filter(({ atMs }) => atMs <= clock.nowMs());
      if (!ready.length) return;
      const taken = shuffle?.pick(ready) ?? ready.slice(0, 1);
      for (const entry of taken) queue.splice(queue.indexOf(entry), 1);
      await Promise.all(taken.map(receive));
    }
  }

  /** Ticks on the minute, but for those minutes in which `nextDueMs` says that nothing can happen. */
  async function runFor(ms: number, nextDueMs = () => 0) {
    for (const endMs = clock.nowMs() + ms; clock.nowMs() < endMs; ) {
      await tick();
      const nextMs = Math.min(nextDueMs(), endMs, ...queue.map(({ atMs }) => atMs));
      clock.advance(Math.max(MINUTE, nextMs - clock.nowMs()));
    }
  }

  return stack;
}

/** With `splits`, as on DynamoDB, the writes of one `putEach` or `delete` are each a call, and may stop anywhere. */
function gated(world, gate, enqueue, splits: boolean) {
  const { table, archive, fetcher, courier } = world;
  const at = ({ partition, id }) => `${partition} ${id}`;
  const put = (item, condition) => gate("put", at(item), true, () => table.put(item, condition));
  const queueOf = (role) => ({ send: (messages) => gate("send", role, true, async () => enqueue(role, messages)) });
  return {
    ...world,
    table: {
      get: (address) => gate("get", at(address), false, () => table.get(address)),
      due: (lane, ...rest) => gate("due", lane, false, () => table.due(lane, ...rest)),
      async *list(partition, range) {
        await gate("list", partition, false, async () => {});
        yield* table.list(partition, range);
      },
      put,
      async putEach(writes) {
        if (!splits) return gate("putEach", "", true, () => table.putEach(writes));
        for (const { item, condition } of writes) await put(item, condition);
      },
      async delete(addresses) {
        for (const address of addresses) await gate("delete", at(address), true, () => table.delete([address]));
      },
    },
    archive: {
      get: (name) => gate("read", name, false, () => archive.get(name)),
      put: (name, bytes) => gate("archive", name, true, () => archive.put(name, bytes)),
      deleteFolder: (folder) => gate("clear", folder, true, () => archive.deleteFolder(folder)),
    },
    fetcher: {
      fetchPage: (request, hostState) => gate("fetch", request.url, false, () => fetcher.fetchPage(request, hostState)),
    },
    courier: { deliver: (address, message) => gate("deliver", address, true, () => courier.deliver(address, message)) },
    checks: queueOf("check"),
    repairs: queueOf("repair"),
  };
}
