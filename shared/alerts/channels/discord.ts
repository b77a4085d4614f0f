import type { Delivery } from "../../ports/courier.ts";
import { VERSION } from "../../version.ts";
import { COLOURS, cardThatFits } from "./card.ts";
import { post, type Service } from "./post.ts";
import type { SendRequest } from "./sender.ts";
import { bodyOf, type StyledText } from "./spans.ts";

/** discord.com/developers/docs/resources/message, "Embed Limits". With a title of 256, it is below the 6,000 in all. */
const MAX_DESCRIPTION_LENGTH = 4_096;
/** discord.com/developers/docs/reference, "User Agent": any other form may be blocked. */
const USER_AGENT = `DiscordBot (wrapwatch, ${VERSION})`;
const MARKS = { bold: "**", strike: "~~", italic: "*" };

/** An error is `{message, code}`, and a 429 adds `retry_after` in seconds. */
const DISCORD: Service = {
  name: "Discord",
  isReceipt: ({ status, json }) => status === 204 || "id" in json,
  complaint: ({ json }) => json.message,
  pauseSeconds: ({ json }) => json.retry_after,
};

export function send(attempt: SendRequest): Promise<Delivery> {
  const { channel, message } = attempt;
  const card = cardThatFits(attempt, (draft) => bodyOf(draft, markdownOf).length <= MAX_DESCRIPTION_LENGTH);
  const embed = {
    title: escaped(card.subject),
    description: bodyOf(card, markdownOf) || undefined,
    color: Number.parseInt(COLOURS[message.event].slice(1), 16),
    timestamp: message.at,
  };
  const url = new URL(channel.target);
  // A path without a version means the oldest, which gives `retry_after` in milliseconds.
  url.pathname = url.pathname.replace(/^\/api\/(v\d+\/)?webhooks\//, "/api/v10/webhooks/");
  // Without it, Discord answers before it has saved the message.
  url.searchParams.set("wait", "true");
  const body = JSON.stringify({ embeds: [embed], allowed_mentions: { parse: [] } });
  return post(DISCORD, { url, body, headers: { "user-agent": USER_AGENT } }, attempt);
}

/** A link's label is never page text, as escapes do not work there (github.com/discord/discord-api-docs/issues/6185). */
function markdownOf({ text, style, url }: StyledText): string {
  const mark = style ? MARKS[style] : "";
  return `${mark}${escaped(text)}${mark}${url ? ` · [view](${url})` : ""}`;
}

const escaped = (text: string): string => text.replace(/[\\*_~`|<>[\]#]|^-|(?<=^\d+)\.(?= )/gm, "\\$&");
