import { sumBy } from "../../lists.ts";
import type { Page, PageNode } from "../page.ts";
import { SIGNS, type Sign } from "../scripts.ts";
import { literalsIn } from "./literals.ts";
import { fromTable } from "./references.ts";
import { jsonIn, OPENS_DATA, streamIn } from "./stream.ts";

/** Data that a page carries for its scripts, and the element that holds it. */
export interface Embedded {
  value: unknown;
  node: PageNode;
  /** The attribute that it is in, or the script's id. */
  name: string;
}

const MOST_SCRIPT = 5_000_000;
const MOST_OF_ALL = 10_000_000;

/** The data in a page's scripts and attributes, as far as its text shows this sign, since most of it is not. */
export function embeddedIn(page: Page, wanted: Sign): Embedded[] {
  let room = MOST_OF_ALL;
  const fits = (text: string): boolean => {
    if (text.length > Math.min(room, MOST_SCRIPT)) return false;
    room -= text.length;
    return true;
  };
  const found: Embedded[] = [];
  const scripts = page.scripts.filter((script) => script.shows(wanted));
  for (const { node, body } of scripts.filter((script) => !script.shows("chunk"))) {
    if (!fits(body)) continue;
    const name = node.attribute("id") ?? "";
    for (const value of valuesIn(body.replace(/^\s*<!--|-->\s*$/g, "")))
      found.push({ value: name === "__NUXT_DATA__" && Array.isArray(value) ? fromTable(value) : value, node, name });
  }
  if (scripts.some((script) => script.shows("chunk")))
    for (const value of streamOf(page).values())
      if (typeof value === "object") found.push({ value, node: page.root, name: "" });
  for (const node of page.nodes)
    node.eachAttribute(
      (name, text) => {
        if (OPENS_DATA.test(text) && SIGNS[wanted].test(`${name} ${text}`) && fits(text))
          for (const value of jsonIn(text)) found.push({ value, node, name });
      },
      (name) => name.includes("-") || name.startsWith(":"),
    );
  return found;
}

function valuesIn(script: string): unknown[] {
  const whole = jsonIn(script);
  return whole.length
    ? whole
    : literalsIn(script).flatMap((value) => (typeof value === "string" ? jsonIn(value) : [value]));
}

/** The page's stream of server components, if it has one of a size that is read. */
export function streamOf(page: Page): Map<string, unknown> {
  const chunks = page.scripts.filter((script) => script.shows("chunk")).map(({ body }) => body);
  return streamIn(sumBy(chunks, ({ length }) => length) > MOST_OF_ALL ? [] : chunks);
}
