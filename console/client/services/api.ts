import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import type { Remedy } from "../../../shared/app/errors.ts";
import type { Task } from "../../server/api/tasks.ts";
import { currentToken, lock } from "./token.ts";

export class ApiError extends Error {
  /** 0 when the server did not answer. */
  readonly status: number;
  readonly remedy: Remedy["do"] | undefined;

  constructor(message: string, status: number, remedy?: Remedy["do"]) {
    super(message);
    this.status = status;
    this.remedy = remedy;
  }
}

interface Call {
  /** POST if there is a body, else GET. */
  method?: string;
  /** Sent as JSON, unless it is a file. */
  body?: unknown;
  signal?: AbortSignal;
}

const NO_ANSWER = "The console's server does not answer. See whether wrapwatch serve is still running.";

/** Calls `/api` + path. Rejects with an `ApiError`, whose message is fit to show. */
export async function api<Answer>(path: string, call: Call = {}): Promise<Answer> {
  const response = await request(path, call);
  const answer = await response.json().catch(noAnswer);
  return response.status === 202 && answer.task ? resultOf(answer.task) : answer;
}

/** Waits for an operation that the server had not ended when it answered. */
async function resultOf<Answer>({ id, state, result, failure }: Task): Promise<Answer> {
  if (failure) throw new ApiError(failure.error, failure.status, failure.remedy as Remedy["do"]);
  return state === "done" ? (result as Answer) : resultOf((await api<{ task: Task }>(`/tasks/${id}`)).task);
}

/** A link would need the token in its address, and leave it in the browser's list of downloads. */
export async function download(path: string, name: string): Promise<void> {
  const href = URL.createObjectURL(await (await request(path, {})).blob().catch(noAnswer));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function request(path: string, { method, body, signal }: Call): Promise<Response> {
  const response = await fetch(`/api${path}`, {
    method: method ?? (body === undefined ? "GET" : "POST"),
    headers: { authorization: `Bearer ${currentToken()}`, "content-type": "application/json" },
    body: body instanceof Blob ? body : JSON.stringify(body),
    signal,
  }).catch(noAnswer);
  if (response.status === 401) lock();
  if (response.ok) return response;
  const { error, remedy } = await response.json().catch(noAnswer);
  throw new ApiError(error, response.status, remedy);
}

function noAnswer(error: Error): never {
  throw error.name === "AbortError" ? error : new ApiError(NO_ANSWER, 0);
}

/** Leaves out parameters that are empty. */
export function withQuery(path: string, query: Record<string, string | number | null | undefined>): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

export interface Loaded<Answer> {
  /** The last answer stays while the next is on its way. */
  data?: Answer | undefined;
  error?: ApiError | undefined;
  /** `data` is not yet the answer for this path. */
  isLoading: boolean;
  reload(): void;
}

/** Has all that is on the screen read again, after an action that may have changed any of it. */
export const refreshAll = (): boolean => dispatchEvent(new Event("outdated"));

export const useRefresh = (reload: () => void): void =>
  useEffect(() => {
    addEventListener("outdated", reload);
    return () => removeEventListener("outdated", reload);
  }, []);

/** Reads a path, again when it or `stamp` changes, and every `everyMs` while the tab is in view. Null reads nothing. */
export function useApi<Answer>(path: string | null, everyMs = 0, stamp?: unknown): Loaded<Answer> {
  const [state, setState] = useState<{ path?: string; data?: Answer; error?: ApiError }>({});
  const [turn, setTurn] = useState(0);
  const isOnItsWay = useRef(false);
  const reload = useCallback(() => setTurn((last) => last + 1), []);
  useEffect(() => {
    if (path === null) return undefined;
    const stopping = new AbortController();
    isOnItsWay.current = true;
    const settle = (data?: Answer, error?: ApiError): void => {
      if (stopping.signal.aborted) return;
      isOnItsWay.current = false;
      setState((old) => ({ path, error, data: data ?? (old.path === path ? old.data : undefined) }));
    };
    api<Answer>(path, { signal: stopping.signal }).then(settle, (error) => settle(undefined, error));
    return () => stopping.abort();
  }, [path, turn, stamp]);
  useRefresh(reload);
  useEffect(() => {
    if (!everyMs) return undefined;
    const refresh = (): unknown => document.hidden || isOnItsWay.current || reload();
    const timer = setInterval(refresh, everyMs);
    addEventListener("focus", refresh);
    return () => {
      clearInterval(timer);
      removeEventListener("focus", refresh);
    };
  }, [everyMs]);
  return { data: state.data, error: state.error, isLoading: path !== null && state.path !== path, reload };
}

export interface ActionState<Args extends unknown[]> {
  run(...args: Args): void;
  isBusy: boolean;
  error: string | undefined;
  /** The same, with its status and remedy if the server gave it. */
  fault: Partial<ApiError> | undefined;
  clear(): void;
}

/** For a button or a form that calls the API. */
export function useAction<Args extends unknown[]>(act: (...args: Args) => Promise<unknown>): ActionState<Args> {
  const [state, setState] = useState<{ isBusy: boolean; fault?: Error }>({ isBusy: false });
  const run = (...args: Args): void => {
    if (state.isBusy) return;
    setState({ isBusy: true });
    act(...args).then(
      () => setState({ isBusy: false }),
      (fault: Error) => setState({ isBusy: false, fault }),
    );
  };
  const clear = (): void => setState(({ isBusy }) => ({ isBusy }));
  return { run, clear, isBusy: state.isBusy, error: state.fault?.message, fault: state.fault };
}
