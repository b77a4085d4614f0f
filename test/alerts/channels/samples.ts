import { onTestFinished } from "vitest";
import { type CourierOptions, createCourier } from "../../../shared/alerts/channels/courier.ts";
import { filledChannel } from "../../../shared/alerts/channels/fill.ts";
import { CHANNEL_KINDS, type ChannelKind } from "../../../shared/alerts/channels/kinds.ts";
import { envSecrets } from "../../../shared/backends/local/env-secrets.ts";
import type { Line, Message } from "../../../shared/model/message.ts";
import { systemClock } from "../../../shared/ports/system-clock.ts";
import type { StandIn } from "./services.ts";

export const ALL_KINDS = Object.keys(CHANNEL_KINDS) as ChannelKind[];
export const KINDS_FOR_PEOPLE = ALL_KINDS.filter((kind) => kind !== "webhook");

export const lineOf = (line: Partial<Line> = {}): Line => ({
  watch: "teas",
  kind: "changed",
  title: "Sencha 100 g",
  url: "https://shop.example/sencha?size=100&pack=1",
  moves: [{ field: "price", before: "€12.00", after: "€9.00", percent: -25 }],
  rules: ["price below 10"],
  ...line,
});

export const messageOf = (message: Partial<Message> = {}): Message => ({
  id: "msg_1",
  at: "2026-03-01T09:30:00.000Z",
  event: "changes",
  watches: ["teas"],
  subject: "teas: 1 changed",
  lines: [lineOf()],
  more: 0,
  ...message,
});

export function closedAfterTest<Thing extends { close(): Promise<void> }>(thing: Thing): Thing {
  onTestFinished(() => thing.close());
  return thing;
}

export function courierFor({ env = {}, publish }: Partial<StandIn> = {}, options: Partial<CourierOptions> = {}) {
  const defaults = { allowPrivate: ["127.0.0.1"], secrets: envSecrets(env), clock: systemClock, publish };
  return closedAfterTest(createCourier({ ...defaults, ...options }));
}

/** All but the guards, so that a test can pass a loopback server off as a public one. */
export async function attemptAt({ address, env }: StandIn) {
  const channel = await filledChannel(address, envSecrets(env));
  return {
    channel,
    message: messageOf(),
    nowMs: 0,
    timeoutMs: 20_000,
    signal: new AbortController().signal,
    publish: undefined,
  };
}
