import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { type Example, learn, type Wrapper } from "../../shared/app/library.ts";
import { encode, markupOf } from "../../shared/html/encode.ts";
import { extractRows } from "../../shared/readers/examples/match/extract.ts";
import type { Wrapper as PageWrapper } from "../../shared/readers/examples/wrapper/wrapper.ts";

/** From `NAME.html` or `NAME.html.gz`, and from `NAME.json` if there is one. */
export interface SavedPage<Label> {
  file: string;
  html: string;
  label: Partial<Label>;
}

export function savedPagesIn<Label>(folder: string): SavedPage<Label>[] {
  return readdirSync(folder)
    .filter((file) => /\.html(\.gz)?$/.test(file))
    .map((file) => {
      const [stored, labelFile] = [
        readFileSync(join(folder, file)),
        join(folder, file.replace(/html(\.gz)?$/, "json")),
      ];
      const html = markupOf({ bytes: file.endsWith(".gz") ? gunzipSync(stored) : stored });
      return { file, html, label: existsSync(labelFile) ? JSON.parse(readFileSync(labelFile, "utf8")) : {} };
    });
}

/** A saved list, with what each tool is told of it. */
export interface RealList {
  html: string;
  url: string | undefined;
  examples: Example[];
  wrapper: Wrapper;
  /** Selects the elements that are like its first row. */
  css: string;
}

/** The pages that are read as lists in HTML, with the `examples` of their labels. */
export function realListsIn(folder: string): RealList[] {
  return savedPagesIn<{ url: string; examples: Example[] }>(folder).flatMap(
    ({ html, label: { url, examples = [] } }) => {
      const wrapper = learn(html, examples, { url });
      const root =
        wrapper.reader === "data"
          ? undefined
          : extractRows(wrapper as PageWrapper, encode(html, url)).matches[0]?.record.root;
      const row = root?.tag.startsWith("#") ? root.children.find(({ tag }) => !tag.startsWith("#")) : root;
      const name = row?.attribute("class")?.match(/(?<!\S)[a-z][\w-]*(?!\S)/i)?.[0];
      return row ? { html, url, examples, wrapper, css: name ? `${row.tag}.${name}` : row.tag } : [];
    },
  );
}
