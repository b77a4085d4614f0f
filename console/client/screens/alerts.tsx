import type { Deliveries, Retried } from "../../../shared/app/use-cases/alerts.ts";
import { Ago } from "../parts/values.tsx";
import { alertsPath } from "../rules/audience.tsx";
import { api, type Loaded, useAction, useApi } from "../services/api.ts";
import { count, counted, momentOf, until } from "../services/format.ts";
import { Button, isRepeat } from "../ui/button.tsx";
import { Icon } from "../ui/icon.tsx";
import { Card, Page } from "../ui/page.tsx";
import { Await, Notice } from "../ui/states.tsx";
import { toast, toastError } from "../ui/toast.tsx";
import { Channels } from "./channels.tsx";

export function Alerts({ deliveries }: { deliveries: Loaded<Deliveries> }) {
  const unheard = useApi<{ watches: string[] }>("/unheard");
  const onChange = (): void => {
    deliveries.reload();
    unheard.reload();
  };
  return (
    <Page title="Alerts" lead="Where messages go. Each watch has its rules in its settings.">
      <Await of={deliveries}>
        {(data) => (
          <>
            {data.outages.map((outage) => (
              <Outage key={outage.channel} outage={outage} onChange={deliveries.reload} />
            ))}
            {data.total > 0 && <Failed deliveries={data} onChange={deliveries.reload} />}
          </>
        )}
      </Await>
      <Channels onChange={onChange} />
      {!!unheard.data?.watches.length && <Unheard watches={unheard.data.watches} />}
    </Page>
  );
}

const MOST_UNHEARD = 50;

const Unheard = ({ watches }: { watches: string[] }) => (
  <Card title={`Nobody is told of ${counted(watches.length, "watch", "watches")}`}>
    <p class="hint">
      Their changes are kept, and reach no channel. Choose one to say who is told, or have a channel follow every watch.
    </p>
    <div class="cluster">
      {watches.slice(0, MOST_UNHEARD).map((name) => (
        <Button key={name} isSmall href={alertsPath(name)}>
          {name}
        </Button>
      ))}
      {watches.length > MOST_UNHEARD && <span class="muted">and {count(watches.length - MOST_UNHEARD)} more</span>}
    </div>
  </Card>
);

function Outage({ outage, onChange }: { outage: Deliveries["outages"][number]; onChange(): void }) {
  const { channel, since, retryAt, reason, waiting, hasMore } = outage;
  const { run, isBusy } = useAction(() =>
    api<Retried>("/deliveries/retry", { body: { channel } }).then((done) => {
      if (done.sent && !done.reason) toast(`Sent ${counted(done.sent, "message")} to ${channel}.`);
      else toast(done.reason ?? "Nothing was sent: no message is due, or the service has asked for a pause.", true);
      onChange();
    }, toastError),
  );
  const action = (
    <Button isBusy={isBusy} onClick={() => run()}>
      Try now
    </Button>
  );
  return (
    <Notice tone="warn" title={`${channel} has been down since ${momentOf(since)}`} action={action}>
      {reason} The next try is {until(retryAt)}. These messages are kept for it:
      <ul class="waiting">
        {waiting.map(({ id, at, subject }) => (
          <li key={id}>
            {subject} (<Ago at={at} />)
          </li>
        ))}
        {hasMore && <li>And later ones</li>}
      </ul>
    </Notice>
  );
}

function useDealing(verb: "resend" | "dismiss", body: object, onChange: () => void) {
  const undo = (): unknown => api("/deliveries/restore", { body }).then(onChange, toastError);
  const { run, isBusy } = useAction(() =>
    api<{ count: number }>(`/deliveries/${verb}`, { body }).then((done) => {
      if (verb === "resend") toast(`Queued ${counted(done.count, "message")} again.`);
      else toast("Dismissed.", false, undo);
      onChange();
    }, toastError),
  );
  return { isSmall: true, isBusy, onClick: (event: MouseEvent) => isRepeat(event) || run() };
}

function Failed({ deliveries: { failed, total }, onChange }: { deliveries: Deliveries; onChange(): void }) {
  const all = (
    <Button kind="primary" {...useDealing("resend", { all: true }, onChange)}>
      Resend all
    </Button>
  );
  return (
    <Card isFlush title={counted(total, "failed delivery", "failed deliveries")} actions={all}>
      <ul class="entries">
        {[...Map.groupBy(failed, ({ id }) => id)].map(([id, failures]) => (
          <FailedItem key={id} id={id} failures={failures} onChange={onChange} />
        ))}
      </ul>
      {total > failed.length && <div class="card-foot muted">And {count(total - failed.length)} older ones.</div>}
    </Card>
  );
}

/** A message is resent or dismissed for all the channels that it failed on. */
const FailedItem = ({ id, failures, onChange }: { id: string; failures: Deliveries["failed"]; onChange(): void }) => (
  <li>
    <span class="mark bad">
      <Icon name="alert" />
    </span>
    <div class="entry-text">
      <span class="name">{failures[0]?.subject}</span>
      {failures.map(({ channel, at, reason }) => (
        <span key={channel} class="hint">
          To {channel}, <Ago at={at} />. {reason}
        </span>
      ))}
    </div>
    <div class="cluster">
      <Button {...useDealing("resend", { ids: [id] }, onChange)}>Resend</Button>
      <Button kind="quiet" {...useDealing("dismiss", { ids: [id] }, onChange)}>
        Dismiss
      </Button>
    </div>
  </li>
);
