import { useState } from "preact/hooks";
import type { Delivery } from "../../../shared/app/basics.ts";
import type { ListedChannel } from "../../../shared/app/channels.ts";
import { ChannelDrawer, channelPath } from "../channels/channel-drawer.tsx";
import { api, useAction, useApi } from "../services/api.ts";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { Icon } from "../ui/icon.tsx";
import { Card } from "../ui/page.tsx";
import { Await, Empty } from "../ui/states.tsx";
import { toast, toastError } from "../ui/toast.tsx";

/** `onChange` is called when the channels, or what waits for them, may have changed. */
export function Channels({ onChange }: { onChange(): void }) {
  const listed = useApi<{ channels: ListedChannel[] }>("/channels");
  const [isAdding, setAdding] = useState(false);
  const changed = (): void => {
    listed.reload();
    onChange();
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
      {isAdding && <ChannelDrawer onSaved={changed} onClose={() => setAdding(false)} />}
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
  const path = channelPath(name ?? "");
  const [isEditing, setEditing] = useState(false);
  const restore = (): unknown => api(`${path}/restore`, { method: "POST" }).then(onChange, toastError);
  const tell = (delivery: Delivery) =>
    delivery.ok ? toast(`Sent a test message to ${name}.`) : toast(delivery.reason, true);
  const test = useAction(() => api<Delivery>(`${path}/test`, { method: "POST" }).then(tell, toastError).then(onChange));
  const remove = useAction(() =>
    api<{ heardOnlyHere: string[] }>(`${path}/watches`)
      // One that a watch names is refused, with the reason.
      .then(
        ({ heardOnlyHere }) => watches.length > 0 || confirm(`Remove the channel ${name}?${warningOf(heardOnlyHere)}`),
      )
      .then(
        (isMeant) => isMeant && api(path, { method: "DELETE" }).then(() => toast(`Removed ${name}.`, false, restore)),
      )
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
          {digest && <Badge>{digest.every === "daily" ? `Daily digest at ${digest.at}` : "Hourly digest"}</Badge>}
        </span>
        <span class="hint">{[name && address, heard && `hears of ${heard}`].filter(Boolean).join(" · ")}</span>
      </div>
      {name && (
        <div class="cluster">
          <Button isSmall isBusy={test.isBusy} onClick={() => test.run()}>
            Send a test
          </Button>
          <Button isSmall label={`Edit ${name}`} onClick={() => setEditing(true)}>
            Edit
          </Button>
          <Button isSmall kind="quiet" isBusy={remove.isBusy} onClick={() => remove.run()}>
            Remove
          </Button>
        </div>
      )}
      {isEditing && <ChannelDrawer channel={channel} onSaved={onChange} onClose={() => setEditing(false)} />}
    </li>
  );
}
