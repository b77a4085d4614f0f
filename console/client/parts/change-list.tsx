import type { ChangeFeed, ToldChange } from "../../server/views/feeds.ts";
import { useApi, withQuery } from "../services/api.ts";
import { headingOfDay, momentOf, timeOf } from "../services/format.ts";
import { hereWith, navigate, setParameters, useLocation, watchPath } from "../services/router.ts";
import type { Tone } from "../ui/badge.tsx";
import { Segments } from "../ui/field.tsx";
import { Icon, type IconName } from "../ui/icon.tsx";
import { Card } from "../ui/page.tsx";
import { CursorPager } from "../ui/pager.tsx";
import { Await, Empty } from "../ui/states.tsx";
import { rowLink } from "./row-drawer.tsx";
import { Ago, Moves } from "./values.tsx";
import { whyLink } from "./why/link.ts";

export const REFRESH_MS = 10_000;

const KINDS = [
  ["", "All"],
  ["changed", "Changed"],
  ["added", "New"],
  ["removed", "Removed"],
] as const;

const PASSAGES = { added: "New passage", removed: "Removed passage", changed: "Reworded passage" };

function markOf({ kind, moves }: ToldChange): [Tone, IconName] {
  if (kind !== "changed") return kind === "added" ? ["accent", "plus"] : ["neutral", "minus"];
  const percent = moves.find((move) => move.percent)?.percent;
  return !percent ? ["neutral", "pulse"] : percent < 0 ? ["good", "down"] : ["bad", "up"];
}

function ChangeItem({ change, isAcross, isDated }: { change: ToldChange; isAcross: boolean; isDated: boolean }) {
  const { at, kind, watch, ref, title, moves, words, figure } = change;
  const [tone, icon] = markOf(change);
  return (
    <li class={Object.keys(words).length ? "change worded" : "change"}>
      <span class={`mark ${tone}`}>
        <Icon name={icon} />
      </span>
      <span class="change-name">
        <a class="name clipped" href={rowLink(watch, ref)}>
          {change.isProse ? PASSAGES[kind] : title}
        </a>
        {kind !== "changed" && !change.isProse && (
          <span class={`badge ${tone}`}>{kind === "added" ? "New" : "Removed"}</span>
        )}
        {isAcross && (
          <a class="source" href={watchPath(watch)}>
            {watch}
          </a>
        )}
      </span>
      <Moves
        moves={moves}
        words={words}
        figure={figure}
        isChange={kind === "changed"}
        linkOf={(field) => whyLink(watch, ref, { field, at })}
      />
      <span class="change-time">
        {isDated ? (
          <time dateTime={at} title={momentOf(at)}>
            {timeOf(at)}
          </time>
        ) : (
          <Ago at={at} />
        )}
      </span>
    </li>
  );
}

export const ChangeList = (props: { changes: ToldChange[]; isAcross: boolean; isDated?: boolean }) => (
  <ul class="changes">
    {props.changes.map((change) => (
      <ChangeItem key={change.id} change={change} isAcross={props.isAcross} isDated={!!props.isDated} />
    ))}
  </ul>
);

export const NoChanges = () => (
  <Empty icon="pulse" title="No changes yet">
    A watch's first rows are its baseline. Whatever comes, goes or moves after that is listed here.
  </Empty>
);

/** The changes of one watch, or of all, by day. */
export function ChangeFeedCard({ name, stamp }: { name?: string; stamp?: unknown }) {
  const { searchParams } = useLocation();
  const [kind, cursor] = [searchParams.get("kind") ?? "", searchParams.get("cursor")];
  const feed = useApi<ChangeFeed>(
    withQuery(name ? watchPath(name, "changes") : "/changes", { kind, cursor }),
    REFRESH_MS,
    stamp,
  );
  const choose = (chosen: string): void => setParameters({ kind: chosen, cursor: null });
  return (
    <Card isFlush actions={<Segments label="Kind of change" choices={KINDS} value={kind} onChange={choose} />}>
      <Await of={feed}>
        {({ changes, cursor: next }) => (
          <>
            {!changes.length &&
              (kind ? <Empty title="No change of that kind">Choose All to see the others.</Empty> : <NoChanges />)}
            {[...new Set(changes.map(({ at }) => headingOfDay(at)))].map((day) => (
              <section key={day} class="day">
                <h2>{day}</h2>
                <ChangeList changes={changes.filter(({ at }) => headingOfDay(at) === day)} isAcross={!name} isDated />
              </section>
            ))}
            <CursorPager isFirst={!cursor} cursor={next} onChange={(to) => navigate(hereWith({ cursor: to }))} />
          </>
        )}
      </Await>
    </Card>
  );
}
