import type { Page, PageNode } from "../page.ts";
import { literalsIn } from "./literals.ts";
import { fromTable } from "./references.ts";

/** Data that a page carries for its scripts, and the element that holds it. */
export interface Embedded {
  value: unknown;
  node: PageNode;
  /** The attribute that it is in, or the script's id. */
  name: string;
}

const MOST_SCRIPT = 5_000_000;
const MOST_OF_ALL = 10_000_000;
const OPENS_DATA = /^\s*[[{]/;
/** A line of a stream of server components. */
const STREAM_LINE = /^[\da-f]+:([[{].*)$/gm;

function json(text: string): unknown[] {
  try {
    return OPENS_DATA.test(text) ? [JSON.parse(text)] : [];
  } catch {
    return [];
  }
}

/** The data in a page's scripts and attributes, as far as its text matches `wanted`, since most of it is not. */
export function embeddedIn(page: Page, wanted: RegExp): Embedded[] {
  let room = MOST_OF_ALL;
  const fits = (text: string): boolean => {
    if (text.length > Math.min(room, MOST_SCRIPT)) return false;
    room -= text.length;
    return true;
  };
  const found: Embedded[] = [];
  const chunks = page.scripts.filter(({ body }) => body.startsWith("self.__next_f.push("));
  for (const { node, body } of page.scripts) {
    if (body.startsWith("self.__next_f.push(") || !wanted.test(body) || !fits(body)) continue;
    const name = node.attribute("id") ?? "";
    for (const value of valuesIn(body.replace(/^\s*<!--|-->\s*$/g, "")))
      found.push({ value: name === "__NUXT_DATA__" && Array.isArray(value) ? fromTable(value) : value, node, name });
  }
  if (chunks.some(({ body }) => wanted.test(body)))
    for (const value of streamed(chunks.map(({ body }) => body).filter(fits)))
      found.push({ value, node: page.root, name: "" });
  for (const node of page.nodes)
    node.eachAttribute(
      (name, text) => {
        if (OPENS_DATA.test(text) && wanted.test(`${name} ${text}`) && fits(text))
          for (const value of json(text)) found.push({ value, node, name });
      },
      (name) => name.includes("-") || name.startsWith(":"),
    );
  return found;
}

function valuesIn(script: string): unknown[] {
  const whole = json(script);
  return whole.length
    ? whole
    : literalsIn(script).flatMap((value) => (typeof value === "string" ? json(value) : [value]));
}

/** Next.js cuts its stream into chunks anywhere. */
function streamed(scripts: string[]): unknown[] {
  const texts = scripts.flatMap(literalsIn).map((chunk) => (Array.isArray(chunk) && chunk[0] === 1 ? chunk[1] : ""));
  return [...texts.join("").matchAll(STREAM_LINE)].flatMap(([, line]) => json(line as string));
}
