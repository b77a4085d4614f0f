import { InputError } from "../../errors.ts";
import type { Message } from "../../model/message.ts";
import type { Secrets } from "../../model/secrets.ts";
import type { Courier, Delivery } from "../../ports/courier.ts";
import type { Clock } from "../../ports/storage.ts";
import { createAddressGuard, ownHostsOf } from "../../web/fetch/address-guard.ts";
import { checkChannel } from "./address.ts";
import { filledChannel } from "./fill.ts";
import type { ChannelKind } from "./kinds.ts";
import { failed, type Publish, type Send, type SendRequest } from "./sender.ts";

export interface CourierOptions {
  allowPrivate: string[];
  secrets: Secrets | undefined;
  clock: Pick<Clock, "nowMs">;
  publish?: Publish | undefined;
  timeoutMs?: number | undefined;
}

/** Standard Webhooks advises 15 to 30 seconds. */
const DELIVERY_TIMEOUT_MS = 20_000;

const SENDERS: Record<ChannelKind, () => Promise<{ send: Send }>> = {
  webhook: () => import("./webhook.ts"),
  slack: () => import("./slack.ts"),
  discord: () => import("./discord.ts"),
  telegram: () => import("./telegram.ts"),
  ntfy: () => import("./ntfy.ts"),
  email: () => import("./email.ts"),
  apprise: () => import("./apprise.ts"),
  sns: () => import("./sns.ts"),
};

/** Makes one attempt for each call, and neither waits nor retries. `close` fails the attempts that are under way. */
export function createCourier(options: CourierOptions): Courier & { close(): Promise<void> } {
  const underWay = new Map<AbortController, Promise<Delivery>>();
  return {
    async deliver(address: string, message: Message): Promise<Delivery> {
      const stop = new AbortController();
      const { timeoutMs = DELIVERY_TIMEOUT_MS } = options;
      const timer = setTimeout(() => stop.abort(new Error(`No answer came within ${timeoutMs / 1000} s.`)), timeoutMs);
      const delivery = attempted(address, message, stop.signal, options);
      underWay.set(stop, delivery);
      return delivery.finally(() => {
        clearTimeout(timer);
        underWay.delete(stop);
      });
    },
    async close(): Promise<void> {
      for (const stop of underWay.keys()) stop.abort(new Error("wrapwatch stopped before an answer came."));
      await Promise.allSettled(underWay.values());
    },
  };
}

async function attempted(
  address: string,
  message: Message,
  signal: AbortSignal,
  options: CourierOptions,
): Promise<Delivery> {
  const { secrets, clock, publish, allowPrivate, timeoutMs = DELIVERY_TIMEOUT_MS } = options;
  let isWellFormed = false;
  try {
    checkChannel(address);
    isWellFormed = true;
    const channel = await filledChannel(address, secrets);
    const { send } = await SENDERS[channel.kind]();
    if (signal.aborted) return failed(signal.reason.message);
    let shownLines = message.lines.length;
    const delivery = await send({
      channel,
      message,
      onFit: (lines) => {
        shownLines = lines;
      },
      nowMs: clock.nowMs(),
      signal,
      timeoutMs,
      publish,
      ...guardsOf(allowPrivate),
    });
    if (delivery.ok && shownLines < message.lines.length) return { ok: true, shownLines };
    return !delivery.ok && signal.aborted ? failed(signal.reason.message) : delivery;
  } catch (error) {
    // A secret that is missing or unfit can be fixed while the message waits.
    if (error instanceof InputError) return failed(error.message, !isWellFormed);
    throw error;
  }
}

export function guardsOf(allowPrivate: string[]): Pick<SendRequest, "guard" | "isOwn"> {
  const guard = createAddressGuard(allowPrivate);
  return { guard, isOwn: ownHostsOf(guard) };
}
