import { createPortal } from "preact";
import { useState } from "preact/hooks";
import type { ChannelChoices, ListedChannel } from "../../../shared/app/channels.ts";
import { api, useAction } from "../services/api.ts";
import { SecretField } from "../settings/secret-field.tsx";
import { withSecretsKept } from "../settings/typed-secrets.ts";
import { Button } from "../ui/button.tsx";
import { Drawer } from "../ui/drawer.tsx";
import { Checkbox, Field, Select } from "../ui/field.tsx";
import { Failure } from "../ui/states.tsx";
import { addressOf, SERVICES } from "./services.ts";

export const channelPath = (name: string): string => `/channels/${encodeURIComponent(name)}`;

interface Draft {
  name: string;
  kind: string;
  /** By the ids of what the service asks for. Null while the address stays as it is. */
  answers: Record<string, string> | null;
  isDefault: boolean;
  all: boolean;
  tags: string;
  digest: string;
  at: string;
  timeZone: string;
}

type Bind = <Name extends keyof Draft>(name: Name) => { value: Draft[Name]; onChange(value: Draft[Name]): void };

const DIGESTS = [
  ["", "At once"],
  ["hourly", "In a digest each hour"],
  ["daily", "In a digest each day"],
] as const;

function draftOf(channel: ListedChannel | undefined): Draft {
  const { name, address = "", isDefault = true, all = false, tags = [], digest } = channel ?? {};
  const kind = address.split(":")[0] as string;
  const { at, timeZone } =
    digest?.every === "daily" ? digest : { at: "08:00", timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone };
  return {
    ...{ name: name ?? "", kind: kind in SERVICES ? kind : "ntfy", answers: channel ? null : {} },
    ...{ isDefault, all, tags: tags.join(", "), digest: digest?.every ?? "", at, timeZone },
  };
}

const choicesOf = ({ kind, answers, isDefault, all, tags, digest, at, timeZone }: Draft): ChannelChoices => ({
  address: answers ? addressOf(kind, answers) : undefined,
  ...{ isDefault, all, tags: tags.split(/[,\s]/).filter(Boolean) },
  digest: (digest as "hourly" | "daily" | "") || false,
  ...(digest === "daily" && { at: at.trim(), timeZone: timeZone.trim() }),
});

interface Props {
  /** Absent for a new one. */
  channel?: ListedChannel | undefined;
  onSaved(name: string): void;
  onClose(): void;
}

/** It stands outside whatever form it is opened from. */
export function ChannelDrawer({ channel, onSaved, onClose }: Props) {
  const [saved] = useState(() => draftOf(channel));
  const [draft, setDraft] = useState(saved);
  const bind: Bind = (name) => ({
    value: draft[name],
    onChange: (value) => setDraft((old) => ({ ...old, [name]: value })),
  });
  const save = useAction(async () => {
    const name = draft.name.trim();
    const choices = await withSecretsKept(choicesOf(draft), name);
    const done = await (channel
      ? api<{ name: string }>(channelPath(name), { method: "PATCH", body: choices })
      : api<{ name: string }>("/channels", { body: { name, ...choices } }));
    onSaved(done.name);
    onClose();
  });
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    save.run();
  };
  const isUnsaved = JSON.stringify(draft) !== JSON.stringify(saved);
  return createPortal(
    <Drawer isNarrow title={channel ? `Edit ${channel.name}` : "Add a channel"} {...{ isUnsaved, onClose }}>
      <form class="stack" onSubmit={onSubmit}>
        {!channel && <Field label="Name" required placeholder="phone" {...bind("name")} />}
        <Destination bind={bind} address={channel?.address} />
        <Hearing bind={bind} />
        {save.error && <Failure message={save.error} />}
        <Button kind="primary" type="submit" isBusy={save.isBusy}>
          {channel ? "Save the channel" : "Add the channel"}
        </Button>
      </form>
    </Drawer>,
    document.body,
  );
}

function Destination({ bind, address }: { bind: Bind; address: string | undefined }) {
  const [kind, { value: answers, onChange }] = [bind("kind"), bind("answers")];
  if (!answers)
    return (
      <div class="spread firm">
        <div class="entry-text">
          <h3>Goes to</h3>
          <p class="hint">{address}</p>
        </div>
        <Button isSmall onClick={() => onChange({})}>
          Redirect
        </Button>
      </div>
    );
  return (
    <>
      <Select
        label="Service"
        hint={address && "What waits for the old address goes to the new one."}
        choices={Object.entries(SERVICES).map(([one, { name }]) => [one, name])}
        value={kind.value}
        onChange={(chosen) => {
          kind.onChange(chosen);
          // A secret of one service must not go to another.
          onChange({ to: answers.to ?? "" });
        }}
      />
      {SERVICES[kind.value]?.asks.map(({ id, isSecret, isOptional, ...words }) => {
        const bound = { value: answers[id] ?? "", onChange: (value: string) => onChange({ ...answers, [id]: value }) };
        return isSecret ? (
          <SecretField key={id} label={words.label} purpose={id} {...bound} />
        ) : (
          <Field key={id} required={!isOptional} {...words} {...bound} />
        );
      })}
    </>
  );
}

const Hearing = ({ bind }: { bind: Bind }) => (
  <>
    <Checkbox
      label="Make it a default"
      hint="It hears when any watch breaks, and of rules that name no channel."
      {...bind("isDefault")}
    />
    <Checkbox label="Follow every watch" hint="As if each of them had it ticked." {...bind("all")} />
    {!bind("all").value && (
      <Field label="Follow the watches with these tags" placeholder="kitchen, gifts" {...bind("tags")} />
    )}
    <Select
      label="Send changes"
      hint={bind("digest").value && "A breakage is always told at once."}
      choices={DIGESTS}
      {...bind("digest")}
    />
    {bind("digest").value === "daily" && (
      <div class="pairs">
        <Field label="At" type="time" required {...bind("at")} />
        <Field label="Time zone" required {...bind("timeZone")} />
      </div>
    )}
  </>
);
