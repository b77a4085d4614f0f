import { Document, type Scalar, visit, type YAMLMap } from "yaml";
import { FILE_FORMAT } from "./keys.ts";

/** Plain objects with the file's keys. What is undefined is left out. */
export interface WatchFileContent {
  channels?: object[] | undefined;
  watches?: object[] | undefined;
  catalog?: object | undefined;
  links?: object[] | undefined;
  exports?: object[] | undefined;
  /** The text of files that it names, by their paths. */
  files?: Record<string, string> | undefined;
}

/** What could drive or disguise a terminal, or would be refused as a wrong encoding. */
const UNSAFE = /[^\P{Cc}\n]|[\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff\ufffd]/gu;

/** Text that any YAML reader would take for a number, a date or a boolean is quoted. `comment` heads the file. */
export function watchFileText(content: WatchFileContent, comment?: string): string {
  const document = new Document(
    { format: FILE_FORMAT, ...content },
    { aliasDuplicateObjects: false, compat: "yaml-1.1" },
  );
  if (comment) document.commentBefore = comment.replace(/^(?=.)/gm, " ");
  const files = (document.contents as YAMLMap).items.find(({ key }) => String(key) === "files")?.key as
    | Scalar
    | undefined;
  if (files)
    Object.assign(files, {
      spaceBefore: true,
      commentBefore: " The files that are named above. They are not for editing.",
    });
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value === "string" && (node.value.search(UNSAFE) >= 0 || /\n|^<<$/.test(node.value)))
        node.type = "QUOTE_DOUBLE";
    },
  });
  return document
    .toString({ lineWidth: 0, doubleQuotedMinMultiLineLength: Infinity })
    .replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
