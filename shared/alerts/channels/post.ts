import { unescape as percentDecode } from "node:querystring";
import type { Delivery } from "../../ports/courier.ts";
import { Connections, type Incoming } from "../../web/fetch/connections.ts";
import { FetchError, shownStatus } from "../../web/fetch/fetch-error.ts";
import { causeOf } from "../../web/fetch/network-errors.ts";
import { parseRetryAfter } from "../../web/fetch/pacing.ts";
import { USER_AGENT } from "../../web/fetch/user-agent.ts";
import { failed, quotable, type SendRequest } from "./sender.ts";

export interface ServiceResponse {
  status: number;
  text: string;
  /** Empty unless the text is a JSON object. */
  json: Record<string, unknown>;
  retryAfter: string | undefined;
}

/** How to read a service's answers. */
export interface Service {
  name: string;
  /** Tells the service's receipt from the 200 of another server. Without it, the answer's body is not read. */
  isReceipt?(answer: ServiceResponse): boolean;
  complaint?(answer: ServiceResponse): unknown;
  pauseSeconds?(answer: ServiceResponse): unknown;
  isFinal?(status: number): boolean;
}

export interface Post {
  url: URL;
  body: string;
  headers?: Record<string, string>;
  bearer?: string | undefined;
}

const MAX_ANSWER_BYTES = 64 * 1024;
const PASSING_STATUSES = [408, 425, 429];
const NOT_IN_THE_CLEAR =
  "A secret goes over http:// only to a private host in WRAPWATCH_ALLOW_PRIVATE; use https://, or list the host if it is yours.";

export const isLasting = (status: number): boolean =>
  status >= 300 && status < 500 && !PASSING_STATUSES.includes(status);

/** Sends JSON through the address guard, and follows no redirect. */
export async function post(service: Service, request: Post, attempt: SendRequest): Promise<Delivery> {
  const { channel, signal } = attempt;
  const { url, body } = request;
  const hasSecret =
    channel.isTargetSecret || channel.options.token || channel.options.urls || url.username || url.password;
  const isExposed = hasSecret && url.protocol === "http:";
  const connections = new Connections(isExposed ? attempt.isOwn : attempt.guard);
  try {
    const headers = {
      "content-type": "application/json",
      "user-agent": USER_AGENT,
      ...loginOf(request),
      ...request.headers,
    };
    const answer = await connections.send({ url, method: "POST", headers, body, signal }, (came) =>
      read(came, service),
    );
    return deliveryOf(answer, service, attempt);
  } catch (error) {
    if (error instanceof FetchError) return failed(isExposed ? NOT_IN_THE_CLEAR : error.message);
    return failed(`${service.name} could not be reached: ${causeOf(error)}.`);
  }
}

async function read({ status, headers, body }: Incoming, service: Service): Promise<ServiceResponse> {
  const text = service.isReceipt ? await startOf(body) : "";
  return { status, text, json: objectIn(text), retryAfter: headers["retry-after"]?.at(-1) };
}

function loginOf({ url, bearer }: Post): Record<string, string> {
  if (bearer) return { authorization: `Bearer ${bearer}` };
  if (!url.username && !url.password) return {};
  return { authorization: `Basic ${Buffer.from(percentDecode(`${url.username}:${url.password}`)).toString("base64")}` };
}

async function startOf(body: AsyncIterable<Buffer>): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of body) {
    chunks.push(chunk);
    bytes += chunk.length;
    if (bytes > MAX_ANSWER_BYTES) break;
  }
  return Buffer.concat(chunks).toString();
}

function objectIn(text: string): ServiceResponse["json"] {
  try {
    return Object(JSON.parse(text));
  } catch {
    return {};
  }
}

function deliveryOf(answer: ServiceResponse, service: Service, { channel, nowMs }: SendRequest): Delivery {
  const { status } = answer;
  const start = `${service.name} answered ${shownStatus(status)}`;
  if (status < 300 && (service.isReceipt?.(answer) ?? true)) return { ok: true };
  const complaint = service.complaint?.(answer);
  if (status < 300 && typeof complaint !== "string")
    return failed(`The server answered ${shownStatus(status)}, but not as ${service.name} does; check the address.`);
  const isFinal = (service.isFinal ?? isLasting)(status);
  if (status >= 300 && status < 400)
    return failed(`${start}, and redirects are not followed; check the address.`, isFinal);
  const reason = typeof complaint === "string" ? `${start}: ${quotable(complaint, channel)}.` : `${start}.`;
  const untilMs = parseRetryAfter(service.pauseSeconds?.(answer)?.toString() ?? answer.retryAfter, nowMs);
  return { ...failed(reason, isFinal), ...(untilMs && { retryAfterMs: untilMs - nowMs }) };
}
