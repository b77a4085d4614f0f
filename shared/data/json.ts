import { cutShort, DataError, MOST_DEPTH, MOST_ROWS, MOST_VALUES, tooDeep, tooMany } from "./tree.ts";

/** What servers put before JSON so that it cannot be run as a script, or so that it is. */
const PREFIX = String.raw`(?:\)\]\}',?|while ?\(1\);|for ?\(;;\);|(?:/\*\*/ ?)?[\w$.]{1,100}\()`;
const OPENING = String.raw`(?:\{\s*(?:["}]|$)|\[\s*(?:[[{"]|\]\s*$|-?[\d.]+\s*,|(?:true|false|null)\b|$))`;

const JSON_START = new RegExp(String.raw`^(${PREFIX}\s*)?${OPENING}`);
const COMMENTS = /^(?:(?:\/\*.*?(?:\*\/|$)|\/\/[^\n]*|<!--.*?(?:-->|$))\s*){1,100}/s;
const FENCE = /^```\w*\s+/;

/** Without the comments before it, and without a Markdown fence that is around all of it. */
function unwrapped(given: string): string {
  const text = given.trim().replace(COMMENTS, "");
  if (!FENCE.test(text)) return text;
  const end = text.indexOf("\n```");
  return end >= 0 && end + 4 < text.length ? text : text.slice(0, end < 0 ? undefined : end).replace(FENCE, "");
}

export const startsAsJson = (text: string): boolean => JSON_START.test(unwrapped(text));

/** From here on, a whole number may lose digits as a float. */
const LONG_NUMBER = 16;

/** One JSON value, or an array of them where there are several, as in JSON Lines. Long ids come as text. */
export function decodeJson(given: string): unknown {
  const trimmed = unwrapped(given);
  const prefix = JSON_START.exec(trimmed)?.[1] ?? "";
  const text = prefix.trimEnd().endsWith("(") ? trimmed.replace(/\);?$/, "") : trimmed;
  const values = topValuesIn(text, prefix.length).map((source, at, { length }) => {
    try {
      return JSON.parse(source);
    } catch (error) {
      throw malformed(`${length > 1 ? `in its value ${at + 1}, ` : ""}${faultOf(error as Error)}`);
    }
  });
  return values.length === 1 ? values[0] : values;
}

const malformed = (fault: string): DataError => new DataError("malformed", `The JSON is malformed: ${fault}.`);

/** The engine's message quotes the text around the fault, which may be long. */
const faultOf = ({ message }: Error): string =>
  message.replace(/, (?:\.\.\.)?".*$| in JSON/s, "").replace(/^./, (first) => first.toLowerCase());

/** The text of each outermost object or array. Limits are met here, before anything is built. */
function topValuesIn(text: string, from: number): string[] {
  const values: string[] = [];
  let [depth, commas, copied, source] = [0, 0, from, ""];
  for (let at = from; at < text.length; at++) {
    const character = text[at] as string;
    if (character === "{" || character === "[") {
      if (!depth) [copied, source] = [at, ""];
      if (++depth > MOST_DEPTH) throw tooDeep();
    } else if (!depth) {
      if (character <= " " || character === ",") continue;
      // Caches sign what they serve with a comment at its end.
      if (values.length && !text.slice(at).replace(COMMENTS, "")) break;
      throw malformed(`it has other text at position ${at}`);
    } else if (character === "}" || character === "]") {
      if (!--depth && values.push(source + text.slice(copied, at + 1)) > MOST_ROWS) throw tooMany(MOST_ROWS, "rows");
    } else if (character === ",") {
      if (++commas >= MOST_VALUES) throw tooMany(MOST_VALUES, "values");
    } else if (character === '"') at = endOfString(text, at);
    else if (character === "-" || (character >= "0" && character <= "9")) {
      const end = endOfNumber(text, at);
      if (end - at >= LONG_NUMBER && /^-?\d+$/.test(text.slice(at, end)))
        [source, copied] = [`${source}${text.slice(copied, at)}"${text.slice(at, end)}"`, end];
      at = end - 1;
    }
  }
  if (depth) throw cutShort("JSON", "it ends inside an object or an array");
  return values;
}

function endOfString(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let escapes = 0;
    while (text[at - escapes - 1] === "\\") escapes++;
    if (escapes % 2 === 0) return at;
  }
  return text.length;
}

const NUMBER = /[-+.\deE]+/y;

function endOfNumber(text: string, start: number): number {
  NUMBER.lastIndex = start;
  NUMBER.test(text);
  return NUMBER.lastIndex;
}
