import { useEffect, useState } from "preact/hooks";
import type { Delivery } from "../../../shared/app/basics.ts";
import type { ListedChannel } from "../../../shared/app/channels.ts";
import type { ShownSettings } from "../../../shared/app/settings.ts";
import { ChannelDrawer, channelPath } from "../channels/channel-drawer.tsx";
import { api, useAction, useApi } from "../services/api.ts";
import { watchPath } from "../services/router.ts";
import { Button } from "../ui/button.tsx";
import { Failure, Notice } from "../ui/states.tsx";

/** It is set from when this browser finds the console empty until a test alert has been sent, or waived. */
const KEY = "wrapwatch-first-alert";
const [OWED, DONE] = ["owed", "done"];

/** Has a watch that names no channel tell this one. */
async function tell(channel: string, watch: string): Promise<void> {
  const { settings } = await api<{ settings: ShownSettings }>(watchPath(watch));
  if (!settings.notify?.length)
    await api(watchPath(watch), { method: "PATCH", body: { settings: { notify: [channel] } } });
}

interface TestProps {
  /** The watch whose changes the channel is to hear of. */
  watch?: string | undefined;
  onSent?: (() => void) | undefined;
}

/** Adds a channel if there is none, and sends it a test. */
export function TestAlert({ watch, onSent }: TestProps) {
  const listed = useApi<{ channels: ListedChannel[] }>("/channels");
  const [isAdding, setAdding] = useState(false);
  const [tried, setTried] = useState<string>();
  const [isSent, setSent] = useState(false);
  const name = tried ?? listed.data?.channels.find((channel) => channel.name)?.name;
  useEffect(() => void (localStorage.getItem(KEY) || localStorage.setItem(KEY, OWED)), []);
  const test = useAction(async (channel: string) => {
    setTried(channel);
    setSent(false);
    const delivery = await api<Delivery>(`${channelPath(channel)}/test`, { method: "POST" });
    if (!delivery.ok) throw new Error(`The test did not reach ${channel}. ${delivery.reason}`);
    if (watch) await tell(channel, watch);
    localStorage.setItem(KEY, DONE);
    setSent(true);
    onSent?.();
  });
  return (
    <div class="test-alert">
      {test.error && <Failure message={test.error} />}
      {isSent && <Notice tone="good">{`A test alert was sent to ${name}. See that it has arrived.`}</Notice>}
      <div class="cluster">
        {name && (
          <Button icon="bell" isBusy={test.isBusy} onClick={() => test.run(name)}>
            {tried ? "Send it again" : `Send a test to ${name}`}
          </Button>
        )}
        <Button kind={name ? "quiet" : "plain"} icon={name ? "plus" : "bell"} onClick={() => setAdding(true)}>
          {name ? "Another channel" : "Choose where alerts go"}
        </Button>
      </div>
      {isAdding && <ChannelDrawer onSaved={test.run} onClose={() => setAdding(false)} />}
    </div>
  );
}

/** The second of the first steps, for whoever took the first one first. */
export function FirstAlert(props: TestProps) {
  const [isShown, setShown] = useState(() => localStorage.getItem(KEY) === OWED);
  if (!isShown) return null;
  const close = (): void => {
    localStorage.setItem(KEY, DONE);
    setShown(false);
  };
  return (
    <section class="card first-alert" aria-label="Your first alert">
      <div class="spread firm">
        <h2>Next, get a test alert</h2>
        <Button kind="quiet" isSmall icon="close" label="Close this step" onClick={close} />
      </div>
      <p class="muted">
        {props.watch
          ? `Changes of ${props.watch} then go the same way, unless it names a channel already.`
          : "You then know that news of your watches will reach you."}
      </p>
      <TestAlert {...props} />
    </section>
  );
}
