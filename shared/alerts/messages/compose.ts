import { sumBy } from "../../lists.ts";
import type { HealthEvent, Message } from "../../model/message.ts";
import { counted } from "../../text.ts";
import { foremost, type News } from "./lines.ts";
import { describeMove } from "./moves.ts";

type Stamp = Pick<Message, "id" | "at">;

const VERDICTS: Record<HealthEvent, string> = {
  broken: "is broken",
  repaired: "was repaired",
  unavailable: "is unavailable",
  partial: "has unsure values",
  recovered: "has recovered",
  believed: "has lost rows for good",
};

const LONGEST_REASON = 4000;

export function healthMessage(stamp: Stamp, watch: string, event: HealthEvent, reason: string): Message {
  const text = reason.slice(0, LONGEST_REASON).replace(/\p{Cs}$/u, "");
  return { ...stamp, event, watches: [watch], subject: `${watch} ${VERDICTS[event]}`, text, lines: [], more: 0 };
}

export function changesMessage(stamp: Stamp, watch: string, news: News & Pick<Message, "text">): Message {
  return { ...stamp, event: "changes", watches: [watch], subject: `${watch}: ${gistOf(news)}`, ...news };
}

/** A single row is told whole, since a phone shows little but the subject. */
function gistOf({ lines, more }: News): string {
  const [line] = lines;
  if (!line || lines.length + more > 1) return counted(lines.length + more, "change");
  const [move] = [...line.moves.filter(({ percent }) => percent), ...line.moves];
  const gist =
    move?.isExcerpt && line.moves.length === 1
      ? describeMove(move, line.kind)
      : `${line.title}${line.kind === "changed" ? "" : ` ${line.kind}`}${move ? `, ${describeMove(move, line.kind)}` : ""}`;
  return gist.length <= 100 ? gist.replace(/\s+/g, " ") : "1 change";
}

/** Several messages as one, under an id that comes from the first. `digest` is how often one is sent. */
export function gathered(messages: Message[], digest?: "hourly" | "daily", mostLines?: number): Message {
  const first = messages[0] as Message;
  const watches = [...new Set(messages.flatMap((message) => message.watches))].sort();
  const text = messages.findLast((message) => message.text)?.text;
  const more = sumBy(messages, (message) => message.more);
  const news = { ...foremost({ lines: messages.flatMap(({ lines }) => lines), more }, mostLines), text };
  const stamp = { id: first.id, at: (messages.at(-1) as Message).at };
  if (!digest) return changesMessage(stamp, watches[0] as string, news);
  const where = watches.length > 3 ? `${watches.length} watches` : watches.join(", ");
  const subject = `${digest === "daily" ? "Daily" : "Hourly"} digest: ${counted(news.lines.length + news.more, "change")} in ${where}`;
  return { ...stamp, id: first.id.replace(/^(digest-)?/, "digest-"), event: "digest", watches, subject, ...news };
}

export function testMessage(stamp: Stamp): Message {
  const moves = [{ field: "price", before: "£7.50", after: "£6.00", percent: -20 }];
  return {
    ...stamp,
    event: "test",
    watches: [],
    subject: "A test of this channel",
    text: "The channel works. An alert about a row looks like this.",
    lines: [
      { watch: "example", kind: "changed", title: "Sencha", url: "https://shop.example/sencha", moves, rules: [] },
    ],
    more: 0,
  };
}
