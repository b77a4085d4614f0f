import { setImmediate } from "node:timers/promises";
import { decodeBuffer } from "encoding-sniffer";
import { LONGEST_ADDRESS } from "./addresses.ts";
import { ROOT_TAG, type SitemapEntry, xmlEntries } from "./sitemap-xml.ts";
import { DECODING, decodedText, linesOf } from "./text-stream.ts";

const PIECE_BYTES = 32 * 1024;
const HTML_TAG = /<(?:!doctype html|html|head|body|script)[\s>]/i;

/**
 * A file's entries, a batch at a time, or what the file is if it is no sitemap or feed. Its content decides, whatever
 * its name and type. A warning that the server printed before the XML is passed over.
 */
export function entriesOf(bytes: Uint8Array): AsyncIterable<SitemapEntry[]> | string {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const start = decodeBuffer(buffer.subarray(0, PIECE_BYTES), DECODING).trim();
  const root = start.search(ROOT_TAG);
  if (HTML_TAG.test(root < 0 ? start : start.slice(0, root)))
    return "is a web page, such as a bot check, not a sitemap";
  if (root >= 0) return xmlEntries(decodedText(piecesOf(buffer)));
  if (!start.startsWith("<") && /^[ \t]*https?:\/\/\S+[ \t]*$/im.test(start))
    return textEntries(decodedText(piecesOf(buffer)));
  return start ? "is not a sitemap or a feed" : "is empty";
}

/** A large file takes seconds, in which timers and other sites' sockets must get their turn. */
async function* piecesOf(buffer: Buffer): AsyncGenerator<Buffer> {
  for (let start = 0; start < buffer.length; start += PIECE_BYTES) {
    if (start) await setImmediate();
    yield buffer.subarray(start, start + PIECE_BYTES);
  }
}

async function* textEntries(pieces: AsyncIterable<string>): AsyncGenerator<SitemapEntry[]> {
  for await (const lines of linesOf(pieces, 2 * LONGEST_ADDRESS))
    yield lines.map((line) => ({ address: /^(https?:\/)?\//i.test(line) ? line : "", time: "", isSitemap: false }));
}
