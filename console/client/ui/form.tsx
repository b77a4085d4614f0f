import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useAction } from "../services/api.ts";
import { Button } from "./button.tsx";
import { Card } from "./page.tsx";
import { Failure } from "./states.tsx";

// The parts of a screen of settings.

export const Section = ({ title, lead, children }: { title: string; lead: string; children: ComponentChildren }) => (
  <section class="form-section">
    <div>
      <h2>{title}</h2>
      <p class="hint">{lead}</p>
    </div>
    <div class="stack">{children}</div>
  </section>
);

interface SaveBarProps {
  isChanged: boolean;
  save: { isBusy: boolean; error: string | undefined };
  /** A button that mends the error. */
  remedy?: ComponentChildren;
  onDiscard(): void;
}

export const SaveBar = ({ isChanged, save, remedy, onDiscard }: SaveBarProps) => (
  <div class={isChanged ? "save-bar pending" : "save-bar"}>
    {save.error && isChanged && <Failure message={save.error} action={remedy} />}
    <span class="muted">{isChanged && "Not saved yet"}</span>
    {isChanged && <Button onClick={onDiscard}>Discard</Button>}
    <Button kind="primary" type="submit" isBusy={save.isBusy} disabled={!isChanged}>
      Save changes
    </Button>
  </div>
);

interface RemovalProps {
  title: string;
  hint: string;
  /** The text of the second button. */
  confirm: string;
  remove(): Promise<void>;
}

/** It asks first. Cancel takes the first button's place, so that a double click removes nothing. */
export function Removal({ title, hint, confirm, remove }: RemovalProps) {
  const [isAsked, setAsked] = useState(false);
  const { run, isBusy, error } = useAction(remove);
  return (
    <Card>
      <div class="spread">
        <div>
          <h2>{title}</h2>
          <p class="hint">{hint}</p>
        </div>
        <div class="cluster">
          {isAsked && (
            <Button kind="danger" isBusy={isBusy} onClick={() => run()}>
              {confirm}
            </Button>
          )}
          <Button kind={isAsked ? "plain" : "danger"} onClick={() => setAsked(!isAsked)}>
            {isAsked ? "Keep it instead" : "Remove"}
          </Button>
        </div>
      </div>
      {error && <Failure message={error} />}
    </Card>
  );
}
