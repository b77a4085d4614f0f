// From what stands in the data to a value, and whether that is what a person typed.

import { decodeHTMLStrict } from "entities/decode";
import type { Plain } from "../../data/leaves.ts";
import { encode } from "../../html/encode.ts";
import { canonicalDecimal } from "../../values/decimal.ts";
import { comparableLink, resolveLink } from "../../values/link.ts";
import { parseMoney } from "../../values/money.ts";
import { isFree } from "../../values/price.ts";
import { availabilityNamed, isSoldOut } from "../../values/stock.ts";
import { foldText } from "../../values/text.ts";
import { typedReadings } from "../../values/typed.ts";
import type { FieldType } from "../../values/value.ts";
import type { Source } from "./wrapper.ts";

/** Only HTML's own, since `List<String>` is text. */
const TAG =
  /<\/?(?:p|br|div|span|a|b|i|u|s|em|strong|small|big|su[bp]|mark|del|ins|font|h[1-6]|[uod]l|li|t[dr]|table|img|hr|code|pre|style|script|blockquote|section|bdi)(?:\s[^<>]*)?\/?>/i;

/** Without tags and entities, on one line. */
export function plainText(value: Plain): string {
  if (typeof value !== "string") return typeof value === "number" ? decimalOf(value) : String(value);
  const decoded = value.includes("&") && !TAG.test(value) ? decodeHTMLStrict(value) : value;
  const text = decoded.includes("<") && TAG.test(decoded) ? encode(decoded).text.replaceAll("\t", "") : decoded;
  return (/\s\s|[^\S ]/.test(text) ? text.replace(/\s+/g, " ") : text).trim();
}

const DECIMAL = new Intl.NumberFormat("en", { useGrouping: false, maximumSignificantDigits: 15 });

/** A float's noise, as in 19.989999999999998, is left out. */
function decimalOf(value: number): string {
  const text = String(value);
  return text.length > 15 || text.includes("e") ? DECIMAL.format(asSingle(value) ?? value) : text;
}

/** What was meant by a float of single precision that is written in full, such as 19.989999771118164. */
function asSingle(value: number): number | undefined {
  const meant = Number(value.toPrecision(7));
  return !Number.isInteger(value) && Math.fround(meant) === value ? meant : undefined;
}

const SCIENTIFIC = /^-?\d(?:[.,]\d+)?e[+-]\d\d?$/i;

/** The decimal that a number is, or that a whole number of cents stands for. Undefined for any other text. */
export function exactDecimal(given: Plain, scale = 0): string | undefined {
  const value = typeof given === "string" && SCIENTIFIC.test(given) ? Number(given.replace(",", ".")) : given;
  const text = typeof value === "number" ? decimalOf(value) : scale && typeof value === "string" ? value.trim() : "";
  const [, sign, whole] = /^(-?)(\d+)$/.exec(text) ?? [];
  // Cents that have a fraction are units again, and so tell the health test that the scale is gone.
  if (!scale || !whole) return typeof value === "number" && Number.isFinite(value) ? text : undefined;
  const digits = whole.padStart(scale + 1, "0");
  return `${sign}${digits.slice(0, -scale)}.${digits.slice(-scale)}`.replace(/(?<=\.\d\d)0+$/, "");
}

export function linkOf(value: Plain, { template }: Pick<Source, "template">, base: string | undefined): string | null {
  const text = String(value).trim().replaceAll("&amp;", "&");
  return text ? resolveLink(template ? template.replace("{}", () => text) : text, base) : null;
}

/** How a value must be read to be what was typed. */
export type Spelling = Pick<Source, "scale" | "template" | "inStock">;
export type Matcher = (value: Plain) => Spelling | undefined;

const SCALES = [2, 3, 4, 5, 6];
const AS_IT_IS: Spelling = {};
export const LONGEST_FIGURE_TEXT = 300;

export function matcherOf(typed: string, type: FieldType, base: string | undefined): Matcher {
  if (type === "link") return linkMatcher(typed, base);
  const text = textMatcher(typed);
  return type === "text" ? text : figureMatcher(typed, type, text);
}

function textMatcher(typed: string): Matcher {
  const wanted = new Set([typed, plainText(typed)].map(foldText));
  const stock = availabilityNamed(typed);
  return (value) => {
    if (typeof value === "string" && value.length > 20 * typed.length + 500) return undefined;
    if (wanted.has(foldText(plainText(value)))) return AS_IT_IS;
    const flag = stock ? flagOf(value) : undefined;
    return flag === undefined ? undefined : { inStock: flag !== isSoldOut(stock) };
  };
}

export const flagOf = (value: Plain): boolean | undefined =>
  value === true || value === "true" ? true : value === false || value === "false" ? false : undefined;

const [YES, NO] = [/^(?:y|yes|true|[1-9]\d*)$/i, /^(?:n|no|false|0)$/i];

/** What a member that was a flag of stock says, however it is spelled now. `inStock` is the flag that means so. */
export function stockOf(value: Plain, inStock: boolean): string | null {
  const text = String(value).trim();
  if (!YES.test(text) && !NO.test(text)) return availabilityNamed(text);
  return YES.test(text) === inStock ? "InStock" : "OutOfStock";
}

function figureMatcher(typed: string, type: "money" | "number", asText: Matcher): Matcher {
  const wanted = new Set(isFree(typed) ? ["0"] : typedReadings(typed, type).map(canonicalDecimal));
  const isWanted = (decimal: string | undefined): boolean => !!decimal && wanted.has(canonicalDecimal(decimal));
  return (value) => {
    if (typeof value === "boolean" || String(value).length > LONGEST_FIGURE_TEXT) return undefined;
    const text = plainText(value);
    const exact = exactDecimal(value);
    const readings = exact ? [exact] : type === "money" && !parseMoney(text) ? [] : typedReadings(text, type);
    if (readings.some(isWanted) || (typeof value === "string" && isFree(text) && asText(value))) return AS_IT_IS;
    const scale = type === "money" && /^-?\d+$/.test(text) && SCALES.find((one) => isWanted(exactDecimal(value, one)));
    return scale ? { scale } : undefined;
  };
}

function linkMatcher(typed: string, base: string | undefined): Matcher {
  const whole = resolveLink(typed, base) ?? typed;
  const wanted = comparableLink(whole);
  const readable = URL.canParse(whole) ? safelyDecoded(whole) : whole;
  return (value) => {
    const text = typeof value === "boolean" ? "" : String(value).trim();
    if (!text || text.length > 4000) return undefined;
    const link = /[/.?]/.test(text) || text === typed ? linkOf(text, {}, base) : null;
    if (link && (comparableLink(link) === wanted || (!URL.canParse(link) && whole.endsWith(link) && link[0] === "/")))
      return AS_IT_IS;
    // An id or a slug that the site's scripts make a link of.
    const within = [whole, readable].find((one) => one.includes(text)) ?? "";
    const at = within.lastIndexOf(text);
    const [before, after] = [within.slice(0, at), within.slice(at + text.length)];
    const isPiece =
      /\/\/[^/]+(?:\/|$)|^\//.test(before) && /\W$/.test(before + (text[0] === "/" ? "/" : "")) && !/^\w/.test(after);
    return at > 0 && isPiece ? { template: `${before}{}${after}` } : undefined;
  };
}

export function safelyDecoded(text: string): string {
  try {
    return decodeURI(text);
  } catch {
    return text;
  }
}
