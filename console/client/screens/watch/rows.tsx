import type { WatchDetail } from "../../../server/api/watches.ts";
import type { RowPage } from "../../../server/views/row-page.ts";
import { REFRESH_MS } from "../../parts/change-list.tsx";
import { useSearch } from "../../parts/search.ts";
import { useApi, withQuery } from "../../services/api.ts";
import { counted, timeOf } from "../../services/format.ts";
import { setParameters, useLocation, watchPath } from "../../services/router.ts";
import { Search, Segments } from "../../ui/field.tsx";
import { Card } from "../../ui/page.tsx";
import { offsetOf, Pager } from "../../ui/pager.tsx";
import { Await, Empty } from "../../ui/states.tsx";
import { RowTable } from "./row-table.tsx";

/** The server keeps a large watch's rows for a while. */
const WORTH_DATING_MS = 60_000;

export function Rows({ watch }: { watch: WatchDetail }) {
  const { search, box } = useSearch();
  const { only = "", sort, order, offset: from = null } = Object.fromEntries(useLocation().searchParams);
  const offset = offsetOf(from);
  const path = withQuery(watchPath(watch.name, "rows"), { search, only, sort, order, offset });
  const page = useApi<RowPage>(path, REFRESH_MS, watch.lastCheck);
  const filters = filtersOf(watch, only);
  const choose = (chosen: string): void => setParameters({ only: chosen, offset: null });
  const tools = (
    <>
      <Search label="Search rows" {...box} />
      <span class="muted found" role="status">
        {page.isLoading && page.data ? (
          <span class="spinner late" />
        ) : (
          (search || only) && page.data && counted(page.data.total, "row")
        )}
      </span>
      {page.data && Date.now() - Date.parse(page.data.asOf) > WORTH_DATING_MS && (
        <span class="hint">As of {timeOf(page.data.asOf)}</span>
      )}
      {filters.length > 1 && <Segments label="Show" choices={filters} value={only} onChange={choose} />}
    </>
  );
  return (
    <Card isFlush actions={tools}>
      <Await of={page}>
        {(data) => (
          <>
            {data.total ? (
              <RowTable name={watch.name} page={data} />
            ) : (
              <NoRows watch={watch} isFiltered={!!(search || only)} />
            )}
            <Pager offset={offset} total={data.total} />
          </>
        )}
      </Await>
    </Card>
  );
}

function filtersOf({ roles: { figure, stock }, fields, problem }: WatchDetail, only: string): [string, string][] {
  const isPrice = fields.some(({ name, type }) => name === figure && type === "money");
  const filters: [string, string, unknown][] = [
    ["", "All", true],
    ["down", isPrice ? "Price drops" : "Down", figure],
    ["up", isPrice ? "Rises" : "Up", figure],
    ["sold-out", "Sold out", stock],
    ["unsure", "Unsure", problem?.unsure || only === "unsure"],
  ];
  return filters.filter(([, , isOffered]) => isOffered).map(([value, text]) => [value, text]);
}

function NoRows({ watch, isFiltered }: { watch: WatchDetail; isFiltered: boolean }) {
  if (isFiltered) return <Empty title="No row matches">Try fewer words, or choose All.</Empty>;
  if (!watch.status && !watch.paused)
    return (
      <Empty icon="list" title="Waiting for the first check">
        Its rows appear here once all their pages are read.
      </Empty>
    );
  return (
    <Empty icon="list" title="No rows">
      They appear when a check finds some. Those that have gone are under Changes.
    </Empty>
  );
}
