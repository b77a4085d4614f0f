import { Parser } from "htmlparser2";
import type { Members } from "../json.ts";
import { cutShort, DataError, MOST_DEPTH, MOST_VALUES, OWN_TEXT, tooDeep, tooMany } from "./tree.ts";

interface OpenElement {
  name: string;
  /** Absent while it has neither attributes nor children. */
  members: Members | undefined;
  text: string;
  hasChildren: boolean;
  contentStart: number;
}

/**
 * An element is its text or, if it has attributes or children, an object of `@attribute`, child and `#text` members.
 * Children of one name are an array. Entities that a document defines are left as they are written.
 */
export function decodeXml(xml: string): Members {
  const top: OpenElement = { name: "", members: undefined, text: "", hasChildren: false, contentStart: 0 };
  const open = [top];
  let count = 0;
  const parser: Parser = new Parser(
    {
      onopentag(name, attributes) {
        count += 1 + Object.keys(attributes).length;
        if (count > MOST_VALUES) throw tooMany(MOST_VALUES, "values");
        const element = { ...top, name, members: undefined, text: "", hasChildren: false };
        if (open.push({ ...element, contentStart: parser.endIndex + 1 }) > MOST_DEPTH) throw tooDeep();
        for (const [key, value] of Object.entries(attributes))
          if (!key.startsWith("xmlns")) add(open.at(-1) as OpenElement, `@${key}`, value);
      },
      ontext(text) {
        (open.at(-1) as OpenElement).text += text;
      },
      onclosetag() {
        const element = open.pop() as OpenElement;
        const parent = open.at(-1) as OpenElement;
        const isProse = element.hasChildren && (!!element.text.trim() || element.members?.["@type"] === "xhtml");
        const text = isProse ? xml.slice(element.contentStart, parser.startIndex) : element.text.trim();
        if (element.members && text) add(element, OWN_TEXT, text);
        add(parent, element.name, element.members ?? text);
        parent.hasChildren = true;
      },
    },
    { xmlMode: true },
  );
  parser.write(xml);
  if (open.length > 1) throw cutShort("XML", `<${open[1]?.name.slice(0, 40)}> is never closed`);
  if (!top.members) throw new DataError("malformed", "The XML has no element.");
  return top.members;
}

function add(element: OpenElement, name: string, value: unknown): void {
  if (name === "__proto__") return;
  element.members ??= {};
  const { members } = element;
  const earlier = Object.hasOwn(members, name) ? members[name] : undefined;
  if (Array.isArray(earlier)) earlier.push(value);
  else members[name] = earlier === undefined ? value : [earlier, value];
}
