import type { Message } from "../../model/message.ts";
import type { Delivery } from "../../ports/courier.ts";
import { type Card, cardThatFits } from "./card.ts";
import { post, type Service } from "./post.ts";
import type { SendRequest } from "./sender.ts";
import { plainBodyOf } from "./spans.ts";

const PUBLIC_SERVER = "https://ntfy.sh";
/** docs.ntfy.sh/publish/#limitations: a longer message becomes an attachment. We hold the whole request to it. */
const MAX_BYTES = 4_096;
const MAX_CLICK_LENGTH = 500;

/** ntfy shows these as emoji before the title. */
const TAGS: Record<Message["event"], string> = {
  changes: "bell",
  digest: "newspaper",
  report: "bar_chart",
  test: "wave",
  broken: "rotating_light",
  unavailable: "warning",
  partial: "grey_question",
  repaired: "wrench",
  recovered: "white_check_mark",
  believed: "wastebasket",
};

/** An error is `{code, http, error}` (github.com/binwiederhier/ntfy, server/errors.go). */
const NTFY: Service = { name: "ntfy", isReceipt: ({ json }) => "id" in json, complaint: ({ json }) => json.error };

/** Publishes JSON to the server's root, so that page text is in no header. Markdown is off unless asked for. */
export function send(attempt: SendRequest): Promise<Delivery> {
  const { channel, message } = attempt;
  const { target, options } = channel;
  const url = new URL(target.includes("/") ? target : `${PUBLIC_SERVER}/${target}`);
  const topic = url.pathname.slice(url.pathname.lastIndexOf("/") + 1);
  url.pathname = url.pathname.slice(0, -topic.length);
  const settings = { topic, tags: [TAGS[message.event]], priority: options.priority && Number(options.priority) };
  const bodyOf = (card: Card): string =>
    JSON.stringify({
      ...settings,
      title: card.subject,
      message: plainBodyOf(card) || card.subject,
      click: clickOf(card),
    });
  const body = bodyOf(cardThatFits(attempt, (card) => Buffer.byteLength(bodyOf(card)) <= MAX_BYTES));
  return post(NTFY, { url, body, bearer: options.token }, attempt);
}

/** With several rows, a tap should show them all. */
function clickOf({ rows, more }: Card): string | undefined {
  const url = rows.length + more === 1 ? rows[0]?.url : undefined;
  return url && url.length <= MAX_CLICK_LENGTH ? url : undefined;
}
