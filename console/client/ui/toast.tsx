import { useEffect, useState } from "preact/hooks";
import { Button } from "./button.tsx";
import { Icon } from "./icon.tsx";

interface Toast {
  text: string;
  isBad: boolean;
  undo?: (() => unknown) | undefined;
}

const SHOWN_MS = 5000;

/** Says how an action ended. Bad news, and what can be undone, stay until they are closed. */
export const toast = (text: string, isBad = false, undo?: () => unknown): boolean =>
  dispatchEvent(new CustomEvent<Toast>("toast", { detail: { text, isBad, undo } }));

export const toastError = ({ message }: Error): boolean => toast(message, true);

export function Toasts() {
  const [shown, show] = useState<Toast | null>(null);
  useEffect(() => addEventListener("toast", (event) => show((event as CustomEvent<Toast>).detail)), []);
  useEffect(() => {
    const timer = shown && !shown.isBad && !shown.undo ? setTimeout(() => show(null), SHOWN_MS) : undefined;
    return () => clearTimeout(timer);
  }, [shown]);
  return (
    <div class="toasts" role="status">
      {shown && (
        <div class={`toast ${shown.isBad ? "bad" : "good"}`}>
          <Icon name={shown.isBad ? "alert" : "check"} />
          <span>{shown.text}</span>
          {shown.undo && (
            <Button
              isSmall
              onClick={() => {
                show(null);
                shown.undo?.();
              }}
            >
              Undo
            </Button>
          )}
          <Button isSmall kind="quiet" icon="close" label="Close" onClick={() => show(null)} />
        </div>
      )}
    </div>
  );
}
