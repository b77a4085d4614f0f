import { dirname, resolve } from "node:path";
import type { WatchFileSource } from "../../shared/app/read-watch-file.ts";
import { COMMAND_LINE } from "../wording/command-line.ts";
import { readInput } from "./files.ts";

/** Paths are relative to the file, or to the working folder for standard input. */
export async function watchFileAt(path: string): Promise<WatchFileSource> {
  const read = (named: string): Promise<Buffer> => readInput(resolve(dirname(path), named));
  return { name: path, bytes: await readInput(path), wording: COMMAND_LINE, read };
}
