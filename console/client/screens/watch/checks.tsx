import { hasRows } from "../../../../shared/app/basics.ts";
import type { WatchDetail } from "../../../server/api/watches.ts";
import type { CheckFeed, ToldCheck } from "../../../server/views/feeds.ts";
import { REFRESH_MS } from "../../parts/change-list.tsx";
import { useApi, withQuery } from "../../services/api.ts";
import { count, counted, momentOf } from "../../services/format.ts";
import { hereWith, navigate, useLocation, watchPath } from "../../services/router.ts";
import { StatusBadge } from "../../ui/badge.tsx";
import { OutsideLink } from "../../ui/outside-link.tsx";
import { Card } from "../../ui/page.tsx";
import { CursorPager } from "../../ui/pager.tsx";
import { Await, Empty } from "../../ui/states.tsx";

export function Checks({ watch: { name, pages, lastCheck } }: { watch: WatchDetail }) {
  const cursor = useLocation().searchParams.get("cursor");
  const feed = useApi<CheckFeed>(withQuery(watchPath(name, "checks"), { cursor }), REFRESH_MS, lastCheck);
  const link = (
    <a class="more" href={watchPath(name, "fix")}>
      Correct what it reads
    </a>
  );
  return (
    <Card isFlush title="Checks with news" actions={link}>
      <Await of={feed}>
        {({ checks, cursor: next }) => (
          <>
            {!checks.length && (
              <Empty icon="refresh" title="No check yet">
                Choose Check now to make the first.
              </Empty>
            )}
            <ul class="checks">
              {checks.map((check) => (
                <li key={check.id}>
                  <time dateTime={check.at}>{momentOf(check.at)}</time>
                  <span>
                    <StatusBadge status={check.status} />
                  </span>
                  <span class="check-text">
                    {resultOf(check)}
                    {pages > 1 && (
                      <span class="hint clipped">
                        <OutsideLink url={check.url} />
                      </span>
                    )}
                  </span>
                </li>
              ))}
            </ul>
            <CursorPager isFirst={!cursor} cursor={next} onChange={(to) => navigate(hereWith({ cursor: to }))} />
          </>
        )}
      </Await>
    </Card>
  );
}

function resultOf(check: ToldCheck): string {
  const counts = (["added", "changed", "removed"] as const).flatMap((kind) =>
    check[kind] ? `${count(check[kind])} ${kind}` : [],
  );
  const found = hasRows(check.status) ? `${[counted(check.rows, "row"), ...counts].join(", ")}.` : "";
  return `${check.reason ?? ""} ${check.reason && !counts.length ? "" : found}`.trim();
}
