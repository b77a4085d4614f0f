import type { Call } from "../../test/support/stack/calls.ts";
import { type Answer, answer } from "../../test/support/stack/gateway.ts";
import type { Json } from "../../test/support/stack/template.ts";

/** The due index at its least helpful: it shows no write until the invocation that made it has ended. */
export class LaggingIndex {
  readonly #shown = new Map<string, Json>();
  readonly #unshown: Json[] = [];

  note({ pk, sk, lane, dueAt }: Json): void {
    this.#unshown.push({ pk, sk, lane, dueAt });
  }

  catchUp(): void {
    for (const keys of this.#unshown.splice(0)) this.#shown.set(`${keys.pk.S} ${keys.sk.S}`, keys);
  }

  /** Undefined for any call but a query of the index. */
  answer({ input }: Call): Answer | undefined {
    if (!input.IndexName) return undefined;
    const { ":lane": lane, ":until": until } = input.ExpressionAttributeValues;
    const Items = [...this.#shown.values()]
      .filter((keys) => keys.lane?.S === lane.S && Number(keys.dueAt.N) <= Number(until.N))
      .sort((a, b) => a.dueAt.N - b.dueAt.N)
      .slice(0, input.Limit);
    return answer(200, JSON.stringify({ Items }));
  }

  /** Until then a tick of the dispatcher finds nothing. */
  get firstHostDueMs(): number {
    const hosts = [...this.#shown.values()].filter(({ pk, lane }) => lane && pk.S.startsWith("host#"));
    return Math.min(...hosts.map(({ dueAt }) => Number(dueAt.N)));
  }
}
