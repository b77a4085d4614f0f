import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

const markdownIn = (folder: string, recursive: boolean) =>
  (readdirSync(join(ROOT, folder), { recursive }) as string[])
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(folder, name));

export const PAGES = [...markdownIn(".", false), ...markdownIn("docs", true)];

export const textOf = (page: string) => readFileSync(join(ROOT, page), "utf8");

/** The contents of a page's code blocks in one language. */
export const blocksOf = (page: string, language: string) =>
  [...textOf(page).matchAll(new RegExp(`^ *\`\`\`${language}\\n(.*?)^ *\`\`\`$`, "gms"))].map(([, block]) => block);
