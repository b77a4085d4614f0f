import type { WatchStatus } from "../../server/views/watch-status.ts";
import { withQuery } from "../services/api.ts";
import { count, counted, until, withLocalTimes } from "../services/format.ts";
import { watchPath } from "../services/router.ts";
import { StatusBadge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/states.tsx";
import { whyLink } from "./why/link.ts";

export function Problem({ watch: { name, status, problem, pages, survey, nextCheck } }: { watch: WatchStatus }) {
  if (!problem) return null;
  const isBroken = status === "broken";
  // A shop's sitemaps may be among what fails, and are none of its pages.
  const failing = Math.min(problem.pages, survey?.failing ?? pages);
  const share = pages > 1 && failing ? ` on ${count(failing)} of ${counted(pages, "page")}` : "";
  const next = nextCheck && !isBroken ? ` The next try is ${until(nextCheck)}.` : "";
  const doubt = problem.unsure?.isOfTerms ? "is quoted on other terms" : "has unsure values";
  return (
    <Notice
      tone={isBroken ? "bad" : "warn"}
      title={`${name} ${status === "partial" ? doubt : `is ${status}`}${share}`}
      action={<Remedy name={name} problem={problem} isBroken={isBroken} />}
    >
      {withLocalTimes(problem.reason)}{" "}
      {status === "partial" ? "They stand as they were last known." : "Its rows stay as they last were."}
      {next}
    </Notice>
  );
}

const IN_SETTINGS = [
  "sign-in",
  "give-cookies",
  "sign-in-by-steps",
  "retry-login",
  "pass-bot-check",
  "ignore-robots",
  "teach-follow",
];

function Remedy({
  name,
  problem: { unsure, remedy },
  isBroken,
}: {
  name: string;
  problem: NonNullable<WatchStatus["problem"]>;
  isBroken: boolean;
}) {
  if (IN_SETTINGS.includes(remedy ?? "")) return <Button href={watchPath(name, "settings")}>Open Settings</Button>;
  if (unsure)
    return <Button href={whyLink(name, unsure.ref, unsure)}>{unsure.isOfTerms ? "See the terms" : "Settle it"}</Button>;
  return (
    <Button kind={isBroken ? "primary" : "plain"} href={watchPath(name, "fix")}>
      {isBroken ? "Fix it" : "Look into it"}
    </Button>
  );
}

/** A watch that passes its checks and lacks rows is not called healthy. */
export const WatchBadge = ({ watch: { paused, status, problem, shortfall } }: { watch: WatchStatus }) => (
  <StatusBadge status={paused ? "paused" : shortfall && !problem ? "incomplete" : status} />
);

export function Shortfall({ watch: { name, shortfall, survey, problem } }: { watch: WatchStatus }) {
  const settings = <Button href={watchPath(name, "settings")}>Change how it reads</Button>;
  if (survey?.pages && survey.read === survey.pages && !survey.withOffers && !problem)
    return (
      <Notice tone="warn" title={`No product was found on ${counted(survey.pages, "page")}`} action={settings}>
        If scripts draw its prices, have it rendered with a browser. Or add one of its lists as a watch.
      </Notice>
    );
  if (!shortfall) return null;
  const { reason, firstPage: url } = shortfall;
  const action = url ? <Button href={withQuery("/add", { url })}>Watch it from its start</Button> : settings;
  return (
    <Notice tone="warn" title="Some rows are not watched" action={action}>
      {reason}
    </Notice>
  );
}
