import { isMembers } from "../json.ts";
import type { Example } from "../values/value.ts";
import { trimValue } from "./cells.ts";
import { checkNames, completeExamples, type GivenExample, isMetadata, type Refuse } from "./fields.ts";
import { lineAt, quotedCell, refusalAt } from "./source.ts";
import { plainNumber } from "./workbook.ts";

const SHAPE = 'Give an array of objects, such as [{"name": "Soda", "price": "0.75 EUR"}].';
const JSON_START = /^\s*(?:\{\s*["'}]|\[\s*[{["\]])/;
const DOUBLE_DIGITS = 17;

export function isJson(text: string, fileName: string): boolean {
  return /\.(?:jsonl?|ndjson)$/i.test(fileName) || JSON_START.test(text);
}

/** Reads an array of objects, one object, or JSON Lines. */
export function examplesOfJson(text: string, fileName: string): Example[] {
  const refuse: Refuse = (message) => refusalAt(fileName, undefined, message);
  const given = valuesOfJson(text, fileName).map(({ value, line }, i) =>
    exampleOf(value, (fault) => refusalAt(fileName, line, line ? fault : `in example ${i + 1}, ${fault}`)),
  );
  return completeExamples(given, refuse);
}

/** The values of an array, of one object or of JSON Lines, each with its line if that is known. */
export function valuesOfJson(text: string, fileName: string): { value: unknown; line?: number }[] {
  if (!isJsonLines(text)) return itemsOf(parse(text, fileName)).map((value) => ({ value }));
  return text
    .split("\n")
    .flatMap((line, i) => (line.trim() ? [{ value: parse(line, fileName, i + 1), line: i + 1 }] : []));
}

function isJsonLines(text: string): boolean {
  const [first = "", ...others] = text.trim().split("\n", 2);
  return others.length > 0 && first.startsWith("{") && first.trimEnd().endsWith("}");
}

function parse(text: string, fileName: string, line?: number): unknown {
  try {
    return text.trim() === "" ? [] : JSON.parse(text.trim());
  } catch (error) {
    const [cause = "", position] = (error as Error).message.split(/ (?:in JSON )?at position |, (?:\.\.\.)?"/);
    const offset = Number.parseInt(position ?? "", 10) + text.search(/\S/);
    const where = line ?? (Number.isNaN(offset) ? undefined : lineAt(text, offset));
    const advice = "JSON needs double quotation marks, and allows no comments and no comma before a closing bracket.";
    throw refusalAt(fileName, where, `this is not valid JSON (${cause}). ${advice}`);
  }
}

/** The examples of a document, which may be wrapped as in `{"rows": [...]}`. */
function itemsOf(document: unknown): unknown[] {
  if (Array.isArray(document)) return document;
  const [only, ...others] = isMembers(document) ? Object.values(document) : [];
  return Array.isArray(only) && others.length === 0 && only.every(isMembers) ? only : [document];
}

function exampleOf(item: unknown, refuse: Refuse): GivenExample {
  if (!isMembers(item)) throw refuse(`the values have no names. ${SHAPE}`);
  const entries = Object.entries(item).filter(([key]) => !isMetadata(key));
  checkNames(
    entries.map(([key]) => key.trim()),
    refuse,
  );
  return new Map(entries.map(([key, value]) => [key.trim(), textOfValue(key, value, refuse)]));
}

function textOfValue(key: string, value: unknown, refuse: Refuse): string {
  if (typeof value === "number") {
    if (Math.abs(value) > Number.MAX_SAFE_INTEGER) {
      throw refuse(`${quotedCell(key)} has more digits than a JSON number keeps. Put it in quotation marks.`);
    }
    return String(value).includes("e") ? plainNumber(value, DOUBLE_DIGITS) : String(value);
  }
  if (value === null || typeof value !== "object") return trimValue(String(value ?? ""));
  if (isMembers(value) && typeof value.text === "string") return trimValue(value.text);
  throw refuse(`${quotedCell(key)} holds a list or an object. Give one value, as the page shows it.`);
}
