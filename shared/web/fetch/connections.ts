import { Client } from "undici";
import type { AddressGuard } from "./address-guard.ts";
import { guardedConnector } from "./guarded-connector.ts";
import { tunnelConnector } from "./tunnel.ts";

/**
 * Gives each request a connection of its own. One that idled through a pause, a long extraction or a frozen Lambda
 * may have been closed unnoticed, and a healthy site would then read as unavailable.
 */
export class Connections {
  readonly #guard: AddressGuard;
  readonly #open = new Set<Client>();

  constructor(guard: AddressGuard) {
    this.#guard = guard;
  }

  async use<Result>(
    url: URL,
    signal: AbortSignal,
    work: (client: Client) => Promise<Result>,
    proxy?: string,
  ): Promise<Result> {
    const connect = proxy
      ? tunnelConnector(new URL(proxy), this.#guard, signal)
      : guardedConnector(this.#guard, signal);
    const client = new Client(url.origin, { connect });
    this.#open.add(client);
    try {
      return await work(client);
    } finally {
      this.#open.delete(client);
      await client.destroy();
    }
  }

  /** Fails the requests that are under way. */
  async close(): Promise<void> {
    await Promise.all([...this.#open].map((client) => client.destroy()));
  }
}
