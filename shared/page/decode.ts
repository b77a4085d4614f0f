import { decodeBuffer } from "encoding-sniffer";
import { encode, refuseOversized } from "./encode.ts";
import type { Page } from "./page.ts";

export interface RawPage {
  bytes: Uint8Array;
  url?: string | undefined;
  /** From the Content-Type header. */
  charset?: string | undefined;
}

export function readPage({ bytes, url, charset }: RawPage): Page {
  refuseOversized(bytes.length);
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const options = { transportLayerEncodingLabel: charset, defaultEncoding: "utf-8", maxBytes: 65_536 };
  return encode(decodeBuffer(buffer, options), url);
}
