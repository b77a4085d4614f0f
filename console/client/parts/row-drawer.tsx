import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { textOf } from "../../../shared/app/basics.ts";
import type { RowStory, Series } from "../../server/views/row-story.ts";
import { ms, stateAt } from "../chart/lines.ts";
import { StepChart } from "../chart/step-chart.tsx";
import { useApi, withQuery } from "../services/api.ts";
import { dayOf, lengthOf, momentOf, spaced, stockText, withLocalTimes } from "../services/format.ts";
import { hereWith, setParameters } from "../services/router.ts";
import { Button } from "../ui/button.tsx";
import { Drawer } from "../ui/drawer.tsx";
import { Segments } from "../ui/field.tsx";
import { OutsideLink } from "../ui/outside-link.tsx";
import { Card } from "../ui/page.tsx";
import { Await, Notice } from "../ui/states.tsx";
import { Stat, Stats } from "../ui/stats.tsx";
import { Ago, Moves, Traced } from "./values.tsx";
import { whyLink } from "./why/link.ts";
import { rowPath } from "./why/settling.ts";
import { AcceptTerms } from "./why/why-drawer.tsx";

export const PERIODS = [
  ["7d", "7 days"],
  ["30d", "30 days"],
  ["90d", "90 days"],
  ["", "All"],
] as const;

/** Opens a row's history over whichever screen is shown. */
export const rowLink = (watch: string, ref: string): string => hereWith({ row: `${watch}/${ref}` });

export const storyPath = (watch: string, ref: string, since: string): string =>
  withQuery(rowPath(watch, ref), { since });

export function RowDrawer({ row }: { row: string }) {
  const [watch = "", ref = ""] = row.split("/");
  const [since, setSince] = useState("");
  const story = useApi<RowStory>(storyPath(watch, ref, since));
  const lead = story.data && (
    <span class="clipped">
      {watch} · <OutsideLink url={story.data.url} />
    </span>
  );
  const periods = <Segments label="Period" choices={PERIODS} value={since} onChange={setSince} />;
  return (
    <Drawer title={story.data?.title ?? "History"} lead={lead} onClose={() => setParameters({ row: null })}>
      <Await of={story}>{(data) => <Story story={data} periods={periods} />}</Await>
    </Drawer>
  );
}

/** A watch of one row needs no table. */
export function SoleRow({ watch, row, stamp }: { watch: string; row: string; stamp: unknown }) {
  const [since, setSince] = useState("");
  const story = useApi<RowStory>(storyPath(watch, row, since), 0, stamp);
  const periods = <Segments label="Period" choices={PERIODS} value={since} onChange={setSince} />;
  return (
    <Card title={story.data?.title ?? "History"}>
      <Await of={story}>{(data) => <Story story={data} periods={periods} />}</Await>
    </Card>
  );
}

const Story = ({ story, periods }: { story: RowStory; periods: ComponentChildren }) => (
  <>
    <OpenDoubt story={story} />
    {story.series.map((series, index) => (
      <Figure key={series.currency} story={story} series={series} periods={index ? null : periods} />
    ))}
    {!story.series.length && <div>{periods}</div>}
    {story.isCut && <Notice>Only its newest observations are shown. A download of the watch has them all.</Notice>}
    <Timeline story={story} />
    <Values story={story} />
  </>
);

function OpenDoubt({ story: { doubts, watch, ref } }: { story: RowStory }) {
  const doubt = doubts.find(({ to }) => to === null);
  if (!doubt) return null;
  const href = whyLink(watch, ref, { field: doubt.fields[0] });
  return (
    <Notice tone="warn" title={`${doubt.label} since ${momentOf(doubt.from)}`}>
      <p>{doubt.reason}</p>
      <div class="doubt-remedy">
        {doubt.isAcceptable && <AcceptTerms watch={watch} row={ref} />}
        <Button kind={doubt.isOfTerms ? "plain" : "primary"} href={href}>
          {doubt.isOfTerms ? "See the page" : "Settle it"}
        </Button>
      </div>
    </Notice>
  );
}

function Values({ story }: { story: RowStory }) {
  const values = Object.entries(story.observations.findLast((one) => one.values)?.values ?? {});
  if (!values.length) return null;
  return (
    <section>
      <h3>Last recorded</h3>
      <dl class="timeline">
        {values.flatMap(([name, value]) => {
          const text = name === story.roles.stock ? stockText(textOf(value)) : textOf(value);
          const shown = /^https?:\/\/\S+$/.test(text) ? <OutsideLink url={text} /> : text;
          return text ? (
            <div key={name}>
              <dt>{spaced(name)}</dt>
              <dd>
                {shown}
                {story.unrecorded.includes(name) && <span class="muted"> (its changes are not recorded)</span>}
              </dd>
            </div>
          ) : (
            []
          );
        })}
      </dl>
    </section>
  );
}

function Figure({ story, series, periods }: { story: RowStory; series: Series; periods: ComponentChildren }) {
  const { lowest, highest, latest } = series;
  const line = { label: spaced(story.roles.figure ?? ""), story, series };
  const now = stateAt(line, ms(story.to));
  const traced = ({ at, text }: Series["latest"]) => (
    <Traced href={whyLink(story.watch, story.ref, { at })}>{text}</Traced>
  );
  const dated = (at: string): string =>
    `${dayOf(at)}${story.newTerms.some((one) => one.at <= at) ? ", on the new terms" : ""}`;
  const note =
    now.size === null ? (
      now.text
    ) : (
      <>
        {now.isSoldOut && "Sold out, "}
        <Ago at={story.to} />
      </>
    );
  return (
    <>
      <Stats>
        <Stat label={now.size === null ? "Last known" : "Now"} value={traced(latest)} note={note} />
        <Stat label="Lowest" value={traced(lowest)} note={dated(lowest.at)} />
        <Stat label="Highest" value={traced(highest)} note={dated(highest.at)} />
      </Stats>
      <section class="stack">
        <div class="spread">
          <h3>{line.label} over time</h3>
          {periods}
        </div>
        {story.from === story.to ? (
          <p class="chart-wait">A chart needs two checks in the period. It appears after the next.</p>
        ) : (
          <StepChart lines={[line]} label={`${line.label} of ${story.title} over time`} />
        )}
      </section>
    </>
  );
}

const WORDS = { added: "Appeared", removed: "Removed", seen: "Seen", unseen: "Out of view", changed: "" };

function Timeline({ story }: { story: RowStory }) {
  const { observations, gaps, pauses, doubts, newTerms, roles, isCut, from } = story;
  const seen = observations.flatMap(({ at, kind, moves, words }, index) => {
    const isNewStart = newTerms.some((one) => one.at === at);
    if (!isNewStart && !moves.length && doubts.some((one) => one.from === at)) return [];
    const isChange = !isNewStart && !!observations[index - 1]?.values && (kind === "changed" || kind === "seen");
    const word = kind === "seen" && !index && !isCut && at >= from ? "First seen" : WORDS[kind] || "Stood at";
    return {
      at,
      content: (
        <>
          {isNewStart ? (
            <span class="badge accent">New terms</span>
          ) : (
            !(isChange && moves.length) && <span class="muted">{word}</span>
          )}
          <Moves
            moves={moves}
            words={words}
            figure={roles.figure}
            isChange={isChange}
            linkOf={(field) => whyLink(story.watch, story.ref, { field, at })}
          />
        </>
      ),
    };
  });
  const failed = gaps.map(({ from: at, to, reason }) => {
    const title = to ? `Checks failed for ${lengthOf(ms(to) - ms(at))}` : "Checks began to fail";
    return {
      at,
      content: (
        <>
          <span class="badge warn">{title}</span>
          <span class="muted">{withLocalTimes(reason)}</span>
        </>
      ),
    };
  });
  const paused = pauses.map(({ from: at, to }) => ({
    at,
    content: <span class="badge neutral">Paused for {lengthOf(ms(to) - ms(at))}</span>,
  }));
  const unsure = doubts.map(({ from: at, label, reason, fields }) => ({
    at,
    content: (
      <>
        <a class="badge warn" href={whyLink(story.watch, story.ref, { field: fields[0], at })}>
          {label}
        </a>
        <span class="muted">{reason}</span>
      </>
    ),
  }));
  const events = [...seen, ...failed, ...paused, ...unsure].sort((a, b) => ms(b.at) - ms(a.at));
  return (
    <section>
      <h3>History</h3>
      <ol class="timeline">
        {events.map(({ at, content }, index) => (
          <li key={index}>
            <time dateTime={at}>{momentOf(at)}</time>
            <span class="cluster">{content}</span>
          </li>
        ))}
      </ol>
    </section>
  );
}
