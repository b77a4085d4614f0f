import type { WatchStatus } from "../../server/views/watch-status.ts";
import { count, counted, until } from "../services/format.ts";
import { watchPath } from "../services/router.ts";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/states.tsx";

export function Problem({ watch: { name, status, problem, pages, survey, nextCheck } }: { watch: WatchStatus }) {
  if (!problem) return null;
  const isBroken = status === "broken";
  // A shop's sitemaps may be among what fails, and are none of its pages.
  const failing = Math.min(problem.pages, survey?.failing ?? pages);
  const share = pages > 1 && failing ? ` on ${count(failing)} of ${counted(pages, "page")}` : "";
  const next = nextCheck && !isBroken ? ` The next try is ${until(nextCheck)}.` : "";
  return (
    <Notice
      tone={isBroken ? "bad" : "warn"}
      title={`${name} ${status === "partial" ? "has unsure values" : `is ${status}`}${share}`}
      action={
        <Button kind={isBroken ? "primary" : "plain"} href={watchPath(name, "fix")}>
          {isBroken ? "Fix it" : "Look into it"}
        </Button>
      }
    >
      {problem.reason}{" "}
      {status === "partial" ? "They stand as they were last known." : "Its rows stay as they last were."}
      {next}
    </Notice>
  );
}
