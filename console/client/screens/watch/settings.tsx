import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { WatchDetail } from "../../../server/api/watches.ts";
import { api, useAction } from "../../services/api.ts";
import { navigate, useUnsaved, watchPath } from "../../services/router.ts";
import { Button } from "../../ui/button.tsx";
import { Card } from "../../ui/page.tsx";
import { Failure } from "../../ui/states.tsx";
import { toast } from "../../ui/toast.tsx";
import { type Draft, draftOf, editOf } from "./draft.ts";
import { AlertFields, type Bind, GeneralFields, ReadingFields } from "./settings-fields.tsx";

export function Settings({ watch, onChange }: { watch: WatchDetail; onChange(): void }) {
  const [latest, setLatest] = useState(watch);
  useEffect(() => setLatest(watch), [watch]);
  useEffect(onChange, []);
  // Only what was typed is held, so the other fields follow an edit that is made elsewhere.
  const [typed, setTyped] = useState<Partial<Draft>>({});
  const saved = draftOf(latest);
  const draft = { ...saved, ...typed };
  const bind: Bind = (name) => ({
    value: draft[name],
    onChange: (value) => setTyped((old) => ({ ...old, [name]: value })),
  });
  const isChanged = JSON.stringify(draft) !== JSON.stringify(saved);
  useUnsaved(isChanged);
  const save = useAction(async () => {
    const edited = await api<WatchDetail>(watchPath(watch.name), { method: "PATCH", body: editOf(saved, draft) });
    setLatest(edited);
    setTyped({});
    toast(`Saved ${edited.name}.`);
    if (edited.name === watch.name) onChange();
    else navigate(watchPath(edited.name, "settings"), { replace: true, isSaved: true });
  });
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    save.run();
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
          {isChanged && <Button onClick={() => setTyped({})}>Discard</Button>}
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
    navigate("/", { isSaved: true });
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
