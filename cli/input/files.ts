import { createReadStream, existsSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { getSystemErrorMap } from "node:util";
import { InputError } from "../../shared/app/errors.ts";
import { MAX_DATA_BYTES } from "../../shared/app/pages.ts";
import type { CookiesFor } from "../../shared/app/visitor.ts";

const PROBLEM_BY_CODE: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  EISDIR: "it is a folder",
  ENOTDIR: "a part of that path is a file",
  EACCES: "permission is denied",
  ENOSPC: "the disk is full",
};

export function cannot(verb: string, path: string, error: unknown): InputError {
  const { code = "", errno = 0, message } = error as NodeJS.ErrnoException;
  const problem = code.startsWith("Z_")
    ? "it is cut short or damaged"
    : (PROBLEM_BY_CODE[code] ?? getSystemErrorMap().get(errno)?.[1] ?? message);
  return new InputError(`Cannot ${verb} ${path}: ${problem}.`);
}

/** A file, or standard input for `-`. Reading stops just past the largest input there may be, which its reader refuses. */
export async function readInput(path: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of path === "-" ? process.stdin : createReadStream(path, { highWaterMark: 1 << 20 })) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > MAX_DATA_BYTES) break;
    }
  } catch (error) {
    throw cannot("read", path, error);
  }
  return Buffer.concat(chunks);
}

export async function writeOutput(path: string, content: string | Uint8Array): Promise<void> {
  try {
    await writeFile(path, content);
  } catch (error) {
    throw cannot("write", path, error);
  }
}

export async function addressesIn(file: string | undefined): Promise<string[]> {
  return file ? (await import("../../shared/app/files.ts")).readAddresses(await readInput(file), file) : [];
}
export interface CookieOptions {
  /** A cookies.txt to fill the jar from. It is no setting: the jar lives on after it. */
  cookies?: string | undefined;
}

export async function cookiesFrom({ cookies: file }: CookieOptions): Promise<CookiesFor | undefined> {
  if (file === undefined) return undefined;
  const { cookiesByOrigin, parseCookiesTxt } = await import("../../shared/app/files.ts");
  const cookies = parseCookiesTxt(await readInput(file), file);
  return (urls) => cookiesByOrigin(cookies, urls, file);
}

/** An address as a browser shows it, without its scheme. The name of a file is left as it is. */
export const completedAddress = (text: string): string =>
  /^[^\s/:@.][^\s/:@]*\.[^\s/:@]+(:\d+)?(\/|$)/.test(text) && !(existsSync(text) && statSync(text).isFile())
    ? `https://${text}`
    : text;
