import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { AnsweredPair, Pair, PairEnd } from "../../../shared/app/links.ts";
import type { Answers } from "../../server/products/matrix-routes.ts";
import { useAction, useApi, withQuery } from "../services/api.ts";
import { count, counted } from "../services/format.ts";
import { setParameters, useLocation } from "../services/router.ts";
import { Badge } from "../ui/badge.tsx";
import { Button, isRepeat } from "../ui/button.tsx";
import { Segments } from "../ui/field.tsx";
import { OutsideLink } from "../ui/outside-link.tsx";
import { Card, Page } from "../ui/page.tsx";
import { offsetOf, Pager } from "../ui/pager.tsx";
import { Await, Empty, Failure, Loading } from "../ui/states.tsx";
import { toast, toastError } from "../ui/toast.tsx";
import { answer, useAnswerStamp } from "./answers.ts";
import { moneyText } from "./money.ts";
import { barcodeText } from "./product-drawer.tsx";
import { backTo, productsPath, type Scope, useScope } from "./scope.ts";
import { type Queue, sidesOf, useQueue } from "./use-queue.ts";

const TABS = [
  ["", "To review"],
  ["answered", "Answered"],
] as const;

export function Review() {
  const scope = useScope();
  const tab = useLocation().searchParams.get("tab") ?? "";
  return (
    <Page
      title="Matches"
      lead="A likely match counts only once you say yes."
      back={backTo(scope)}
      actions={
        <Segments
          label="Matches"
          choices={TABS}
          value={tab}
          onChange={(chosen) => setParameters({ tab: chosen, offset: null })}
        />
      }
    >
      {tab === "answered" ? <Answered scope={scope} /> : <Proposals scope={scope} />}
    </Page>
  );
}

const KEYS: Record<string, (queue: Queue) => void> = {
  y: ({ reply }) => reply(true),
  n: ({ reply }) => reply(false),
  s: ({ reply }) => reply(null),
  u: ({ undo }) => undo(),
};

function Proposals({ scope }: { scope: Scope }) {
  const queue = useQueue(scope);
  useLayoutEffect(() => {
    const onKey = ({ key, repeat, ctrlKey, metaKey, altKey }: KeyboardEvent): void => {
      const isCommand = ctrlKey || metaKey;
      // A key that is held down would answer for pairs that nobody has seen.
      if (!repeat && !altKey) KEYS[isCommand ? (key === "z" ? "u" : "") : key.toLowerCase()]?.(queue);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  const { waiting, beyond, done, isLoading, error, reload } = queue;
  const [pair] = waiting;
  const left = <span class="muted">{count(waiting.length + beyond)} left</span>;
  return (
    <div class="review stack">
      {error && <Failure message={error} onRetry={pair ? undefined : reload} />}
      {pair && (
        <Card isFlush title="Are these the same product?" actions={left}>
          <SideBySide pair={pair} />
          <div class="replies">
            <Key name="Y" kind="primary" queue={queue}>
              The same
            </Key>
            <Key name="N" queue={queue}>
              Different
            </Key>
            <Key name="S" kind="quiet" queue={queue}>
              Skip
            </Key>
          </div>
        </Card>
      )}
      {!pair && (isLoading ? <Loading label="Looking for matches" /> : !error && <AllDone {...{ queue, scope }} />)}
      <div class="last-reply">
        <span class="muted clipped" role="status">
          {lastText(done.at(-1))}
        </span>
        {done.length > 0 && (
          <Key name="U" kind="quiet" queue={queue}>
            Undo
          </Key>
        )}
      </div>
    </div>
  );
}

function lastText(last: Queue["done"][number] | undefined): string {
  if (!last) return "";
  const { reply, pair } = last;
  return `${reply === null ? "Skipped" : reply ? "The same" : "Different"}: ${pair.left.name} and ${pair.right.name}`;
}

interface KeyProps {
  name: string;
  kind?: "primary" | "quiet";
  queue: Queue;
  children: ComponentChildren;
}

const Key = ({ name, kind, queue, children }: KeyProps) => (
  <Button kind={kind} onClick={(event) => isRepeat(event) || KEYS[name.toLowerCase()]?.(queue)}>
    {children} <kbd>{name}</kbd>
  </Button>
);

function AllDone({ queue: { done, reload }, scope }: { queue: Queue; scope: Scope }) {
  const skipped = done.filter(({ reply }) => reply === null).length;
  const action = (
    <div class="cluster centred">
      <Button kind="primary" href={productsPath("", scope)}>
        See the products
      </Button>
      {skipped > 0 && <Button onClick={reload}>Go through the skipped</Button>}
    </div>
  );
  return (
    <Card>
      <Empty
        icon="check"
        title={skipped ? `${counted(skipped, "match", "matches")} skipped` : "Nothing waits for your answer"}
        action={action}
      >
        Sure matches are made without asking. Likely ones come here as shops are read.
      </Empty>
    </Card>
  );
}

const WORD = /([\p{L}\p{N}]+)/u;

/** The words that the other name lacks are marked. */
function Name({ name, other }: { name: string; other: string }) {
  const known = new Set(other.toLowerCase().split(WORD));
  return (
    <>
      {name
        .split(WORD)
        .map((piece, at) => (at % 2 && !known.has(piece.toLowerCase()) ? <mark key={at}>{piece}</mark> : piece))}
    </>
  );
}

const FACTS: [string, (end: PairEnd) => string | null][] = [
  ["Price", ({ price }) => price && moneyText(price)],
  ["Brand", ({ brand }) => brand],
  ["Part number", ({ model }) => model],
  ["Barcode", ({ gtin }) => gtin && barcodeText(gtin)],
  ["SKU", ({ sku }) => sku],
];

function SideBySide({ pair: { left, right, by, score } }: { pair: Pair }) {
  const ends = [left, right];
  const row = (label: string, cellOf: (end: PairEnd, other: PairEnd) => ComponentChildren, kind?: string) => (
    <tr key={label} class={kind}>
      <th scope="row">{label}</th>
      <td>{cellOf(left, right) ?? "—"}</td>
      <td>{cellOf(right, left) ?? "—"}</td>
    </tr>
  );
  return (
    <div aria-live="polite" class="pair">
      <table class="table">
        <thead>
          <tr>
            <td />
            {ends.map(({ watch }, at) => (
              <th key={at} scope="col">
                {watch ?? "Your product"}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {row(
            "Name",
            (end, other) => (
              <Name name={end.name} other={other.name} />
            ),
            "pair-names",
          )}
          {FACTS.filter(([, factOf]) => ends.some(factOf)).map(([label, factOf]) => row(label, factOf))}
          {row(
            "Page",
            ({ url }) =>
              url && (
                <span class="clipped">
                  <OutsideLink url={url} />
                </span>
              ),
          )}
        </tbody>
      </table>
      <p class="hint">
        {by === "address"
          ? "Your sheet names this page, but it has several variants or seems to show something else."
          : `Their names and codes match with a score of ${Math.round(100 * score)} in 100. Words that only one has are marked.`}
      </p>
    </div>
  );
}

function Answered({ scope }: { scope: Scope }) {
  const offset = offsetOf(useLocation().searchParams.get("offset"));
  const answers = useApi<Answers>(withQuery("/matches/answers", { ...scope, offset }), 0, useAnswerStamp());
  return (
    <Card isFlush>
      <Await of={answers}>
        {({ pairs, total }) => (
          <>
            {!total && (
              <Empty icon="check" title="No answers yet">
                Your answers are listed here, and can be taken back.
              </Empty>
            )}
            <ul class="entries">
              {pairs.map((pair) => (
                <Answer key={pair.id} pair={pair} />
              ))}
            </ul>
            <Pager offset={offset} total={total} />
          </>
        )}
      </Await>
    </Card>
  );
}

function Answer({ pair }: { pair: AnsweredPair }) {
  const { left, right, isSame } = pair;
  const undo = (): unknown => answer([sidesOf(pair)], isSame).catch(toastError);
  const { run, isBusy } = useAction(() =>
    answer([sidesOf(pair)], null).then(() => toast("Taken back.", false, undo), toastError),
  );
  return (
    <li>
      <div class="entry-text">
        <span class="titled">
          <span class="name">{left.name}</span>
          <Badge tone={isSame ? "good" : "neutral"}>{isSame ? "The same" : "Different"}</Badge>
        </span>
        <span class="hint">
          {right.name}, at {right.watch}
        </span>
      </div>
      <Button isSmall isBusy={isBusy} onClick={(event) => isRepeat(event) || run()}>
        Take back
      </Button>
    </li>
  );
}
