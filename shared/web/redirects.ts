import { type HttpResponse, parseWebUrl } from "./request.ts";

/** RFC 9309 2.3.1.2 asks for five. Each costs a pause, so pages get no more. */
export const MAX_REDIRECTS = 5;

const REDIRECT_STATUSES = [301, 302, 303, 307, 308];

/** Where an answer redirects to, if it does. */
export function redirectTarget(answer: HttpResponse): URL | undefined {
  const location = answer.header("location");
  if (!REDIRECT_STATUSES.includes(answer.status) || !location) return undefined;
  // Headers arrive as Latin-1, and servers put raw UTF-8 into this one. Escaping keeps the bytes.
  const escaped = location.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
  return parseWebUrl(escaped, answer.url);
}

/** Calls `hop` until it gives something other than the next address. Undefined when there are too many redirects. */
export async function followRedirects<Result>(
  start: URL,
  hop: (url: URL) => Promise<Result | URL>,
): Promise<Result | undefined> {
  let url = start;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const outcome = await hop(url);
    if (!(outcome instanceof URL)) return outcome;
    url = outcome;
  }
  return undefined;
}
