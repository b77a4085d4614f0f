import { createReadStream, existsSync } from "node:fs";
import { access, constants, open } from "node:fs/promises";
import { dirname } from "node:path";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import type { LineFile } from "../../shared/app/discovery.ts";
import { cannot } from "./files.ts";

/** A file of any size, or standard input for `-`, which is unpacked as it is read if it is gzip. */
export const dumpAt = (path: string): LineFile => ({ name: path, bytes: () => bytesOf(path) });

async function* bytesOf(path: string): AsyncGenerator<Uint8Array> {
  try {
    const chunks = (path === "-" ? process.stdin : createReadStream(path))[Symbol.asyncIterator]();
    const { value: first = Buffer.alloc(0) } = await chunks.next();
    const all = async function* (): AsyncGenerator<Uint8Array> {
      yield first;
      yield* chunks;
    };
    yield* first[0] === 0x1f ? pipeline(all, createGunzip({ chunkSize: 1 << 16 }), () => {}) : all();
  } catch (error) {
    throw cannot("read", path, error);
  }
}

/** Throws unless the inputs can be read and the output can be written, and changes none of them. */
export async function checkUsable(inputs: string[], output: string | undefined): Promise<void> {
  const check = (verb: string, path: string, test: Promise<unknown>): Promise<unknown> =>
    test.catch((error) => Promise.reject(cannot(verb, path, error)));
  for (const path of inputs) if (path !== "-") await check("read", path, access(path, constants.R_OK));
  if (!output) return;
  const opened = existsSync(output) ? open(output, "a").then((file) => file.close()) : undefined;
  await check("write", output, opened ?? access(dirname(output), constants.W_OK));
}
