import { MIMEType } from "node:util";
import { FetchError, printable, shownUrl } from "./fetch-error.ts";

/** Servers that do not know what they hold say `octet-stream`; the first bytes then decide. */
const PAGE_TYPE =
  /^text\/|^(application|binary)\/(.*(json|jsonl|[+/]xml|csv|javascript|gzip)|xml|octet-stream|vnd\.ms-excel)$/;

const KIND_BY_SIGNATURE: [signature: string, kind: string][] = [
  ["%PDF-", "a PDF"],
  ["\x89PNG", "an image"],
  ["\xff\xd8\xff", "an image"],
  ["GIF87a", "an image"],
  ["GIF89a", "an image"],
  ["RIFF", "a media file"],
  ["PK\x03\x04", "a zip archive"],
  ["\x1f\x8b", "a gzip archive"],
];

/** A header that cannot be parsed says nothing, as in a browser. */
export function parseContentType(header: string | undefined): MIMEType | undefined {
  try {
    return header === undefined ? undefined : new MIMEType(header);
  } catch {
    return undefined;
  }
}

export const mayBeData = (header: string | undefined): boolean => !!header && !/html/i.test(header);

export function refuseOtherTypes(type: MIMEType | undefined, url: URL): void {
  if (type && !PAGE_TYPE.test(type.essence)) throw notAPage(url, `of type ${printable(type.essence)}`);
}

export function refuseBinaryFiles(bytes: Buffer, url: URL): void {
  const start = bytes.toString("latin1", 0, 8);
  const kind = KIND_BY_SIGNATURE.find(([signature]) => start.startsWith(signature))?.[1];
  if (kind) throw notAPage(url, kind);
}

function notAPage(url: URL, kind: string): FetchError {
  return new FetchError("not-html", `${shownUrl(url)} is ${kind}, not a web page or data.`);
}
