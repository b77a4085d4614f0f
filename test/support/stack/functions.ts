import { type ChildProcess, fork } from "node:child_process";
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { ROOT } from "./synth.ts";
import type { Json } from "./template.ts";

export interface Invocation {
  /** The function's logical id. */
  id: string;
  memoryMb: number;
  event: Json;
  result?: Json;
  /** Set if the handler threw or its process died. */
  error?: string;
  /** Waits included, and a cold start not. */
  durationMs: number;
  cpuMs: number;
  peakMb: number;
  /** What it wrote to standard output. */
  lines: string[];
}

interface Environment {
  child: ChildProcess;
  lines: AsyncIterator<string>;
}

/** The Node that runs the bundles. CI sets the variable to one of the version that Lambda has. */
export const LAMBDA_NODE = process.env.WRAPWATCH_LAMBDA_NODE || process.execPath;

const DIED = { error: "The process died.", durationMs: 0, cpuMs: 0, peakMb: 0 };

/** A function of the template. Each environment is a process that runs its bundle, with its variables and no others. */
export class StandInFunction {
  readonly #idle: Environment[] = [];
  readonly #started: ChildProcess[] = [];

  constructor(
    readonly resource: Json,
    private readonly assembly: string,
    private readonly env: Record<string, string>,
  ) {}

  async invoke(event: unknown, aheadMs: number): Promise<Invocation> {
    const environment = this.#idle.pop() ?? this.#start();
    const { id, MemorySize: memoryMb, Timeout } = this.resource;
    const lines: string[] = [];
    environment.child.send({ event, aheadMs, awsRequestId: randomUUID(), timeoutMs: Timeout * 1000 }, () => {});
    for (;;) {
      const { done, value } = await environment.lines.next();
      if (done) return { id, memoryMb, event, lines, ...DIED };
      if (value.startsWith("\0")) {
        this.#idle.push(environment);
        return { id, memoryMb, event, lines, ...JSON.parse(value.slice(1)) };
      }
      lines.push(value);
    }
  }

  /** Kills every environment, also in mid-invocation. */
  kill(): void {
    this.#idle.length = 0;
    for (const child of this.#started.splice(0)) child.kill("SIGKILL");
  }

  #start(): Environment {
    const { Metadata, Handler, Environment } = this.resource;
    const child = fork(join(ROOT, "test/support/stack/runtime.mjs"), [Handler], {
      cwd: join(this.assembly, Metadata["aws:asset:path"]),
      env: { ...Environment.Variables, ...this.env },
      execPath: LAMBDA_NODE,
      execArgv: [],
      stdio: ["ignore", "pipe", "inherit", "ipc"],
    });
    this.#started.push(child);
    return { child, lines: createInterface(child.stdout as Readable)[Symbol.asyncIterator]() };
  }
}
