import type { FetchRequest, Validators } from "../pipeline/fetch-ports.ts";
import type { HttpResponse } from "./request.ts";

const SENDABLE = /^[\x20-\x7e]{1,256}$/;

/** What a later request may ask with, to learn whether this page is still current. */
export function validatorsOf(answer: HttpResponse): Validators | undefined {
  if (/\bno-store\b/i.test(answer.header("cache-control") ?? "")) return undefined;
  const [etag, modified] = ["etag", "last-modified"].map((name) => answer.header(name)?.match(SENDABLE)?.[0]);
  // RFC 9110 8.8.2.2: a page that changed in the second in which it was sent may change again under the same date.
  const isSettled = Date.parse(answer.header("date") ?? "") - Date.parse(modified ?? "") >= 1000;
  const lastModified = isSettled ? modified : undefined;
  return etag || lastModified ? { etag, lastModified } : undefined;
}

/** RFC 9110 13.1.3: a date counts for nothing beside an entity tag, though some servers would let it decide. */
export function conditionsFor(url: URL, { validators }: FetchRequest): Record<string, string> | undefined {
  if (validators?.url !== url.href) return undefined;
  if (validators.etag) return { "if-none-match": validators.etag };
  return validators.lastModified ? { "if-modified-since": validators.lastModified } : undefined;
}
