import type { Readable, Transform } from "node:stream";
import { createBrotliDecompress, createGunzip, createInflate, createInflateRaw } from "node:zlib";
import { FetchError, shownUrl } from "./fetch-error.ts";

export interface Body {
  bytes: Buffer;
  /** False when the limit was reached, and `bytes` is only the beginning. */
  whole: boolean;
}

type Decoder = (bytes: Buffer) => Transform;

export const ACCEPT_ENCODING = "gzip, deflate, br";

const MAX_LAYERS = 2;
const GZIP_TRAILER_BYTES = 8;
const LARGE_BYTES = 4_000_000;
const UNSUPPORTED_CODINGS = ["zstd", "compress", "x-compress"];
const DECODER_BY_CODING = new Map<string, Decoder>([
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
    body = await decode(body, createDecoder, maxBytes, url);
  }
  return body;
}

/** Unpacks a gzip file, told by its first bytes, since names and types mislead in both directions. */
export async function unpacked(body: Body, maxBytes: number, url: URL): Promise<Body> {
  if (!isGzip(body.bytes)) return body;
  // Freed chunks of this size go back to the system; small ones stay with the process.
  return decode(body, () => createGunzip({ chunkSize: 1 << 20 }), maxBytes, url);
}

/** Like a browser, passes over labels that name no compression, such as `none` or `utf-8`. */
function decodersFor(contentEncoding: string, url: URL): Decoder[] {
  const codings = contentEncoding.split(",").map((coding) => coding.trim().toLowerCase());
  const decoders = codings.flatMap((coding) => DECODER_BY_CODING.get(coding) ?? []);
  if (decoders.length > MAX_LAYERS || codings.some((coding) => UNSUPPORTED_CODINGS.includes(coding))) {
    throw new FetchError("network", `${shownUrl(url)} is compressed in a way that was not asked for.`);
  }
  return decoders.reverse();
}

async function decode(body: Body, createDecoder: Decoder, maxBytes: number, url: URL): Promise<Body> {
  const read = (bytes: Buffer): Promise<Body> => readUpTo(createDecoder(bytes).end(bytes), maxBytes);
  try {
    const decoded = await read(body.bytes).catch(async () => read(await withoutTail(body.bytes, maxBytes)));
    return { bytes: decoded.bytes, whole: body.whole && decoded.whole };
  } catch {
    // We cut it ourselves, so the limit is the reason.
    if (!body.whole) throw tooLarge(url, maxBytes);
    throw new FetchError("network", `${shownUrl(url)} could not be read: its compressed body is cut off or damaged.`);
  }
}

/** A whole gzip stream without the bytes that follow it, which a browser drops. Throws for anything else. */
async function withoutTail(bytes: Buffer, maxBytes: number): Promise<Buffer> {
  if (!isGzip(bytes)) throw new RangeError("It is not gzip.");
  const start = gzipHeaderLength(bytes);
  const inflater = createInflateRaw();
  await readUpTo(inflater.end(bytes.subarray(start)), maxBytes);
  const end = start + inflater.bytesWritten + GZIP_TRAILER_BYTES;
  if (end >= bytes.length || bytes[end] === 0x1f) throw new RangeError("It, or a stream after it, is damaged.");
  return bytes.subarray(0, end);
}

const isGzip = (bytes: Buffer): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

/** RFC 1952 2.3: ten bytes, and then as the flags say an extra field, a name, a comment and a checksum. */
function gzipHeaderLength(bytes: Buffer): number {
  const flags = bytes.readUInt8(3);
  let length = flags & 4 ? 12 + bytes.readUInt16LE(10) : 10;
  for (const flag of [8, 16]) if (flags & flag) length = bytes.indexOf(0, length) + 1;
  return flags & 2 ? length + 2 : length;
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
