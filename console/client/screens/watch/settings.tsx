import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { WatchDetail } from "../../../server/api/watches.ts";
import { api, useAction } from "../../services/api.ts";
import { navigate, watchPath } from "../../services/router.ts";
import { Button } from "../../ui/button.tsx";
import { Card } from "../../ui/page.tsx";
import { Failure } from "../../ui/states.tsx";
import { toast } from "../../ui/toast.tsx";
import { type Draft, draftOf, editOf } from "./draft.ts";
import { AlertFields, type Bind, GeneralFields, ReadingFields } from "./settings-fields.tsx";

export function Settings({ watch, onChange }: { watch: WatchDetail; onChange(): void }) {
  const [saved, setSaved] = useState(() => draftOf(watch));
  const [draft, setDraft] = useState(saved);
  const bind: Bind = (name) => ({
    value: draft[name],
    onChange: (value) => setDraft((old) => ({ ...old, [name]: value })),
  });
  const isChanged = JSON.stringify(draft) !== JSON.stringify(saved);
  const save = useAction(async (typed: Draft) => {
    const edited = await api<WatchDetail>(watchPath(watch.name), { method: "PATCH", body: editOf(saved, typed) });
    for (const set of [setSaved, setDraft]) set(draftOf(edited));
    toast(`Saved ${edited.name}.`);
    if (edited.name === watch.name) onChange();
    else navigate(watchPath(edited.name, "settings"), { replace: true });
  });
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    save.run(draft);
  };
  return (
    <>
      <form class="card" onSubmit={onSubmit}>
        <Section title="General" lead="Its history stays with it.">
          <GeneralFields bind={bind} watch={watch} />
        </Section>
        <Section title="Alerts" lead="What to send, and to whom.">
          <AlertFields bind={bind} watch={watch} />
        </Section>
        <Section title="Reading" lead="How the site is fetched, and what counts as a change.">
          <ReadingFields bind={bind} watch={watch} />
        </Section>
        <div class={isChanged ? "save-bar pending" : "save-bar"}>
          {save.error && isChanged && <Failure message={save.error} />}
          <span class="muted">{isChanged && "Not saved yet"}</span>
          {isChanged && <Button onClick={() => setDraft(saved)}>Discard</Button>}
          <Button kind="primary" type="submit" isBusy={save.isBusy} disabled={!isChanged}>
            Save changes
          </Button>
        </div>
      </form>
      <Removal name={watch.name} />
    </>
  );
}

const Section = ({ title, lead, children }: { title: string; lead: string; children: ComponentChildren }) => (
  <section class="form-section">
    <div>
      <h2>{title}</h2>
      <p class="hint">{lead}</p>
    </div>
    <div class="stack">{children}</div>
  </section>
);

function Removal({ name }: { name: string }) {
  const [isAsked, setAsked] = useState(false);
  const { run, isBusy, error } = useAction(async () => {
    await api(watchPath(name), { method: "DELETE" });
    toast(`Removed ${name}.`);
    navigate("/");
  });
  // Cancel takes the first button's place, so that a double click removes nothing.
  return (
    <Card>
      <div class="spread">
        <div>
          <h2>Remove this watch</h2>
          <p class="hint">Its rows, history and archived pages are deleted for good. Pause it to keep them.</p>
        </div>
        <div class="cluster">
          {isAsked && (
            <Button kind="danger" isBusy={isBusy} onClick={() => run()}>
              Delete it and its history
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
