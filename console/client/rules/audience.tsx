import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { ListedChannel } from "../../../shared/app/channels.ts";
import type { Audience, Listener } from "../../../shared/app/rules.ts";
import { ChannelDrawer } from "../channels/channel-drawer.tsx";
import { refreshAll, useApi } from "../services/api.ts";
import { watchPath } from "../services/router.ts";
import { usePosted } from "../services/use-posted.ts";
import { Button } from "../ui/button.tsx";
import { Checkbox } from "../ui/field.tsx";
import { Icon } from "../ui/icon.tsx";
import { Notice } from "../ui/states.tsx";

interface ChoiceProps {
  legend?: string;
  value: string[];
  onChange(notify: string[]): void;
}

/** The channels to tick. One that is added here is ticked at once. */
export function ChannelChoice({ legend = "Send to", value, onChange }: ChoiceProps) {
  const listed = useApi<{ channels: ListedChannel[] }>("/channels", 0, value.join());
  const [isAdding, setAdding] = useState(false);
  const [edited, setEdited] = useState<ListedChannel>();
  // An address that is unticked stays, so that it can be ticked again.
  const [first] = useState(value);
  const named = listed.data?.channels.filter(({ name }) => name) ?? [];
  const channels = [...new Set([...named.map(({ name }) => name as string), ...first, ...value])];
  return (
    <fieldset class="several">
      <legend>{legend}</legend>
      {channels.map((channel) => (
        <Checkbox
          key={channel}
          label={channel}
          hint={named.find(({ name }) => name === channel)?.address}
          value={value.includes(channel)}
          onChange={(isOn) => onChange(isOn ? [...value, channel] : value.filter((one) => one !== channel))}
        />
      ))}
      <div class="cluster">
        <Button isSmall icon="plus" onClick={() => setAdding(true)}>
          Add a channel
        </Button>
        {named
          .filter(({ name }) => value.includes(name as string))
          .map((channel) => (
            <Button key={channel.name} isSmall icon="settings" onClick={() => setEdited(channel)}>
              Digest and address of {channel.name}
            </Button>
          ))}
      </div>
      {edited && <ChannelDrawer channel={edited} onSaved={refreshAll} onClose={() => setEdited(undefined)} />}
      {isAdding && <ChannelDrawer onSaved={(name) => onChange([...value, name])} onClose={() => setAdding(false)} />}
    </fieldset>
  );
}

const listed = (texts: string[]): string => new Intl.ListFormat("en-GB").format(texts);

function listenerText({ channel, because, digest }: Listener): string {
  const why = { named: "", follows: " (which follows it)", default: " (a default)" }[because];
  const daily = digest?.every === "daily" && `in its daily digest at ${digest.at}`;
  return `${channel}${why} ${daily || (digest ? "in its hourly digest" : "as it happens")}`;
}

interface SentenceProps {
  when: string[];
  notify: string[];
  /** Absent for the catalogue, which has no health and tells nothing without a rule. */
  tags?: string[] | undefined;
}

export function WhoIsTold({ when, notify, tags }: SentenceProps) {
  // Only whether there is a rule counts, so typing in one asks nothing.
  const { data, error, isLoading } = usePosted<Audience>("/audience", {
    when: when.length ? ["any"] : [],
    notify,
    tags,
  });
  const say = (tone: "accent" | "warn", children: ComponentChildren) => (
    <div class="who-is-told" aria-busy={isLoading}>
      <Notice tone={tone}>{children}</Notice>
    </div>
  );
  if (error) return say("warn", `It is not known who will be told. ${error.message}`);
  if (!data) return null;
  if (!tags && !when.length) return say("warn", "Nobody is told of your competitors' moves. Add a rule.");
  const health =
    tags && `If the watch breaks, ${data.health.length ? `${listed(data.health)} will hear` : "nobody will hear"}.`;
  if (!data.rows.length)
    return say("warn", [
      `Nobody is told ${tags ? "of this watch's changes" : "when a rule is met"}. Choose ${when.length || !tags ? "a channel" : "a rule or a channel"}. `,
      health,
    ]);
  const what = when.length ? `What meets ${when.length > 1 ? "a" : "the"} rule` : "Every change";
  return say("accent", [`${what} goes to ${listed(data.rows.map(listenerText))}. `, health]);
}

/** A watch's Settings, scrolled to its alerts. */
export const alertsPath = (name: string): string => `${watchPath(name, "settings")}?at=alerts`;

/** For a watch's heading. It shows only if its changes reach no channel. */
export function UnheardMark({
  name,
  settings,
}: {
  name: string;
  settings: { when?: string[]; notify?: string[]; tag?: string[] };
}) {
  const { when, notify, tag: tags } = settings;
  const { data } = usePosted<Audience>("/audience", { when, notify, tags });
  if (!data || data.rows.length) return null;
  return (
    <a class="badge neutral unheard" href={alertsPath(name)}>
      <Icon name="bell" />
      Nobody is told
    </a>
  );
}
