import type { Readable, Transform } from "node:stream";
import { createBrotliDecompress, createGunzip, createInflate, createInflateRaw } from "node:zlib";
import { FetchError, shownUrl } from "./fetch-error.ts";

export interface Body {
  bytes: Buffer;
  /** False when the limit was reached, and `bytes` is only the beginning. */
  whole: boolean;
}

export const ACCEPT_ENCODING = "gzip, deflate, br";

const MAX_LAYERS = 2;
const LARGE_BYTES = 4_000_000;
const UNSUPPORTED_CODINGS = ["zstd", "compress", "x-compress"];
const DECODER_BY_CODING = new Map<string, (bytes: Buffer) => Transform>([
  ["gzip", () => createGunzip()],
  ["x-gzip", () => createGunzip()],
  ["br", () => createBrotliDecompress()],
  // RFC 9110 8.4.1.2: some servers leave out the zlib header, whose first byte names method 8.
  ["deflate", (bytes) => ((bytes.readUInt8(0) & 0x0f) === 8 ? createInflate() : createInflateRaw())],
]);

/** Reads and decompresses a body. `maxBytes` holds on the wire and after each layer of compression. */
export async function readBody(wire: Readable, contentEncoding: string, maxBytes: number, url: URL): Promise<Body> {
  const decoders = decodersFor(contentEncoding, url);
  let body = await readUpTo(wire, maxBytes);
  for (const createDecoder of decoders) {
    if (body.bytes.length === 0) break;
    body = await decode(body, createDecoder(body.bytes), maxBytes, url);
  }
  return body;
}

/** Unpacks a gzip file, told by its first bytes, since names and types mislead in both directions. */
export async function unpacked(body: Body, maxBytes: number, url: URL): Promise<Body> {
  if (body.bytes[0] !== 0x1f || body.bytes[1] !== 0x8b) return body;
  // Freed chunks of this size go back to the system; small ones stay with the process.
  return decode(body, createGunzip({ chunkSize: 1 << 20 }), maxBytes, url);
}

/** Like a browser, passes over labels that name no compression, such as `none` or `utf-8`. */
function decodersFor(contentEncoding: string, url: URL): ((bytes: Buffer) => Transform)[] {
  const codings = contentEncoding.split(",").map((coding) => coding.trim().toLowerCase());
  const decoders = codings.flatMap((coding) => DECODER_BY_CODING.get(coding) ?? []);
  if (decoders.length > MAX_LAYERS || codings.some((coding) => UNSUPPORTED_CODINGS.includes(coding))) {
    throw new FetchError("network", `${shownUrl(url)} is compressed in a way that was not asked for.`);
  }
  return decoders.reverse();
}

async function decode(body: Body, decoder: Transform, maxBytes: number, url: URL): Promise<Body> {
  try {
    const decoded = await readUpTo(decoder.end(body.bytes), maxBytes);
    return { bytes: decoded.bytes, whole: body.whole && decoded.whole };
  } catch {
    // We cut it ourselves, so the limit is the reason.
    if (!body.whole) throw tooLarge(url, maxBytes);
    throw new FetchError("network", `${shownUrl(url)} could not be read: its compressed body is cut off or damaged.`);
  }
}

/**
 * A large body moves once, into room for the largest there may be. Memory that is never written to costs nothing,
 * whereas joining its chunks at the end would hold the body twice.
 */
async function readUpTo(stream: Readable, maxBytes: number): Promise<Body> {
  let [room, size] = [Buffer.alloc(0), 0];
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    const needed = size + chunk.length;
    if (needed > room.length) {
      const larger = Buffer.alloc(needed > LARGE_BYTES ? maxBytes : Math.min(2 * needed, maxBytes));
      room.copy(larger, 0, 0, size);
      room = larger;
    }
    size += chunk.copy(room, size);
    if (needed > maxBytes) return { bytes: room, whole: false };
  }
  return { bytes: room.subarray(0, size), whole: true };
}

export function tooLarge(url: URL, maxBytes: number): FetchError {
  const limit = maxBytes >= 1e6 ? `${Number((maxBytes / 1e6).toFixed(1))} MB` : `${maxBytes} bytes`;
  return new FetchError("limit", `${shownUrl(url)} is larger than the limit of ${limit}.`);
}
