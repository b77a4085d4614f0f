import type { BreakageView, IncidentView } from "../../server/picking/breakage.ts";
import { counted, momentOf, withLocalTimes } from "../services/format.ts";
import { hereWith } from "../services/router.ts";
import { Badge, StatusBadge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { OutsideLink } from "../ui/outside-link.tsx";
import { Card } from "../ui/page.tsx";
import { Table } from "../ui/table.tsx";

const ORIGINS = { added: "Added", repaired: "Repaired by itself", taught: "Taught", markup: "Learned from markup" };

export const Account = ({ incident }: { incident: IncidentView }) => {
  const { reason, tried, url, fromMs, failures, end } = incident;
  return (
    <Card title="What happened">
      <p class="reason">{withLocalTimes(reason)}</p>
      <dl class="account">
        <dt>Page</dt>
        <dd class="clipped">
          <OutsideLink url={url} />
        </dd>
        <dt>{failures ? "Since" : "When"}</dt>
        <dd>{`${momentOf(fromMs)}${failures ? `, ${counted(failures, "failed check")}` : ""}`}</dd>
        {tried && <dt>Repair</dt>}
        {tried && <dd>{tried}</dd>}
        <dt>{end ? "Ended" : "Your data"}</dt>
        <dd>
          {end
            ? `${momentOf(end.atMs)}. ${(failures && end.reason) || ""}`
            : "The last good rows stand, and no change is reported."}
        </dd>
      </dl>
    </Card>
  );
};

interface VersionsProps {
  view: BreakageView;
  onRollBack(version: number): void;
  onUnpin(): void;
}

export const Versions = ({ view: { versions, wrapperVersion, pinned }, onRollBack, onUnpin }: VersionsProps) => (
  <Card title="Versions of the wrapper" isFlush>
    <Table label="Versions" kind="past">
      <tbody>
        {versions
          .map(({ atMs, origin }, index) => (
            <tr key={index}>
              <th scope="row">Version {index + 1}</th>
              <td class="muted">{`${ORIGINS[origin]}, ${momentOf(atMs)}`}</td>
              <td class="number">
                {index + 1 !== wrapperVersion ? (
                  <Button isSmall label={`Roll back to version ${index + 1}`} onClick={() => onRollBack(index + 1)}>
                    Roll back
                  </Button>
                ) : pinned ? (
                  <Button isSmall onClick={onUnpin}>
                    Pinned: allow repairs
                  </Button>
                ) : (
                  <Badge tone="accent">In use</Badge>
                )}
              </td>
            </tr>
          ))
          .reverse()}
      </tbody>
    </Table>
  </Card>
);

export function Incidents({ view: { incidents, incidentCount, incident } }: { view: BreakageView }) {
  const hasManyPages = new Set(incidents.map(({ url }) => url)).size > 1;
  const part = incidentCount > incidents.length && (
    <span class="hint">{`${incidents.length} of ${incidentCount}`}</span>
  );
  return (
    <Card title="Breakages and outages" actions={part} isFlush>
      <Table label="Breakages and outages" kind="past">
        <tbody>
          {incidents.map(({ id, fromMs, status, end, url }) => (
            <tr key={id} class={id === incident?.id ? "current" : undefined}>
              <th scope="row">
                <a href={hereWith({ incident: id })} aria-current={id === incident?.id}>
                  {momentOf(fromMs)}
                </a>
                {hasManyPages && <span class="hint clipped">{new URL(url).pathname}</span>}
              </th>
              <td class="muted">{end ? `Ended ${momentOf(end.atMs)}` : "Goes on"}</td>
              <td class="number">
                <StatusBadge status={status} />
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
    </Card>
  );
}
