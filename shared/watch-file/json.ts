import { decodeBuffer } from "encoding-sniffer";

/** Undefined for what is not JSON. */
export function jsonIn(bytes: Buffer): unknown {
  try {
    return JSON.parse(decodeBuffer(bytes, { defaultEncoding: "utf-8", maxBytes: 3 }));
  } catch {
    return undefined;
  }
}
