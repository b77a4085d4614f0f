import { dirname, resolve } from "node:path";
import type { WatchFileSource } from "../../shared/app/read-watch-file.ts";
import { COMMAND_LINE } from "../wording/command-line.ts";
import { readInput } from "./files.ts";

/** Paths are relative to the file, or to the working folder for standard input. */
export async function watchFileAt(path: string): Promise<WatchFileSource> {
  const read = (named: string): Promise<Buffer> => readInput(resolve(dirname(path), named));
  // A closing slash makes a folder of what is named like a file.
  const place = (out: string): string =>
    /^[a-z][a-z0-9+.-]+:/i.test(out) ? out : resolve(dirname(path), out) + (/\.\w+\/$/.test(out) ? "/" : "");
  return { name: path, bytes: await readInput(path), wording: COMMAND_LINE, read, place };
}
