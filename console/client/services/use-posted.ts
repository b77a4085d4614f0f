import { useEffect, useRef, useState } from "preact/hooks";
import { type ApiError, api, type Loaded, useRefresh } from "./api.ts";

const PAUSE_MS = 300;

/** As `useApi`, for a question that is asked in a body. A new one waits until typing pauses. Null asks nothing. */
export function usePosted<Answer>(path: string | null, body: unknown): Loaded<Answer> {
  const question = JSON.stringify([path, body]);
  const [state, setState] = useState<{ question?: string; data?: Answer; error?: ApiError }>({});
  const [turn, setTurn] = useState(0);
  const reload = (): void => setTurn((last) => last + 1);
  useRefresh(reload);
  const hasAsked = useRef(false);
  useEffect(() => {
    if (path === null) return undefined;
    const stopping = new AbortController();
    const settle = (data?: Answer, error?: ApiError): unknown =>
      stopping.signal.aborted || setState({ question, data, error });
    const ask = (): unknown =>
      api<Answer>(path, { body, signal: stopping.signal }).then(settle, (error) => settle(undefined, error));
    const timer = setTimeout(ask, hasAsked.current ? PAUSE_MS : 0);
    hasAsked.current = true;
    return () => {
      clearTimeout(timer);
      stopping.abort();
    };
  }, [question, turn]);
  const isLoading = path !== null && state.question !== question;
  return { data: state.data, error: state.error, isLoading, reload };
}
