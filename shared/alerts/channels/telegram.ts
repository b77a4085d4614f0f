import type { Delivery } from "../../ports/courier.ts";
import { type Card, cardThatFits } from "./card.ts";
import { escapedHtml } from "./page-text.ts";
import { type Post, post, type Service, type ServiceResponse } from "./post.ts";
import type { SendRequest } from "./sender.ts";
import { bodyOf, paragraphsOf, type StyledText } from "./spans.ts";

const PUBLIC_SERVER = "https://api.telegram.org";
/** The Bot API's limit for `sendMessage`, counted after the markup is parsed (core.telegram.org/bots/api). */
const MAX_TEXT_LENGTH = 4_096;
/** Further styles and links are dropped without a word (docs.python-telegram-bot.org, `MAX_MESSAGE_ENTITIES`). */
const MAX_ENTITIES = 100;
/** Our own bound on links, which are outside the count of characters but not without limit. */
const MAX_LINKS_LENGTH = 4_000;
/** Its links have this number, which `sendMessage` refuses (github.com/tdlib/telegram-bot-api/issues/798). */
const GENERAL_TOPIC = 1;
const TAGS = { bold: "b", strike: "s", italic: "i" };

/** An error is `{ok: false, description, parameters}`. */
const TELEGRAM: Service = {
  name: "Telegram",
  isReceipt: ({ json }) => json.ok === true,
  complaint: ({ json }) => json.description,
  pauseSeconds: (answer) => parametersOf(answer).retry_after,
};

/** A group that has become a supergroup has a new number, which the refusal gives. */
export async function send(attempt: SendRequest): Promise<Delivery> {
  let newChat: unknown;
  const complaint = (answer: ServiceResponse): unknown => {
    newChat = parametersOf(answer).migrate_to_chat_id;
    return TELEGRAM.complaint?.(answer);
  };
  const delivery = await post({ ...TELEGRAM, complaint }, postTo(attempt.channel.target, attempt), attempt);
  return Number.isInteger(newChat) ? post(TELEGRAM, postTo(String(newChat), attempt), attempt) : delivery;
}

function postTo(chat: string, attempt: SendRequest): Post {
  const { options } = attempt.channel;
  const card = cardThatFits(attempt, fits);
  const thread = Number(options.thread ?? GENERAL_TOPIC);
  const body = JSON.stringify({
    chat_id: chat,
    message_thread_id: thread === GENERAL_TOPIC ? undefined : thread,
    text: `${htmlOf({ text: card.subject, style: "bold" })}\n\n${bodyOf(card, htmlOf)}`.trimEnd(),
    parse_mode: "HTML",
    link_preview_options: { is_disabled: true },
  });
  const url = new URL(`${(options.server ?? PUBLIC_SERVER).replace(/\/$/, "")}/bot${options.token}/sendMessage`);
  return { url, body };
}

const parametersOf = ({ json }: ServiceResponse): Record<string, unknown> => Object(json.parameters);

function fits(card: Card): boolean {
  const links = card.rows.flatMap(({ url }) => url ?? []);
  const styled = paragraphsOf(card).flatMap((spans) => spans.filter(({ style }) => style));
  return (
    `${card.subject}\n\n${bodyOf(card, ({ text }) => text)}`.length <= MAX_TEXT_LENGTH &&
    1 + styled.length + links.length <= MAX_ENTITIES &&
    links.join("").length <= MAX_LINKS_LENGTH
  );
}

function htmlOf({ text, style, url }: StyledText): string {
  const styled = style ? `<${TAGS[style]}>${escapedHtml(text)}</${TAGS[style]}>` : escapedHtml(text);
  return url ? `<a href="${escapedHtml(url)}">${styled}</a>` : styled;
}
