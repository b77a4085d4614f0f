import { createHmac } from "node:crypto";
import { InputError } from "../../errors.ts";
import type { Delivery } from "../../ports/courier.ts";
import { payloadOf } from "./payload.ts";
import { post, type Service } from "./post.ts";
import type { SendRequest } from "./sender.ts";

// The rules are those of github.com/standard-webhooks/standard-webhooks, spec/standard-webhooks.md.
const MIN_KEY_BYTES = 24;
/** Any other status may come from a receiver that is being deployed or fixed. */
const RECEIVER: Service = { name: "The webhook", isFinal: (status) => status === 410 };

export function send(attempt: SendRequest): Promise<Delivery> {
  const { channel, message, nowMs } = attempt;
  const { secret, token } = channel.options;
  const body = payloadOf(attempt);
  const timestamp = String(Math.floor(nowMs / 1000));
  const headers = {
    "webhook-id": message.id,
    "webhook-timestamp": timestamp,
    ...(secret && { "webhook-signature": signatureOf(`${message.id}.${timestamp}.${body}`, secret) }),
  };
  return post(RECEIVER, { url: new URL(channel.target), body, headers, bearer: token }, attempt);
}

/** Signs with each of several keys, so that a receiver can change over without a gap. */
function signatureOf(content: string, secret: string): string {
  const keys = secret.split(/\s+/).map(keyOf);
  return keys.map((key) => `v1,${createHmac("sha256", key).update(content).digest("base64")}`).join(" ");
}

function keyOf(secret: string): Buffer {
  const [, base64 = ""] = /^(?:whsec_)?([A-Za-z\d+/]+=*)$/.exec(secret) ?? [];
  const key = Buffer.from(base64, "base64");
  if (key.length >= MIN_KEY_BYTES) return key;
  throw new InputError(
    `The webhook's secret must be at least ${MIN_KEY_BYTES} bytes in base64; make one with: echo whsec_$(openssl rand -base64 32)`,
  );
}
