import { decodeHTMLStrict } from "entities/decode";
import { jsonrepair } from "jsonrepair";
import type { Page } from "../../../html/page.ts";
import { bareName } from "../../../text.ts";
import { Graph, type Literal, literalOf, MarkupItem } from "./item.ts";

const MAX_DEPTH = 32;
/** Repair takes more than linear time on some input. */
const MAX_REPAIRED = 100_000;
const UNQUOTED_COMMA_PRICE = /("\w{0,4}price"\s{0,9}:\s{0,9})(\d[\d.]{0,12},[\d.]{1,12})/gi;

export function jsonLdItems(page: Page): MarkupItem[] {
  const graph = new Graph();
  for (const script of page.linkedData) valuesOf(parsed(script), graph, 0);
  return graph.items;
}

const parsed = (script: string): unknown => attempt(() => script) ?? attempt(() => repaired(script));

function repaired(script: string): string {
  // Ending at the last brace drops wrappers, and a number that was cut short, which repair would take as whole.
  const body = script.slice(script.indexOf("{"), script.lastIndexOf("}") + 1);
  const json = (body.includes('"') ? body : decodeHTMLStrict(body)).replace(UNQUOTED_COMMA_PRICE, '$1"$2"');
  return json.length > MAX_REPAIRED ? `[${json.replace(/[\n\r\t]/g, " ")}]` : jsonrepair(`[${json}]`);
}

function attempt(json: () => string): unknown {
  try {
    return JSON.parse(json());
  } catch {
    // One broken block must not cost the page its other markup.
    return undefined;
  }
}

function valuesOf(json: unknown, graph: Graph, depth: number): (MarkupItem | Literal)[] {
  if (typeof json === "string" || typeof json === "number" || typeof json === "boolean")
    return [literalOf(decodeHTMLStrict(String(json)), true)];
  if (!json || typeof json !== "object" || depth > MAX_DEPTH) return [];
  if (Array.isArray(json)) return json.flatMap((member) => valuesOf(member, graph, depth + 1));
  const object = json as Record<string, unknown>;
  const inner = object["@value"] ?? object["@list"] ?? object["@set"];
  return inner === undefined ? [itemOf(object, graph, depth)] : valuesOf(inner, graph, depth + 1);
}

function itemOf(object: Record<string, unknown>, graph: Graph, depth: number): MarkupItem {
  const types = [object["@type"] ?? object.type].flat().filter((type) => typeof type === "string");
  const item = new MarkupItem(graph, "json-ld", types.map(bareName));
  if (typeof object["@id"] === "string") item.id = object["@id"];
  for (const [name, json] of Object.entries(object)) {
    if (name === "@graph") valuesOf(json, graph, depth + 1);
    if (name.startsWith("@")) continue;
    for (const value of valuesOf(json, graph, depth + 1)) item.add(bareName(name), value);
  }
  return item;
}
