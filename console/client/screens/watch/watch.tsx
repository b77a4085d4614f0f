import { useState } from "preact/hooks";
import type { Survey } from "../../../../shared/app/history.ts";
import type { WatchDetail } from "../../../server/api/watches.ts";
import { CheckButton, PauseButton } from "../../parts/actions.tsx";
import { ChangeFeedCard } from "../../parts/change-list.tsx";
import { useWatch } from "../../parts/following.ts";
import { Problem, Shortfall, WatchBadge } from "../../parts/problem.tsx";
import { SoleRow } from "../../parts/row-drawer.tsx";
import { Ago } from "../../parts/values.tsx";
import { UnheardMark } from "../../rules/audience.tsx";
import { count, counted, until } from "../../services/format.ts";
import { watchPath } from "../../services/router.ts";
import { Button } from "../../ui/button.tsx";
import { OutsideLink } from "../../ui/outside-link.tsx";
import { Card, Page } from "../../ui/page.tsx";
import { Await, Empty, Notice } from "../../ui/states.tsx";
import { Progress } from "../../ui/stats.tsx";
import { FirstAlert } from "../first-alert.tsx";
import { Checks } from "./checks.tsx";
import { Downloads } from "./downloads.tsx";
import { Rows } from "./rows.tsx";
import { Settings } from "./settings.tsx";

const TABS = [
  ["", "Rows"],
  ["changes", "Changes"],
  ["checks", "Checks"],
  ["settings", "Settings"],
] as const;
const UNITS: Record<string, string> = { s: "second", m: "minute", h: "hour", d: "day" };
const BACK = { href: "/", text: "Watches" };

export function OneWatch({ name, tab }: { name: string; tab: string }) {
  const loaded = useWatch(name);
  const [isDownloading, setDownloading] = useState(false);
  const { data: watch, reload } = loaded;
  if (loaded.error?.status === 404) return <NoWatch name={name} />;
  const actions = watch && (
    <>
      <CheckButton watch={watch} onChange={reload} />
      <PauseButton watch={watch} onChange={reload} />
      <Button icon="download" onClick={() => setDownloading(true)}>
        Download
      </Button>
    </>
  );
  const badge = watch && [
    <WatchBadge key="status" watch={watch} />,
    <UnheardMark key="unheard" name={watch.name} settings={watch.settings} />,
  ];
  return (
    <Page
      title={watch?.name ?? name}
      back={BACK}
      badge={badge}
      lead={watch && <Facts watch={watch} />}
      actions={actions}
    >
      <Await of={loaded}>
        {(data) => (
          <>
            {/* The history of one row tells of its doubt itself. */}
            {!(data.sole && data.problem?.unsure && !tab) && <Problem watch={data} />}
            <Shortfall watch={data} />
            <FirstAlert watch={data.name} onSent={reload} />
            {data.source && <p class="muted">{data.source.why}</p>}
            {data.survey && data.survey.read < data.survey.pages && <Discovery survey={data.survey} />}
            <nav class="tabs" aria-label="Parts of this watch">
              {TABS.map(([part, text]) => (
                <a key={part} href={watchPath(name, part)} aria-current={part === tab ? "page" : undefined}>
                  {!part && data.sole ? "History" : text}
                  {!part && !data.sole && <span class="tag">{count(data.rows)}</span>}
                </a>
              ))}
            </nav>
            <Tab tab={tab} watch={data} onChange={reload} />
            {isDownloading && <Downloads watch={data} onClose={() => setDownloading(false)} />}
          </>
        )}
      </Await>
    </Page>
  );
}

function Tab({ tab, watch, onChange }: { tab: string; watch: WatchDetail; onChange(): void }) {
  if (tab === "changes") return <ChangeFeedCard name={watch.name} stamp={watch.lastCheck} />;
  if (tab === "checks") return <Checks watch={watch} />;
  if (tab === "settings") return <Settings watch={watch} onChange={onChange} />;
  return watch.sole ? (
    <>
      {watch.sole.isGone && (
        <Notice>It is gone from its site. The address is still checked, in case it returns.</Notice>
      )}
      <SoleRow watch={watch.name} row={watch.sole.ref} stamp={watch.lastCheck} />
    </>
  ) : (
    <Rows watch={watch} />
  );
}

function inWords(schedule: string): string {
  const [, amount, letter = ""] = /^every (\d+)([a-z])$/.exec(schedule) ?? [];
  const unit = UNITS[letter];
  return unit ? `Every ${amount === "1" ? unit : counted(Number(amount), unit)}` : schedule.replace(/^e/, "E");
}

const Facts = ({ watch: { url, pages, survey, schedule, lastCheck, nextCheck } }: { watch: WatchDetail }) => (
  <ul class="facts">
    <li>
      <OutsideLink url={url} />
      {!survey && pages > 1 && ` and ${count(pages - 1)} more`}
    </li>
    {survey && <li>Whole shop, {counted(pages, "page")}</li>}
    <li>{inWords(schedule)}</li>
    {lastCheck && (
      <li>
        Checked <Ago at={lastCheck} />
      </li>
    )}
    {nextCheck && <li>Next check {until(nextCheck)}</li>}
  </ul>
);

const Discovery = ({ survey: { pages, read, withOffers, failing } }: { survey: Survey }) => (
  <Card>
    <div class="spread">
      <h2>Reading the shop</h2>
      <span class="muted">
        {count(read)} of {counted(pages, "page")} read · {count(withOffers)} with a product
        {failing > 0 && ` · ${count(failing)} failing`}
      </span>
    </div>
    <Progress label="Pages read" done={read} total={pages} />
  </Card>
);

const NoWatch = ({ name }: { name: string }) => (
  <Page title={name} back={BACK}>
    <Card>
      <Empty title="There is no such watch" action={<Button href="/">See all watches</Button>}>
        It may have been renamed or removed.
      </Empty>
    </Card>
  </Page>
);
