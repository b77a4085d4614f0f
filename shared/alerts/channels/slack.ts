import type { Delivery } from "../../ports/courier.ts";
import { type Card, cardThatFits } from "./card.ts";
import { escapedHtml } from "./page-text.ts";
import { post, type Service } from "./post.ts";
import type { SendRequest } from "./sender.ts";
import { paragraphsOf, type StyledText } from "./spans.ts";

/** api.slack.com/reference/block-kit/blocks, which also allows a header 150 characters. */
const MAX_BLOCKS = 50;
/**
 * Not documented: blocks of about 13,200 characters in all are refused (github.com/slackapi/bolt-js/issues/2509).
 * How other scripts count is unknown, and a refusal is final, so we count bytes.
 */
const MAX_BLOCKS_BYTES = 12_000;

/** A hook answers with one word, such as `channel_is_archived`, and a 429 has `Retry-After`. */
const SLACK: Service = {
  name: "Slack",
  isReceipt: ({ text }) => text.trim() === "ok",
  complaint: ({ text }) => /^[a-z_]+$/.exec(text.trim())?.[0],
};

export function send(attempt: SendRequest): Promise<Delivery> {
  const card = cardThatFits(attempt.message, fits);
  const body = JSON.stringify({
    // Shown in notifications. Slack's three control characters are escaped as in HTML.
    text: escapedHtml(card.subject),
    mrkdwn: false,
    blocks: blocksOf(card),
    unfurl_links: false,
    unfurl_media: false,
  });
  return post(SLACK, { url: new URL(attempt.channel.target), body }, attempt);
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
