import type { FailedDelivery } from "../../../shared/app/alerts.ts";
import type { Deliveries } from "../../server/api/alerts.ts";
import { Ago } from "../parts/values.tsx";
import { api, type Loaded, useAction } from "../services/api.ts";
import { count, counted, momentOf, until } from "../services/format.ts";
import { Button } from "../ui/button.tsx";
import { Icon } from "../ui/icon.tsx";
import { Card, Page } from "../ui/page.tsx";
import { Await, Notice } from "../ui/states.tsx";
import { toast, toastError } from "../ui/toast.tsx";
import { Channels } from "./channels.tsx";

export const Alerts = ({ deliveries }: { deliveries: Loaded<Deliveries> }) => (
  <Page title="Alerts" lead="Where messages go. Each watch has its rules in its settings.">
    <Await of={deliveries}>
      {(data) => (
        <>
          {data.outages.map(({ channel, since, retryAt, reason }) => (
            <Notice key={channel} tone="warn" title={`${channel} has been down since ${momentOf(since)}`}>
              {reason} Its messages are kept, and the next try is {until(retryAt)}.
            </Notice>
          ))}
          {data.total > 0 && <Failed deliveries={data} onChange={deliveries.reload} />}
        </>
      )}
    </Await>
    <Channels />
  </Page>
);

function useDealing(verb: "resend" | "dismiss", body: object, onChange: () => void) {
  const { run, isBusy } = useAction(() =>
    api<{ count: number }>(`/deliveries/${verb}`, { body }).then((done) => {
      toast(verb === "resend" ? `Queued ${counted(done.count, "message")} again.` : "Dismissed.");
      onChange();
    }, toastError),
  );
  return { isSmall: true, isBusy, onClick: () => run() };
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
const FailedItem = ({ id, failures, onChange }: { id: string; failures: FailedDelivery[]; onChange(): void }) => (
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
