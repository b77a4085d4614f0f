import { useEffect, useState } from "preact/hooks";
import type { WatchDetail, WatchEdit, WatchSetup } from "../../../server/api/watches.ts";
import { api, refreshAll, useAction, useApi } from "../../services/api.ts";
import { navigate, useUnsaved, watchPath } from "../../services/router.ts";
import { accessRequestOf } from "../../settings/access-draft.ts";
import { BodyFields, HeaderFields, ProxyFields, RobotsField } from "../../settings/request-fields.tsx";
import { withSecretsKept } from "../../settings/typed-secrets.ts";
import { Button } from "../../ui/button.tsx";
import { Removal, SaveBar, Section } from "../../ui/form.tsx";
import { Await } from "../../ui/states.tsx";
import { toast, toastError } from "../../ui/toast.tsx";
import { AddressFields, SignInFields } from "./access-fields.tsx";
import { ColumnFields } from "./column-fields.tsx";
import { type Bind, type Draft, draftOf, editOf, undoOf } from "./draft.ts";
import { AlertFields, GeneralFields, ReadingFields } from "./settings-fields.tsx";

interface Saved {
  watch: WatchDetail;
  setup: WatchSetup;
}

export function Settings({ watch, onChange }: { watch: WatchDetail; onChange(): void }) {
  useEffect(onChange, []);
  const setup = useApi<WatchSetup>(
    watchPath(watch.name, "setup"),
    0,
    JSON.stringify([watch.pages, watch.url, watch.fields]),
  );
  const remove = async (): Promise<void> => {
    await api(watchPath(watch.name), { method: "DELETE" });
    toast(`Removed ${watch.name}.`);
    navigate("/", { isSaved: true });
  };
  return (
    <>
      <Await of={setup}>{(data) => <Form watch={watch} setup={data} />}</Await>
      <Removal
        title="Remove this watch"
        hint="Its rows, history and archived pages are deleted for good. Pause it to keep them."
        confirm="Delete it and its history"
        remove={remove}
      />
    </>
  );
}

function Form(given: Saved) {
  const [{ watch, setup }, setLatest] = useState(given);
  useEffect(() => setLatest(given), [given.watch, given.setup]);
  // Only what was typed is held, so the other fields follow an edit that is made elsewhere.
  const [typed, setTyped] = useState<Partial<Draft>>({});
  const saved = draftOf(watch, setup);
  const draft = { ...saved, ...typed };
  const change = (changes: Partial<Draft>): void => setTyped((old) => ({ ...old, ...changes }));
  const bind: Bind = (name) => ({ value: draft[name], onChange: (value) => change({ [name]: value }) });
  const [props, access] = [
    { bind, watch, setup },
    { draft, onChange: change },
  ];
  const isChanged = JSON.stringify(draft) !== JSON.stringify(saved);
  useUnsaved(isChanged);
  const save = useAction(async (keepsAccess?: boolean) => {
    const edited = await saveDraft(watch, saved, draft, keepsAccess);
    setLatest(edited);
    // What was typed while it was being saved stays.
    setTyped((now) =>
      Object.fromEntries(Object.entries(now).filter(([name, value]) => value !== typed[name as keyof Draft])),
    );
    if (edited.watch.name === watch.name) refreshAll();
    else navigate(watchPath(edited.watch.name, "settings"), { replace: true, isSaved: true });
  });
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    save.run();
  };
  const remedy = save.fault?.remedy === "give-again" && (
    <Button onClick={() => save.run(true)}>Use them there too</Button>
  );
  return (
    <form class="card" onSubmit={onSubmit}>
      <Section title="General" lead="Its history stays with it.">
        <GeneralFields bind={bind} watch={watch} />
        <AddressFields {...props} />
      </Section>
      <Section title="Alerts" lead="What to send, and to whom.">
        <AlertFields bind={bind} watch={watch} />
      </Section>
      {(setup.hasOwnColumns || watch.fields.length > 1) && (
        <Section title="Columns" lead="What is read, and what counts as a change.">
          <ColumnFields {...props} />
        </Section>
      )}
      <Section title="Reading" lead="How much of the site is read, and how.">
        <ReadingFields {...props} access={access} />
      </Section>
      <Section title="Sign in" lead="For prices that only members see.">
        <SignInFields {...props} access={access} onChecking={refreshAll} />
      </Section>
      <Section title="Requests" lead="What is sent to the site. Most need none of this.">
        <HeaderFields {...access} />
        {watch.kind !== "shop" && <BodyFields {...access} />}
        <ProxyFields {...access} />
        <RobotsField {...access} />
      </Section>
      <SaveBar {...{ isChanged, save, remedy }} onDiscard={() => setTyped({})} />
    </form>
  );
}

async function patch(name: string, body: WatchEdit): Promise<Saved> {
  const watch = await api<WatchDetail>(watchPath(name), { method: "PATCH", body });
  return { watch, setup: await api<WatchSetup>(watchPath(watch.name, "setup")) };
}

async function saveDraft(
  watch: WatchDetail,
  saved: Draft,
  draft: Draft,
  keepsAccess: boolean | undefined,
): Promise<Saved> {
  if (![draft.maxPages, draft.maxLoads].every((text) => /^\d*$/.test(text.trim())))
    throw new Error("The most pages, and the most times to load more, must be whole numbers.");
  const { cookies } = await accessRequestOf(draft, watch.url);
  const edit = await withSecretsKept(editOf(saved, draft), watch.url);
  const edited = await patch(watch.name, { ...edit, cookies, keepsAccess });
  const undo = (): unknown =>
    patch(watch.name, undoOf(edit, saved, draftOf(edited.watch, edited.setup))).then(refreshAll, toastError);
  // Cookies cannot be had back, and a toast cannot follow a watch to another name.
  const isDestructive = !!(edit.drop || edit.dropUrls || Object.values(edit.settings ?? {}).includes(false));
  toast(`Saved ${edited.watch.name}.`, false, isDestructive && cookies === undefined && !edit.name ? undo : undefined);
  return edited;
}
