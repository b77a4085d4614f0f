import type { Message } from "../model/message.ts";

export type Delivery =
  | {
      ok: true;
      /** Given if the service had room only for so many of the first lines. */
      shownLines?: number | undefined;
    }
  | {
      ok: false;
      /** One sentence for the owner, with no secret in it. */
      reason: string;
      /** The service refused it in a way that another attempt will not change. */
      isFinal: boolean;
      /** The pause that the service asked for. */
      retryAfterMs?: number | undefined;
    };

export interface Courier {
  /** `address` is `KIND:...`, with its secrets still references. Never rejects for a service's fault. */
  deliver(address: string, message: Message): Promise<Delivery>;
}
