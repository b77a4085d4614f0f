import type { Delivery } from "../../ports/courier.ts";
import { shownStatus } from "../../web/fetch/fetch-error.ts";
import { causeOf } from "../../web/fetch/network-errors.ts";
import { type Card, cardThatFits } from "./card.ts";
import { headline } from "./page-text.ts";
import { payloadOf } from "./payload.ts";
import { failed, quotable, type SendRequest } from "./sender.ts";
import { plainBodyOf } from "./spans.ts";

// The SNS API reference, Publish: a subject of under 100 characters, and 256 KiB for body and attributes together.
const MAX_SUBJECT_LENGTH = 99;
const MAX_BODY_BYTES = 250_000;

const FINAL_ERROR = /^(NotFound|InvalidParameter|AuthorizationError|Validation)/;
const ADVICE: [name: RegExp, advice: string][] = [
  [/^NotFound/, "there is no such topic"],
  [/^AuthorizationError/, "these credentials lack sns:Publish on the topic"],
  [/^CredentialsProviderError/, "no AWS credentials were found; set AWS_PROFILE or sign in"],
];

export async function send(attempt: SendRequest): Promise<Delivery> {
  const { channel, message, publish, signal } = attempt;
  if (!publish) return failed("This program was given no way to publish to SNS.", true);
  const { id, event, watches } = message;
  const publication = {
    topicArn: channel.target,
    id,
    subject: headline(message.subject, MAX_SUBJECT_LENGTH),
    body: channel.options.format === "json" ? payloadOf(attempt) : textOf(attempt),
    attributes: { event, id, ...(watches.length === 1 && { watch: watches.join() }) },
  };
  try {
    await publish(publication, signal);
    return { ok: true };
  } catch (error) {
    const { name, message: words, $metadata } = error as Error & { $metadata?: { httpStatusCode?: number } };
    const status = $metadata?.httpStatusCode;
    const advice = ADVICE.find(([pattern]) => pattern.test(name))?.[1];
    const cause = advice ?? (status ? `${shownStatus(status)}, ${quotable(words, channel)}` : causeOf(error));
    return failed(`SNS did not take the message: ${cause}.`, FINAL_ERROR.test(name));
  }
}

function textOf(attempt: SendRequest): string {
  const spelled = (card: Card): string =>
    [card.subject, plainBodyOf(card), `Time: ${attempt.message.at}`].filter(Boolean).join("\n\n");
  return spelled(cardThatFits(attempt, (card) => Buffer.byteLength(spelled(card)) <= MAX_BODY_BYTES));
}
