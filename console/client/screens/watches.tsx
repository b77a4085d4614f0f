import { textOf } from "../../../shared/app/basics.ts";
import type { ChangeFeed } from "../../server/views/feeds.ts";
import type { ListedWatch, WatchPage } from "../../server/views/row-cache.ts";
import { Activity } from "../chart/sparkline.tsx";
import { CheckButton, PauseButton } from "../parts/actions.tsx";
import { ChangeList, NoChanges, REFRESH_MS } from "../parts/change-list.tsx";
import { Problem, WatchBadge } from "../parts/problem.tsx";
import { useSearch } from "../parts/search.ts";
import { Ago, Percent } from "../parts/values.tsx";
import { useApi, withQuery } from "../services/api.ts";
import { count, counted, until } from "../services/format.ts";
import { useLocation, watchPath } from "../services/router.ts";
import { Button } from "../ui/button.tsx";
import { Search } from "../ui/field.tsx";
import { shortAddress } from "../ui/outside-link.tsx";
import { Card, Page } from "../ui/page.tsx";
import { offsetOf, Pager } from "../ui/pager.tsx";
import { Await, Empty } from "../ui/states.tsx";
import { Progress, Stat, Stats } from "../ui/stats.tsx";
import { Table } from "../ui/table.tsx";
import { FirstAlert } from "./first-alert.tsx";
import { Welcome } from "./welcome.tsx";

const MOST_NOTICES = 3;

export function Watches() {
  const { search, box } = useSearch();
  const offset = offsetOf(useLocation().searchParams.get("offset"));
  const page = useApi<WatchPage>(withQuery("/watches", { search, offset }), REFRESH_MS);
  const feed = useApi<ChangeFeed>("/changes?limit=6", REFRESH_MS);
  const reload = (): void => {
    page.reload();
    feed.reload();
  };
  if (page.data?.totals.watches === 0) return <Welcome />;
  return (
    <Page title="Watches">
      <Await of={page}>
        {({ watches, total, totals }) => (
          <>
            <FirstAlert watch={totals.watches === 1 ? watches[0]?.name : undefined} onSent={reload} />
            <Totals totals={totals} />
            {watches
              .filter(({ problem, paused }) => problem && !paused)
              .slice(0, MOST_NOTICES)
              .map((watch) => (
                <Problem key={watch.name} watch={watch} />
              ))}
            <Card isFlush title="All watches" actions={<Search label="Search watches" {...box} />}>
              {total ? (
                <WatchTable watches={watches} onChange={reload} />
              ) : (
                <Empty title="No watch matches">The search looks at names, addresses and tags.</Empty>
              )}
              <Pager offset={offset} total={total} />
            </Card>
            <Card
              isFlush
              title="Latest changes"
              actions={
                <a class="more" href="/changes">
                  See all
                </a>
              }
            >
              <Await of={feed}>
                {({ changes }) => (changes.length ? <ChangeList changes={changes} isAcross /> : <NoChanges />)}
              </Await>
            </Card>
          </>
        )}
      </Await>
    </Page>
  );
}

function Totals({
  totals: { watches, attention, incomplete, paused, rows, pages, changes },
}: Pick<WatchPage, "totals">) {
  const week = changes.slice(-7).reduce((sum, day) => sum + day, 0);
  const active = watches - paused;
  return (
    <Stats>
      <Stat label="Watches" value={count(watches)} note={paused ? `${count(paused)} paused` : "All running"} />
      <Stat
        label="Need attention"
        value={count(attention)}
        note={`${count(active - attention - incomplete)} of ${count(active)} healthy`}
      />
      <Stat label="Rows tracked" value={count(rows)} note={`At ${counted(pages, "address", "addresses")}`} />
      <Stat label="Changes in 24 hours" value={count(changes.at(-1) ?? 0)} note={`${count(week)} in 7 days`} />
    </Stats>
  );
}

const WatchTable = ({ watches, onChange }: { watches: ListedWatch[]; onChange(): void }) => (
  <Table label="Watches" kind="watches linked">
    <thead>
      <tr>
        <th>Watch</th>
        <th>Health</th>
        <th>Tracking</th>
        <th class="roomy">Last 14 days</th>
        <th>Last check</th>
        <th class="roomy">Next check</th>
        <th>
          <span class="unseen">Actions</span>
        </th>
      </tr>
    </thead>
    <tbody>
      {watches.map((watch) => (
        <WatchRow key={watch.name} watch={watch} onChange={onChange} />
      ))}
    </tbody>
  </Table>
);

function WatchRow({ watch, onChange }: { watch: ListedWatch; onChange(): void }) {
  const { name, url, kind, pages, tags, paused, rows, activity, lastCheck, nextCheck, survey, sole } = watch;
  return (
    <tr>
      <th scope="row" class="lead-cell">
        <span class="cluster">
          <a class="name cover" href={watchPath(name)}>
            {name}
          </a>
          {tags.map((tag) => (
            <span key={tag} class="tag">
              {tag}
            </span>
          ))}
        </span>
        <span class="hint clipped">
          {shortAddress(url)}
          {kind === "shop" ? ` · whole shop, ${counted(pages, "page")}` : pages > 1 && ` and ${count(pages - 1)} more`}
        </span>
      </th>
      <td class="health">
        {survey && survey.read < survey.pages && !paused && !watch.problem ? (
          <span class="hint">
            Read {count(survey.read)} of {count(survey.pages)}
            <Progress label="Pages read" done={survey.read} total={survey.pages} />
          </span>
        ) : (
          <WatchBadge watch={watch} />
        )}
      </td>
      <td class="tracked">
        <span class="move">
          {sole?.figure ? <strong>{textOf(sole.figure)}</strong> : sole?.isGone ? "Gone" : counted(rows, "row")}
          {sole?.percent && <Percent percent={sole.percent} />}
        </span>
      </td>
      <td class="roomy">
        <Activity days={activity} />
      </td>
      <td class="when">{lastCheck ? <Ago at={lastCheck} /> : "Not yet"}</td>
      <td class="when roomy">{nextCheck ? until(nextCheck) : "—"}</td>
      <td class="actions">
        <CheckButton isBare watch={watch} onChange={onChange} />
        <PauseButton isBare watch={watch} onChange={onChange} />
        <Button isSmall kind="quiet" icon="settings" label={`Edit ${name}`} href={watchPath(name, "settings")} />
      </td>
    </tr>
  );
}
