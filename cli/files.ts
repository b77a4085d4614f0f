import { createReadStream } from "node:fs";
import { writeFile } from "node:fs/promises";
import { InputError } from "../shared/errors.ts";
import { MAX_PAGE_BYTES } from "../shared/page/encode.ts";

const PROBLEM_BY_CODE: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  EISDIR: "it is a folder",
  ENOTDIR: "a part of that path is a file",
  EACCES: "permission is denied",
  ENOSPC: "the disk is full",
};

const problemOf = ({ code, message }: NodeJS.ErrnoException): string => PROBLEM_BY_CODE[code ?? ""] ?? message;

/** A file, or standard input for `-`. Reading stops just past the largest input there may be, which its reader refuses. */
export async function readInput(path: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of path === "-" ? process.stdin : createReadStream(path, { highWaterMark: 1 << 20 })) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > MAX_PAGE_BYTES) break;
    }
  } catch (error) {
    throw new InputError(`Cannot read ${path}: ${problemOf(error as Error)}.`);
  }
  return Buffer.concat(chunks);
}

export async function writeOutput(path: string, text: string): Promise<void> {
  try {
    await writeFile(path, text);
  } catch (error) {
    throw new InputError(`Cannot write ${path}: ${problemOf(error as Error)}.`);
  }
}
