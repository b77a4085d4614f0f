import { createHash, randomUUID } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import { mkdir, readFile, rename, rm } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { InputError } from "../../errors.ts";
import type { Destination } from "../../ports/destination.ts";

const PROBLEM_BY_CODE: Record<string, string> = {
  EEXIST: "a part of that path is a file",
  ENOTDIR: "a part of that path is a file",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
  EPERM: "permission is denied, or another program has it open",
  EBUSY: "another program has it open",
  EROFS: "its disk is read-only",
  ENOSPC: "its disk is full",
  ENAMETOOLONG: "the name is too long",
};

/** `signal` stops a write, which then leaves nothing behind. */
export function folderDestination(folder: string, signal?: AbortSignal): Destination {
  const locate = (name: string): string => resolve(folder, name);
  const at = <Result>(name: string, work: (file: string) => Promise<Result>): Promise<Result> =>
    work(locate(name)).catch((cause: NodeJS.ErrnoException) => {
      const problem = PROBLEM_BY_CODE[cause.code ?? ""];
      throw problem ? new InputError(`Cannot write ${locate(name)}: ${problem}.`, { cause }) : cause;
    });
  return {
    locate,
    write: (name, bytes) => at(name, (file) => writeWhole(file, bytes, signal)),
    stamp: (name) => at(name, (file) => hashOf(file).catch(ifAbsent)),
    read: (name) => at(name, (file) => readFile(file, "utf8").catch(ifAbsent)),
    delete: (name) => at(name, (file) => rm(file, { force: true })),
    close: () => {},
  };
}

async function writeWhole(
  file: string,
  bytes: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  signal: AbortSignal | undefined,
): Promise<string> {
  await mkdir(dirname(file), { recursive: true });
  // Query engines pass over a name that starts with a dot.
  const draft = join(dirname(file), `.wrapwatch-${randomUUID()}.tmp`);
  try {
    await pipeline(bytes, createWriteStream(draft, { flush: true }), { signal });
    const stamp = await hashOf(draft);
    await rename(draft, file);
    return stamp;
  } finally {
    await rm(draft, { force: true });
  }
}

async function hashOf(file: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(file)) hash.update(chunk);
  return hash.digest("hex");
}

function ifAbsent(error: NodeJS.ErrnoException): undefined {
  if (error.code !== "ENOENT") throw error;
}
