import type { Socket } from "node:net";

/** Longer than a usual pause between two requests, and too short for a router to forget a connection. */
const LONGEST_IDLE_MS = 8000;

interface Kept {
  socket: Socket;
  /** The origin, and the proxy if there is one. */
  route: string;
  /** By the wall clock, which goes on while a laptop sleeps or a Lambda is frozen. */
  sinceMs: number;
  timer: NodeJS.Timeout;
  drop(): void;
}

/** For each caller, the connection of its last request. */
export class KeptSockets {
  readonly #byCaller = new Map<object, Kept>();

  keep(caller: object, route: string, socket: Socket): void {
    this.drop(caller);
    const drop = (): void => this.drop(caller);
    this.#byCaller.set(caller, {
      socket,
      route,
      drop,
      sinceMs: Date.now(),
      timer: setTimeout(drop, LONGEST_IDLE_MS).unref(),
    });
    // What comes unasked would be taken for the next answer.
    socket.on("data", drop).on("end", drop).on("close", drop).unref();
  }

  /** The caller's connection, if it leads there and is fresh. Any other is closed. */
  take(caller: object, route: string | undefined): Socket | undefined {
    const kept = this.#byCaller.get(caller);
    if (!kept) return undefined;
    const { socket, drop } = kept;
    this.#byCaller.delete(caller);
    clearTimeout(kept.timer);
    socket.off("data", drop).off("end", drop).off("close", drop);
    const isFresh = Math.abs(Date.now() - kept.sinceMs) < LONGEST_IDLE_MS && socket.writable && !socket.readableLength;
    if (kept.route === route && isFresh) return socket.ref();
    socket.destroy();
    return undefined;
  }

  drop(caller: object): void {
    this.take(caller, undefined);
  }

  dropAll(): void {
    for (const caller of this.#byCaller.keys()) this.drop(caller);
  }
}
