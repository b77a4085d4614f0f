import type { Delivery } from "../../ports/courier.ts";
import { type Card, cardThatFits } from "./card.ts";
import { escapedHtml } from "./page-text.ts";
import { post, type Service } from "./post.ts";
import type { SendRequest } from "./sender.ts";
import { paragraphsOf, plainBodyOf, type StyledText } from "./spans.ts";

/** api.slack.com/reference/block-kit/blocks, which also allows a header 150 characters. */
const MAX_BLOCKS = 50;
/**
 * Not documented: blocks of about 13,200 characters in all are refused (github.com/slackapi/bolt-js/issues/2509).
 * How other scripts count is unknown, and a refusal is final, so we count bytes.
 */
const MAX_BLOCKS_BYTES = 12_000;

/** Slack cuts a longer message into several. */
const MAX_TEXT_LENGTH = 4_000;

/** A hook answers with one word, such as `channel_is_archived`, and a workflow with `{ok, error}`. */
const SLACK: Service = {
  name: "Slack",
  isReceipt: ({ text, json }) => text.trim() === "ok" || json.ok === true,
  complaint: ({ text, json }) => json.error ?? /^[a-z_]+$/.exec(text.trim())?.[0],
};

export function send(attempt: SendRequest): Promise<Delivery> {
  const url = new URL(attempt.channel.target);
  const bodyOf = /^\/(triggers|workflows)\//.test(url.pathname) ? workflowBodyOf : hookBodyOf;
  return post(SLACK, { url, body: bodyOf(attempt) }, attempt);
}

/** A workflow takes variables of plain text, and no blocks. */
function workflowBodyOf(attempt: SendRequest): string {
  const textOf = (card: Card): string => `${card.subject}\n\n${plainBodyOf(card)}`.trimEnd();
  const card = cardThatFits(attempt, (draft) => textOf(draft).length <= MAX_TEXT_LENGTH);
  return JSON.stringify({ subject: card.subject, text: textOf(card) });
}

function hookBodyOf(attempt: SendRequest): string {
  const card = cardThatFits(attempt, fits);
  return JSON.stringify({
    // Shown in notifications. Slack's three control characters are escaped as in HTML.
    text: escapedHtml(card.subject),
    mrkdwn: false,
    blocks: blocksOf(card),
    unfurl_links: false,
    unfurl_media: false,
  });
}

function fits(card: Card): boolean {
  const blocks = blocksOf(card);
  return blocks.length <= MAX_BLOCKS && Buffer.byteLength(JSON.stringify(blocks)) <= MAX_BLOCKS_BYTES;
}

/** Rich text is never parsed, while mrkdwn has no escape for `*`, `_` or `~`. */
function blocksOf(card: Card): object[] {
  return [
    { type: "header", text: { type: "plain_text", text: card.subject, emoji: false } },
    ...paragraphsOf(card).map((spans) => ({
      type: "rich_text",
      elements: [{ type: "rich_text_section", elements: spans.map(elementOf) }],
    })),
  ];
}

function elementOf({ text, style, url }: StyledText): object {
  return { type: url ? "link" : "text", text, url, style: style && { [style]: true } };
}
