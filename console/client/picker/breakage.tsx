import "./picker.css";
import "./breakage.css";
import { useState } from "preact/hooks";
import type { BreakageView, IncidentView } from "../../server/picking/breakage.ts";
import type { Opened } from "../../server/picking/open-pages.ts";
import { api, useAction, useApi, withQuery } from "../services/api.ts";
import { useLocation, watchPath } from "../services/router.ts";
import { Badge, StatusBadge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { Card, Page } from "../ui/page.tsx";
import { Await, Empty, Failure, Loading, Notice } from "../ui/states.tsx";
import { Account, Incidents, Versions } from "./incident-cards.tsx";
import { useRestoring } from "./kept-work.ts";
import { PagePair } from "./page-pair.tsx";
import { RecallChart } from "./recall-chart.tsx";
import { Teach } from "./teach.tsx";
import { type Remedies, useRemedies } from "./use-remedies.ts";

const REFRESH_MS = 15_000;

function titleOf(incident: IncidentView | undefined): string {
  if (!incident) return "Health";
  if (incident.status === "partial") return incident.end ? "Some values were unsure" : "Some values are unsure";
  if (incident.status === "unavailable") return incident.end ? "The page was unavailable" : "The page is unavailable";
  return incident.end ? "The page changed" : "The page has changed";
}

export function Breakage({ name }: { name: string }) {
  const path = `/picking/watches/${encodeURIComponent(name)}`;
  const loaded = useApi<BreakageView>(
    withQuery(`${path}/breakage`, { incident: useLocation().searchParams.get("incident") }),
    REFRESH_MS,
  );
  const [opened, setOpened] = useState<Opened>();
  const { isRestoring, loss } = useRestoring(setOpened);
  const { incident } = loaded.data ?? {};
  const remedies = useRemedies(name, incident?.url, loaded.reload);
  const opening = useAction(async () =>
    setOpened(await api<Opened>(`${path}/drafts`, { body: { url: incident?.url } })),
  );
  const saved = (version: number): void => {
    setOpened(undefined);
    remedies.tell({
      tone: "good",
      text: `Version ${version} is in use.${incident?.failures ? " Replay the gap to put what changed meanwhile into the history." : ""}`,
    });
    loaded.reload();
  };
  if (opened)
    return (
      <Page key="fix" title={`Fix ${name}`} isWide>
        <Teach opened={opened} onSaved={saved} onCancel={() => setOpened(undefined)} />
      </Page>
    );
  if (isRestoring)
    return (
      <Page key="fix" title={`Fix ${name}`} isWide>
        <Loading label="Bringing back your picks" />
      </Page>
    );
  const isPressing = incident?.status === "broken" && !incident.end;
  const actions = loaded.data && (
    <>
      <Actions view={loaded.data} remedies={remedies} />
      {(incident?.isTeachable ?? true) && (
        <Button
          kind={isPressing ? "primary" : "plain"}
          icon="fix"
          isBusy={opening.isBusy}
          onClick={() => opening.run()}
        >
          {incident && !incident.end ? "Teach by clicking" : "Correct by clicking"}
        </Button>
      )}
    </>
  );
  const badge =
    incident &&
    (incident.end && incident.failures ? <Badge tone="good">Over</Badge> : <StatusBadge status={incident.status} />);
  const error = opening.error ?? remedies.error;
  return (
    <Page title={titleOf(incident)} badge={badge} back={{ href: watchPath(name), text: name }} actions={actions}>
      {error && <Failure message={error} />}
      {loss && !remedies.news && <Notice tone="warn">{loss}</Notice>}
      {remedies.news && <Notice tone={remedies.news.tone}>{remedies.news.text}</Notice>}
      <Await of={loaded}>{(view) => <Findings path={path} view={view} remedies={remedies} />}</Await>
    </Page>
  );
}

function Actions({
  view: { incident, isText },
  remedies: { run, running },
}: {
  view: BreakageView;
  remedies: Remedies;
}) {
  if (!incident?.failures) return null;
  const { url, end, status, isTeachable } = incident;
  const isRefused = status === "unavailable" && isTeachable;
  const acceptEmpty = (): unknown =>
    confirm("All rows of this page will be reported as removed. Is it truly empty?") && run("empty", { url });
  if (end)
    return isTeachable && status !== "partial" ? (
      <Button kind="primary" icon="play" isBusy={running === "replay"} onClick={() => run("replay")}>
        Replay the gap
      </Button>
    ) : null;
  return (
    <>
      {(status === "partial" || (isText && isRefused)) && (
        <Button
          kind={isRefused ? "plain" : "primary"}
          icon="check"
          isBusy={running === "accept"}
          onClick={() => run("accept", { url })}
        >
          Accept
        </Button>
      )}
      {isRefused && !isText && (
        <Button isBusy={running === "empty"} onClick={acceptEmpty}>
          Accept as empty
        </Button>
      )}
      <Button
        kind={status === "unavailable" ? "primary" : "plain"}
        icon="refresh"
        isBusy={running === "check"}
        onClick={() => run("check", { url })}
      >
        Check again
      </Button>
    </>
  );
}

function Findings({ path, view, remedies: { run } }: { path: string; view: BreakageView; remedies: Remedies }) {
  const { incident, points, isData } = view;
  return (
    <>
      <div class="halves">
        {incident ? (
          <Account incident={incident} />
        ) : (
          <Card isFlush>
            <Empty icon="check" title="Nothing has broken">
              When a check fails, its page is shown here beside the last good one.
            </Empty>
          </Card>
        )}
        <Card title="Recall" actions={<span class="hint">Of the known rows on the page, the share that was read</span>}>
          <RecallChart points={points} />
        </Card>
      </div>
      {incident && (
        <PagePair key={`${incident.id} ${incident.failures}`} path={path} incident={incident} isLit={!isData} />
      )}
      <div class="halves tops">
        {view.incidents.length > 0 && <Incidents view={view} />}
        <Versions view={view} onRollBack={(version) => run("rollback", { version })} onUnpin={() => run("unpin")} />
      </div>
    </>
  );
}
