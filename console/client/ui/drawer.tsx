import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { mayDiscard, useUnsaved } from "../services/router.ts";
import { Button } from "./button.tsx";

interface DrawerProps {
  title: string;
  lead?: ComponentChildren;
  isNarrow?: boolean;
  /** It asks before it is closed, and before a reload. */
  isUnsaved?: boolean;
  onClose(): void;
  children: ComponentChildren;
}

/** A modal dialog at the side. The browser keeps the focus in it, closes it on Escape, and gives the focus back. */
export function Drawer({ title, lead, isNarrow, isUnsaved = false, onClose, children }: DrawerProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  useUnsaved(isUnsaved);
  const close = (event: Event): void => {
    event.preventDefault();
    if (!isUnsaved || mayDiscard()) dialog.current?.close();
  };
  return (
    <dialog
      ref={dialog}
      class={isNarrow ? "drawer narrow" : "drawer"}
      aria-labelledby={titleId}
      onClose={onClose}
      onKeyDown={(event) => isUnsaved && event.key === "Escape" && close(event)}
      onClick={(event) => event.target === dialog.current && close(event)}
    >
      <div class="drawer-body">
        <div class="drawer-head" tabIndex={-1} autofocus>
          <div>
            <h2 id={titleId}>{title}</h2>
            <div class="lead">{lead}</div>
          </div>
          <Button kind="quiet" icon="close" label="Close" onClick={close} />
        </div>
        {children}
      </div>
    </dialog>
  );
}
