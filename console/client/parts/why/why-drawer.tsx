import "./why.css";
import { useEffect, useRef, useState } from "preact/hooks";
import { textOf } from "../../../../shared/app/basics.ts";
import type { Why, WhyAmount } from "../../../server/views/why.ts";
import { api, refreshAll, useAction, useApi, withQuery } from "../../services/api.ts";
import { counted, momentOf, spaced } from "../../services/format.ts";
import { hereWith, setParameters, watchPath } from "../../services/router.ts";
import { Button } from "../../ui/button.tsx";
import { Drawer } from "../../ui/drawer.tsx";
import { OutsideLink } from "../../ui/outside-link.tsx";
import { Await, Failure, Notice } from "../../ui/states.tsx";
import { Amounts } from "./amounts.tsx";
import { partsOfWhy } from "./link.ts";
import { rowPath, type Settling, useAcceptTerms, useSettling } from "./settling.ts";
import { Source } from "./source.tsx";

interface Props {
  watch: string;
  row: string;
  why: Why;
}

export function WhyDrawer({ asked }: { asked: string }) {
  const { watch, ref, at, field } = partsOfWhy(asked);
  const loaded = useApi<Why>(withQuery(`${rowPath(watch, ref)}/why`, { at, field }));
  const { data } = loaded;
  const lead = data && (
    <span class="clipped">
      {data.at && `${data.isKept ? "As archived" : "Read"} on ${momentOf(data.at)} · `}
      <OutsideLink url={data.url} />
    </span>
  );
  return (
    <Drawer title={data?.title ?? "Where it was read"} lead={lead} onClose={() => setParameters({ why: null })}>
      <div class="why-wide">
        <Await of={loaded}>{(why) => <Explained watch={watch} row={ref} why={why} />}</Await>
      </div>
    </Drawer>
  );
}

function Explained({ watch, row, why }: Props) {
  const [pointed, setPointed] = useState<WhyAmount>();
  const settling = useSettling(watch, row, why.field);
  const { doubt, amounts, value } = why;
  const top = useRef<HTMLDivElement>(null);
  // The amount that was chosen may be far below the answer.
  useEffect(() => {
    if (settling.error || settling.alters.length)
      top.current?.querySelector(".answer")?.scrollIntoView({ block: "nearest" });
  }, [settling.error, settling.alters]);
  return (
    <div class="why" ref={top}>
      <div class="stack">
        <div class="spread">
          <p>
            <span class="hint">{doubt ? `Last known ${spaced(why.field).toLowerCase()}` : spaced(why.field)}</span>
            <strong class="why-value">{textOf(value) || "None"}</strong>
          </p>
          <a class="more" href={hereWith({ why: null, row: `${watch}/${row}` })}>
            Its history
          </a>
        </div>
        {doubt ? <Doubt watch={watch} row={row} why={why} settling={settling} /> : <Remark why={why} />}
        <div class="answer">
          {settling.error && <Refusal watch={watch} row={row} settling={settling} />}
          {settling.alters.length > 0 && <Confirmation settling={settling} />}
        </div>
        {amounts.length > 0 && (
          <Amounts
            amounts={amounts}
            isUnsure={!!doubt && !doubt.isOfTerms}
            settling={doubt?.isOfTerms ? undefined : settling}
            onPoint={setPointed}
          />
        )}
        <Grounds why={why} />
      </div>
      <Source why={why} pointed={pointed} />
    </div>
  );
}

/** Says so where the page does not bear the value out, or does not show it. */
function Remark({ why: { isKept, value, read, isConfirmed, place, members, sources } }: { why: Why }) {
  if (!isKept) return null;
  if (!isConfirmed)
    return (
      <Notice tone="warn" title="The page is read otherwise today">
        It now gives {textOf(read) || "no such value"}. The watch has been repaired, taught or upgraded since.
      </Notice>
    );
  if (sources[0]?.source === "catalogue")
    return <Notice>It comes from the shop's own catalogue, which is read in place of its pages.</Notice>;
  return value && !place && !members ? (
    <Notice>The page does not show it. It comes from its markup or data.</Notice>
  ) : null;
}

function Doubt({ watch, row, why, settling }: Props & { settling: Settling }) {
  const { label, reason, isOpen, isOfTerms, others, refusal } = why.doubt as NonNullable<Why["doubt"]>;
  const isChoice = why.amounts.some((one) => one.isChoice && one.isRead);
  const read = textOf(why.read);
  return (
    <Notice tone="warn" title={isOfTerms ? label : isOpen ? "Which is right?" : "It was unsure then"}>
      <p>{reason}</p>
      {isOpen && (
        <div class="doubt-remedy">
          {refusal ? (
            <>
              <p>{refusal}</p>
              <Button href={watchPath(watch, "settings")}>Open Settings</Button>
            </>
          ) : isOfTerms ? (
            <AcceptTerms watch={watch} row={row} />
          ) : (
            <>
              <p>
                No alert is sent for it meanwhile. Your choice holds for later checks
                {others > 0 && `, and takes the page's ${counted(others, "other unsure row")} as they are then read`}.
              </p>
              {!isChoice && why.read !== undefined && (
                <Button kind="primary" isBusy={settling.isBusy} onClick={() => settling.run(read)}>
                  {read ? `Take it as read: ${read.slice(0, 24)}` : "Take it as empty"}
                </Button>
              )}
              {!isChoice && <Button href={watchPath(watch, "fix")}>Correct what it reads</Button>}
            </>
          )}
        </div>
      )}
    </Notice>
  );
}

export function AcceptTerms({ watch, row }: Omit<Props, "why">) {
  const { run, isBusy, error } = useAcceptTerms(watch, row);
  return (
    <>
      <p>That is no change of price, and no alert is sent. New terms are accepted by themselves after a week.</p>
      <Button kind="primary" isBusy={isBusy} onClick={() => run()}>
        Accept the new terms
      </Button>
      {error && <Failure message={error} action={<Button href={watchPath(watch, "fix")}>Look into it</Button>} />}
    </>
  );
}

function Refusal({ watch, row, settling }: Omit<Props, "why"> & { settling: Settling }) {
  const check = useAction(async () => {
    await api(`${rowPath(watch, row)}/check`, { body: {} });
    settling.clear();
    refreshAll();
  });
  const action = (
    <Button isBusy={check.isBusy} onClick={() => check.run()}>
      Check it now
    </Button>
  );
  return <Failure message={check.error ?? settling.error ?? ""} action={action} />;
}

const MOST_LISTED = 5;

const Confirmation = ({ settling: { alters, chosen = "", run, cancel } }: { settling: Settling }) => (
  <Notice tone="warn" title={`That alters ${counted(alters.length, "value")}`}>
    <ul class="alters">
      {alters.slice(0, MOST_LISTED).map(({ title, before, after }, at) => (
        <li key={at}>
          {title}: {before || "none"} → <strong>{after || "none"}</strong>
        </li>
      ))}
    </ul>
    <div class="doubt-remedy">
      <p>Their history is corrected too. A rollback takes it back.</p>
      <Button onClick={cancel}>Leave it</Button>
      <Button kind="primary" onClick={() => run(chosen, true)}>
        Watch {chosen} anyway
      </Button>
    </div>
  </Notice>
);

const SOURCES: Record<string, string> = {
  visible: "What the page shows",
  data: "Its scripts' data",
  wrapper: "The learned place",
};

const Grounds = ({ why: { sources, rules } }: { why: Why }) =>
  sources.length > 1 ? (
    <section>
      <h3>What each source says</h3>
      <dl class="timeline sources">
        {sources.map(({ source, says }) => (
          <div key={source}>
            <dt>{SOURCES[source] ?? `Its markup (${source})`}</dt>
            <dd>{says.replace(/\b([A-Z][a-z]+){2,}\b/g, (stock) => spaced(stock).toLowerCase())}</dd>
          </div>
        ))}
      </dl>
      <p class="hint">{rules.filter((rule) => !rule.startsWith("In doubt")).join(" ")}</p>
    </section>
  ) : null;
