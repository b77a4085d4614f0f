import type { Line } from "../../model/message.ts";
import { fitted } from "./fit.ts";
import { clipped } from "./page-text.ts";
import type { Fitting } from "./sender.ts";

/** github.com/standard-webhooks/standard-webhooks, spec, "Payload size". */
const MAX_BYTES = 20_000;
const SHORT = { text: 100, url: 2_000, items: 10 };

/** The message for a program, in the shape that Standard Webhooks advises. Values are as the page has them. */
export function payloadOf({ message, onFit }: Fitting): string {
  const { id, at, event, watches, subject, text = null, lines, more } = message;
  const full = { watches, subject, text, rows: lines.map(rowOf), more, shortened: false };
  const spelled = (data: typeof full): string =>
    JSON.stringify({ version: 1, id, type: `wrapwatch.${event}`, timestamp: at, data }, withWholeCharacters);
  const short = (): typeof full => ({
    ...full,
    watches: watches.slice(0, SHORT.items),
    subject: cut(subject),
    text: text && clipped(text, 5 * SHORT.text),
    rows: lines.map(shortened).map(rowOf),
    shortened: true,
  });
  const fitting = fitted(full, short, (data) => Buffer.byteLength(spelled(data)) <= MAX_BYTES);
  onFit?.(fitting.rows.length);
  return spelled(fitting);
}

/** Spelled out, so that the format does not change with the program's own types. */
function rowOf({ watch, kind, title, url, moves, rules }: Line): object {
  const fields = moves.map(({ field, before, after, percent = null }) => ({ field, before, after, percent }));
  return { watch, kind, title, url, fields, rules };
}

const cut = (text: string): string => clipped(text, SHORT.text);

function shortened(line: Line): Line {
  return {
    ...line,
    title: cut(line.title),
    url: line.url.length > SHORT.url ? "" : line.url,
    moves: line.moves.slice(0, SHORT.items).map(({ field, before, after, percent }) => ({
      field: cut(field),
      before: before && cut(before),
      after: after && cut(after),
      percent,
    })),
    rules: line.rules.slice(0, SHORT.items).map(cut),
  };
}

/** Strict parsers refuse half a surrogate pair. */
const withWholeCharacters = (_key: string, value: unknown): unknown =>
  typeof value === "string" ? value.replace(/\p{Cs}/gu, "\ufffd") : value;
