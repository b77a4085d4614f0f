import { useEffect, useState } from "preact/hooks";
import type { Side } from "../../../shared/app/links.ts";
import { api } from "../services/api.ts";

// Answers are saved one after another in the order that they were given, whichever screen is shown by then.

const SAVED = "answers-saved";

let last: Promise<unknown> = Promise.resolve();
let waiting = 0;

const askFirst = (event: Event): void => event.preventDefault();

/** Null takes an answer back. */
export function answer(pairs: [Side, Side][], isSame: boolean | null): Promise<unknown> {
  waiting++;
  addEventListener("beforeunload", askFirst);
  const saving = last.then(() => api("/matches/answers", { body: { pairs, isSame } }));
  last = saving
    .catch(() => {})
    .then(() => {
      if (--waiting) return;
      removeEventListener("beforeunload", askFirst);
      dispatchEvent(new Event(SAVED));
    });
  return saving;
}

export const answersSaved = (): Promise<unknown> => last;

/** It changes whenever all answers have been saved. */
export function useAnswerStamp(): number {
  const [stamp, setStamp] = useState(0);
  useEffect(() => {
    const onSaved = (): void => setStamp((old) => old + 1);
    addEventListener(SAVED, onSaved);
    return () => removeEventListener(SAVED, onSaved);
  }, []);
  return stamp;
}
