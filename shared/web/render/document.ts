import { getEncoding } from "encoding-sniffer";
import { parseContentType, refuseBinaryFiles, refuseOtherTypes } from "../fetch/content-type.ts";
import { FetchError, shownStatus, shownUrl } from "../fetch/fetch-error.ts";
import { redirectTarget } from "../fetch/request.ts";
import type { Reply } from "./exchange.ts";

/** Holds a document to the rules of a plain fetch, and has the browser read it as HTML in the same encoding. */
export function checkedDocument(url: URL, reply: Reply): Reply {
  const { status, bytes } = reply;
  const header = (name: string): string | undefined => [reply.headers[name]].flat().at(-1);
  const target = redirectTarget({ url, status, header, readBody: async () => ({ bytes, whole: true }) });
  if (target) return { ...reply, headers: { ...reply.headers, location: target.href } };
  if (status !== 200)
    throw new FetchError("status", `${shownUrl(url)} answered ${shownStatus(status)} instead of the page.`, status);
  const type = parseContentType(header("content-type"));
  refuseOtherTypes(type, url);
  refuseBinaryFiles(bytes, url);
  const transportLayerEncodingLabel = type?.params.get("charset") ?? undefined;
  const charset = getEncoding(bytes, { transportLayerEncodingLabel, defaultEncoding: "utf-8", maxBytes: 65_536 });
  const headers = {
    ...reply.headers,
    "content-type": `text/html; charset=${charset}`,
    "content-disposition": undefined,
  };
  return { status, headers, bytes };
}
