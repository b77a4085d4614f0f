import { readFile } from "node:fs/promises";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { counted } from "../../shared/app/basics.ts";
import { InputError } from "../../shared/app/errors.ts";
import {
  filesNamedBy,
  isWrittenFile,
  PRODUCTS,
  sheetNamedBy,
  type WrittenFile,
  writeWatchFile,
} from "../../shared/app/write-watch-file.ts";
import { cannot } from "../input/files.ts";
import type { StoreOptions } from "../input/options.ts";
import { destinationAt, withWorld } from "../input/world.ts";
import { say, write } from "../print/terminal.ts";

export async function writeFile(options: StoreOptions & { out?: string; force?: boolean }): Promise<void> {
  const out = options.out === "-" ? undefined : options.out;
  const choices = out ? { beside: true, place: (stored: string) => placeFrom(dirname(out), stored) } : {};
  const written = await withWorld({ ...options, onlyReads: true }, (world) => writeWatchFile(world, choices));
  await (out ? save(out, written, !!options.force) : write(written.text));
  written.warnings.forEach(say);
}

/** A place within the file's folder goes with it to another machine. */
function placeFrom(folder: string, stored: string): string {
  const path = isAbsolute(stored) ? relative(resolve(folder), stored) : "..";
  return isAbsolute(path) || path.split(sep)[0] === ".."
    ? stored
    : (path.replaceAll(sep, "/") || ".") + (stored.endsWith("/") ? "/" : "");
}

async function contentOf(path: string): Promise<Buffer | undefined> {
  try {
    return await readFile(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw cannot("write", path, error);
  }
}

/** It replaces or deletes only what was written with the watch file that is there, and checks that before it writes. */
async function save(out: string, { text, files }: WrittenFile, force: boolean): Promise<void> {
  const old = await contentOf(out);
  const named = old && filesNamedBy(old);
  const beside = (path: string): string => join(dirname(out), path);
  const own = new Set(named?.map(beside));
  const changed: [string, string][] = [];
  // The watch file comes last, so that it never names a file that is not there.
  for (const [path, content] of [
    ...[...files].map(([name, one]) => [beside(name), one] as const),
    [out, text] as const,
  ]) {
    const found = await contentOf(path);
    const isOwn = path === out ? !!named : own.delete(path) && !!found && isWrittenFile(found);
    if (found?.toString().replaceAll("\r\n", "\n") === content) continue;
    if (found?.length && !isOwn && !force)
      throw new InputError(`${path} was not written by "wrapwatch list --out ${out}". Nothing was written.`, {
        remedy: { do: "overwrite" },
      });
    changed.push([path, content]);
  }
  const folder = await destinationAt(".");
  for (const [path, content] of changed) await folder.write(path, [Buffer.from(content)]);
  for (const path of own) {
    const found = await contentOf(path);
    if (found && isWrittenFile(found)) await folder.delete(path);
  }
  const others = files.size ? `, with ${counted(files.size, "file")} beside it` : "";
  say(changed.length ? `Wrote ${out}${others}.` : `${out} is up to date.`);
  const sheet = old && sheetNamedBy(old);
  if (sheet && files.has(PRODUCTS))
    say(`It now has the products from ${PRODUCTS}. For apply to go on reading your sheet, put "file: ${sheet}" back.`);
}
