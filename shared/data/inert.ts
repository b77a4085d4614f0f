import { escapeText } from "entities/escape";
import { startOf } from "../html/encode.ts";
import type { RawPage } from "../model/reader.ts";
import { formatOf } from "./format.ts";

const SHOWN_BYTES = 200_000;
const DEEPEST_INDENT = 20;
const STYLE = "margin: 12px; font: 13px/1.5 ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere";

/** The start of some data, as a page that only shows it. It need not be well formed. */
export function inertText(raw: RawPage): string {
  const start = startOf(raw, SHOWN_BYTES);
  const text = formatOf(raw) === "json" ? indented(start) : start;
  const rest = raw.bytes.length > SHOWN_BYTES ? `\n\n… Only the first ${SHOWN_BYTES / 1000} kB are shown.` : "";
  return `<!doctype html><html lang="en"><title>The answer as text</title><pre style="${STYLE}">${escapeText(text + rest)}</pre>`;
}

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"?|\{\}|\[\]|[{}[\],:]|\s+/gs;

/** Only white space changes, so that long numbers stay as they were sent. */
function indented(json: string): string {
  let depth = 0;
  const line = (): string => `\n${"  ".repeat(Math.max(0, Math.min(depth, DEEPEST_INDENT)))}`;
  return json.replace(TOKEN, (token) => {
    if (token === "{" || token === "[") depth++;
    else if (token === "}" || token === "]") depth--;
    if (/^[{[,]$/.test(token)) return token + line();
    if (/^[}\]]$/.test(token)) return line() + token;
    return token === ":" ? ": " : token.trim() ? token : depth ? "" : "\n";
  });
}
