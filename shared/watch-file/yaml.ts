import { decodeBuffer } from "encoding-sniffer";
import {
  type Alias,
  type Document,
  type ErrorCode,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  parseDocument,
  visit,
  type YAMLMap,
} from "yaml";
import { CODE_FENCE, lineAt } from "../files/source.ts";
import type { Mistake } from "./mistakes.ts";

/** YAML with its aliases and merges resolved. Every scalar is the text that was typed. */
export type Tree = { line: number; value: string | Tree[] | Map<string, Tree> };

export const MAX_MEGABYTES = 20;
/** Counted with aliases expanded, which a few lines can make billions or endless. */
const MOST_VALUES = 1_000_000;
const DEEPEST = 50;

/** Pasting from a web page brings these, and YAML takes them for part of a key. */
const HARD_SPACE = /^[ -]*[\w-]*:?\u00a0/m;

const QUOTE = "Put a value in quotation marks if it holds a colon and a space, or starts with punctuation.";

/** The parser's own messages quote the source, which may hold a secret. */
const PROBLEM_BY_CODE: Partial<Record<ErrorCode, string>> = {
  TAB_AS_INDENT: "YAML is indented with spaces. Replace the tab.",
  BAD_INDENT: "This line is not indented like its neighbours, or a bracket before it is not closed.",
  MISSING_CHAR: "A colon, dash, comma, closing bracket or closing quotation mark is missing here or just above.",
  BAD_DQ_ESCAPE: "A backslash in double quotation marks starts an escape. Use single quotation marks.",
  MULTIPLE_DOCS: "A second document starts here. Put all the watches in one list.",
  TAG_RESOLVE_FAILED: 'A value that starts with "!" needs quotation marks.',
  RESOURCE_EXHAUSTION: "This is nested too deeply.",
};

/** Gives no tree if there is a mistake of syntax, or nothing but comments. */
export function readYaml(bytes: Uint8Array): { tree?: Tree | undefined; mistakes: Mistake[] } {
  if (bytes.length > MAX_MEGABYTES * 1024 * 1024)
    return {
      mistakes: [{ message: `The file is over ${MAX_MEGABYTES} MB. Split it, or move addresses to "urls" files.` }],
    };
  const text = decodeBuffer(Buffer.from(bytes), { defaultEncoding: "utf-8", maxBytes: 3 })
    .replace(/\r\n?/g, "\n")
    .replace(CODE_FENCE, "");
  const garbled = text.search(/[\0\ufffd]/);
  if (garbled >= 0)
    return { mistakes: [{ line: lineAt(text, garbled), message: "This is not UTF-8 text. Save the file as UTF-8." }] };
  const hard = text.search(HARD_SPACE);
  if (hard >= 0)
    return {
      mistakes: [
        {
          line: lineAt(text, hard),
          message: "This line has a no-break space where YAML needs a plain one. Retype it.",
        },
      ],
    };
  const lines = new LineCounter();
  const document = parseDocument(text, {
    schema: "failsafe",
    lineCounter: lines,
    prettyErrors: false,
    uniqueKeys: false,
  });
  const faults = [...document.errors, ...document.warnings].map(({ code, pos }) => ({
    line: lines.linePos(pos[0]).line,
    message: PROBLEM_BY_CODE[code] ?? `This is not valid YAML. Check the indentation. ${QUOTE}`,
  }));
  // One slip sets off several errors on its line.
  if (faults.length) return { mistakes: [...new Map(faults.toReversed().map((one) => [one.line, one])).values()] };
  if (!document.contents) return { mistakes: [] };
  const builder = new TreeBuilder(document, lines);
  const tree = builder.treeOf(document.contents, 1, 0);
  return builder.isExhausted
    ? { mistakes: [{ message: "The file nests too deeply, or its aliases expand to too much. Write the values out." }] }
    : { tree, mistakes: builder.mistakes };
}

class TreeBuilder {
  readonly mistakes: Mistake[] = [];
  isExhausted = false;
  private values = 0;
  private readonly anchored = new Map<Alias, Node | undefined>();

  constructor(
    document: Document,
    private readonly lines: LineCounter,
  ) {
    const anchors = new Map<string, Node>();
    visit(document, {
      Node: (_, node) => {
        if (isAlias(node)) this.anchored.set(node, anchors.get(node.source));
        else if (node.anchor) anchors.set(node.anchor, node);
      },
    });
  }

  treeOf(node: unknown, line: number, depth: number): Tree {
    this.isExhausted ||= ++this.values > MOST_VALUES || depth > DEEPEST;
    if (this.isExhausted) return { line, value: "" };
    if (isAlias(node)) {
      const source = this.anchored.get(node);
      if (!source)
        this.mistakes.push({
          line,
          message: 'No anchor above has this name. A value that starts with "*" needs quotation marks.',
        });
      return this.treeOf(source, line, depth + 1);
    }
    if (isSeq(node)) return { line, value: node.items.map((item) => this.treeOf(item, this.lineOf(item), depth + 1)) };
    if (isMap(node)) return { line, value: this.entriesOf(node, depth + 1) };
    return { line, value: isScalar(node) ? (node.source ?? "") : "" };
  }

  /** A mapping's own keys win over merged ones, and an earlier merge over a later. */
  private entriesOf(map: YAMLMap, depth: number): Map<string, Tree> {
    const own = new Map<string, Tree>();
    const merged: Tree[] = [];
    for (const { key, value } of map.items) {
      const line = this.lineOf(key);
      const [name, tree] = [this.treeOf(key, line, depth).value, this.treeOf(value, line, depth)];
      if (isScalar(key) && key.type === "PLAIN" && name === "<<")
        merged.push(...(Array.isArray(tree.value) ? tree.value : [tree]));
      else if (typeof name !== "string") this.mistakes.push({ line, message: `A key must be plain text. ${QUOTE}` });
      else if (own.has(name))
        this.mistakes.push({
          line,
          message: `This key is already on line ${own.get(name)?.line}. Keep one, or start a new item with "- ".`,
        });
      else own.set(name, tree);
    }
    for (const { line, value } of merged) {
      if (value instanceof Map) for (const [name, tree] of value) own.set(name, own.get(name) ?? tree);
      else this.mistakes.push({ line, message: '"<<" takes the alias of a mapping, as in "<<: *defaults".' });
    }
    return own;
  }

  private lineOf(node: unknown): number {
    return this.lines.linePos((node as Node | null)?.range?.[0] ?? 0).line;
  }
}

export function plainOf({ value }: Tree): unknown {
  if (typeof value === "string") return value;
  return Array.isArray(value)
    ? value.map(plainOf)
    : Object.fromEntries([...value].map(([name, tree]) => [name, plainOf(tree)]));
}
