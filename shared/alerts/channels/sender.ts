import type { Message } from "../../model/message.ts";
import type { Delivery } from "../../ports/courier.ts";
import type { AddressGuard } from "../../web/fetch/address-guard.ts";
import { printable } from "../../web/fetch/fetch-error.ts";
import type { FilledChannel } from "./fill.ts";

export interface Publication {
  topicArn: string;
  id: string;
  subject: string;
  body: string;
  attributes: Record<string, string>;
}

/** Rejects with the error of the AWS SDK. */
export type Publish = (publication: Publication, signal: AbortSignal) => Promise<void>;

/** One attempt at one message. */
export interface SendRequest {
  channel: FilledChannel;
  message: Message;
  /** Is told how many of its lines there was room for. */
  onFit?: ((lines: number) => void) | undefined;
  nowMs: number;
  /** Ends the attempt, after `timeoutMs` at the latest. */
  signal: AbortSignal;
  timeoutMs: number;
  guard: AddressGuard;
  /** Permits only the private hosts that the owner listed, which may be sent a secret without TLS. */
  isOwn: AddressGuard;
  publish: Publish | undefined;
}

export type Fitting = Pick<SendRequest, "message" | "onFit">;

export type Send = (attempt: SendRequest) => Promise<Delivery>;

/** A shorter piece of a secret could be a word of the sentence. */
const SECRET_PIECE = /[\w-]{10,}/g;

export const failed = (reason: string, isFinal = false): Delivery & { ok: false } => ({ ok: false, reason, isFinal });

/** A server's own words, safe to store and show even if they repeat what it was sent. */
export function quotable(words: string, { secrets }: FilledChannel): string {
  const spellings = secrets.flatMap((secret) => [
    secret,
    encodeURIComponent(secret),
    ...(secret.match(SECRET_PIECE) ?? []),
  ]);
  const masked = spellings.reduce((rest, secret) => rest.replaceAll(secret, "REDACTED"), words);
  return printable(masked.replace(/\s+/g, " ")).replace(/(?<!\.)\.$/, "");
}
