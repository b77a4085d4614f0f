import type { Message } from "../../model/message.ts";
import type { Delivery } from "../../ports/courier.ts";
import { type Card, cardThatFits } from "./card.ts";
import { isLasting, post, type Service } from "./post.ts";
import type { SendRequest } from "./sender.ts";
import { plainBodyOf } from "./spans.ts";

/** Apprise cuts a body, without a word, to what each service takes. Discord's 2,000 is the least of the usual chats. */
const MAX_LENGTH = 2_000;

const TYPES: Record<Message["event"], "info" | "success" | "warning" | "failure"> = {
  changes: "info",
  digest: "info",
  report: "info",
  test: "info",
  broken: "failure",
  unavailable: "warning",
  partial: "warning",
  repaired: "success",
  recovered: "success",
  believed: "warning",
};

/** github.com/caronc/apprise-api, "API Response Codes". Both can be mended on the server while the message waits. */
const MEANINGS: Record<number, string> = {
  204: "it has no service under that key or at those addresses, and sent nothing",
  424: "one of its services failed, or none has that tag; see the Apprise server's log",
};

const APPRISE: Service = {
  name: "Apprise",
  isReceipt: ({ status, text }) => status === 200 && !/<(!doctype|html|h1|form)\b/i.test(text),
  complaint: ({ status, json }) => MEANINGS[status] ?? json.error,
  isFinal: (status) => !MEANINGS[status] && isLasting(status),
};

export function send(attempt: SendRequest): Promise<Delivery> {
  const { channel, message } = attempt;
  const { tag, urls } = channel.options;
  const textOf = (card: Card): string => plainBodyOf(card) || card.subject;
  const card = cardThatFits(attempt, (draft) => `${draft.subject}\r\n${textOf(draft)}`.length <= MAX_LENGTH);
  const notice = { title: card.subject, body: textOf(card), type: TYPES[message.event], format: "text", tag, urls };
  const headers = { accept: "application/json" };
  return post(APPRISE, { url: new URL(channel.target), body: JSON.stringify(notice), headers }, attempt);
}
