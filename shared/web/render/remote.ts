import { gunzipSync, gzipSync } from "node:zlib";
import type { HostState } from "../../model/host-state.ts";
import type { Fetched, Fetcher, FetchRequest } from "../../ports/fetcher.ts";

/** Names the render function in the environment of the function that calls it. */
export const RENDER_FUNCTION_VARIABLE = "WRAPWATCH_RENDER_FUNCTION";

/** A fetch that another process is to make. Both ends are deployed together. */
export interface RenderCall {
  request: FetchRequest;
  hostState: HostState;
}

type Packed = (Omit<Fetched & { ok: true }, "bytes"> & { gzipBase64: string }) | (Fetched & { ok: false });

/** The result, and everything that a fetch would have updated in place. */
export interface RenderAnswer {
  fetched: Packed;
  hostState: HostState;
  cookies?: unknown;
}

/** Lambda allows 6 MiB. */
const MAX_ANSWER_BYTES = 6_000_000;
const TOO_LARGE: Packed = {
  ok: false,
  failure: "browser",
  reason: "The rendered page is over the 6 MB that the render function can return, even compressed.",
  remedy: { do: "lower", options: ["maxLoads"] },
};

export async function answerCall(renderer: Fetcher, { request, hostState }: RenderCall): Promise<RenderAnswer> {
  const fetched = pack(await renderer.fetchPage(request, hostState));
  const answer = { fetched, hostState, cookies: request.credentials?.cookies };
  return Buffer.byteLength(JSON.stringify(answer)) > MAX_ANSWER_BYTES ? { ...answer, fetched: TOO_LARGE } : answer;
}

/** Updates the call's hostState and cookies, as if the fetch had been made here. */
export function takeAnswer({ request, hostState }: RenderCall, answer: RenderAnswer): Fetched {
  for (const key of Object.keys(hostState)) Reflect.deleteProperty(hostState, key);
  Object.assign(hostState, answer.hostState);
  if (request.credentials) request.credentials.cookies = answer.cookies;
  if (!answer.fetched.ok) return answer.fetched;
  const { gzipBase64, ...page } = answer.fetched;
  return { ...page, bytes: gunzipSync(Buffer.from(gzipBase64, "base64")) };
}

function pack(fetched: Fetched): Packed {
  if (!fetched.ok) return fetched;
  const { bytes, ...page } = fetched;
  return { ...page, gzipBase64: gzipSync(bytes).toString("base64") };
}
