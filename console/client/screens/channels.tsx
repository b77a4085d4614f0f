import { useState } from "preact/hooks";
import type { Delivery } from "../../../shared/app/basics.ts";
import type { ListedChannel } from "../../../shared/app/channels.ts";
import { api, useAction, useApi } from "../services/api.ts";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { Drawer } from "../ui/drawer.tsx";
import { Checkbox, Field, Select } from "../ui/field.tsx";
import { Icon } from "../ui/icon.tsx";
import { Card } from "../ui/page.tsx";
import { Await, Empty, Failure } from "../ui/states.tsx";
import { toast, toastError } from "../ui/toast.tsx";

const secret = (name: string): string => `\${env:${name}}`;

/** Each with its name, and an example of what follows the colon. */
const KINDS: Record<string, [string, string]> = {
  ntfy: ["ntfy, to a phone", "my-topic"],
  email: ["E-mail", `me@example.org smtp=smtps://me@example.org:${secret("SMTP_PASSWORD")}@smtp.example.org`],
  slack: ["Slack", secret("SLACK_HOOK")],
  discord: ["Discord", secret("DISCORD_HOOK")],
  telegram: ["Telegram", `123456789 token=${secret("BOT_TOKEN")}`],
  webhook: ["Webhook", "https://example.org/hook"],
  apprise: ["Apprise, to other services", "https://apprise.example.org/notify/my-key"],
  sns: ["Amazon SNS", "arn:aws:sns:eu-west-1:123456789012:my-topic"],
};

/** `onChange` is called when what waits for the channels may have changed. */
export function Channels({ onChange }: { onChange(): void }) {
  const listed = useApi<{ channels: ListedChannel[] }>("/channels");
  const [isAdding, setAdding] = useState(false);
  const changed = (): void => {
    listed.reload();
    onChange();
  };
  const close = (): void => {
    setAdding(false);
    listed.reload();
  };
  return (
    <Card
      isFlush
      title="Channels"
      actions={
        <Button isSmall icon="plus" onClick={() => setAdding(true)}>
          Add a channel
        </Button>
      }
    >
      <Await of={listed}>
        {({ channels }) =>
          channels.length ? (
            <ul class="entries">
              {channels.map((channel) => (
                <Channel key={channel.name ?? channel.address} channel={channel} onChange={changed} />
              ))}
            </ul>
          ) : (
            <Empty icon="bell" title="Nobody is told yet">
              Add a channel to hear of price drops and breakages by push, e-mail, Slack, Discord, Telegram or webhook.
            </Empty>
          )
        }
      </Await>
      {isAdding && <NewChannel onClose={close} />}
    </Card>
  );
}

const MOST_NAMED = 5;

function warningOf(unheard: string[]): string {
  const more = unheard.length > MOST_NAMED ? ` and ${unheard.length - MOST_NAMED} more` : "";
  return unheard.length
    ? ` Nobody will then be told of changes in ${unheard.slice(0, MOST_NAMED).join(", ")}${more}.`
    : "";
}

function Channel({ channel, onChange }: { channel: ListedChannel; onChange(): void }) {
  const { name, address, isDefault, all, tags, watches, digest } = channel;
  const path = `/channels/${encodeURIComponent(name ?? "")}`;
  const tell = (delivery: Delivery) =>
    delivery.ok ? toast(`Sent a test message to ${name}.`) : toast(delivery.reason, true);
  const test = useAction(() => api<Delivery>(`${path}/test`, { method: "POST" }).then(tell, toastError).then(onChange));
  const remove = useAction(() =>
    api<{ heardOnlyHere: string[] }>(`${path}/watches`)
      // One that a watch names is refused, with the reason.
      .then(
        ({ heardOnlyHere }) => watches.length > 0 || confirm(`Remove the channel ${name}?${warningOf(heardOnlyHere)}`),
      )
      .then((isMeant) => isMeant && api(path, { method: "DELETE" }))
      .then(onChange, toastError),
  );
  const heard = all ? "every watch" : [...tags.map((tag) => `the tag ${tag}`), ...watches].join(", ");
  return (
    <li>
      <span class="mark accent">
        <Icon name="bell" />
      </span>
      <div class="entry-text">
        <span class="cluster">
          <span class="name">{name ?? address}</span>
          {isDefault && <Badge tone="accent">Default</Badge>}
          {digest && <Badge>{digest.every} digest</Badge>}
        </span>
        <span class="hint">{[name && address, heard && `hears of ${heard}`].filter(Boolean).join(" · ")}</span>
      </div>
      {name && (
        <div class="cluster">
          <Button isSmall isBusy={test.isBusy} onClick={() => test.run()}>
            Send a test
          </Button>
          <Button isSmall kind="quiet" isBusy={remove.isBusy} onClick={() => remove.run()}>
            Remove
          </Button>
        </div>
      )}
    </li>
  );
}

function NewChannel({ onClose }: { onClose(): void }) {
  const [name, setName] = useState("");
  const [kind, setKind] = useState("ntfy");
  const [target, setTarget] = useState("");
  const [isDefault, setDefault] = useState(true);
  const address = target.trim().startsWith(`${kind}:`) ? target.trim() : `${kind}:${target.trim()}`;
  const add = useAction(() => api("/channels", { body: { name: name.trim(), address, isDefault } }).then(onClose));
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    add.run();
  };
  const hint = (
    <>
      As in <code>{KINDS[kind]?.[1]}</code>. Secrets are never stored: name an environment variable of{" "}
      <code>wrapwatch serve</code> instead.
    </>
  );
  return (
    <Drawer isNarrow title="Add a channel" onClose={onClose}>
      <form class="stack" onSubmit={onSubmit}>
        <Field label="Name" required placeholder="phone" value={name} onChange={setName} />
        <Select
          label="Service"
          choices={Object.entries(KINDS).map(([one, [text]]) => [one, text])}
          value={kind}
          onChange={setKind}
        />
        <Field label="Address" required hint={hint} value={target} onChange={setTarget} />
        <Checkbox
          label="Make it a default"
          hint="It hears when any watch breaks, and of rules that name no channel."
          value={isDefault}
          onChange={setDefault}
        />
        {add.error && <Failure message={add.error} />}
        <Button kind="primary" type="submit" isBusy={add.isBusy}>
          Add the channel
        </Button>
      </form>
    </Drawer>
  );
}
