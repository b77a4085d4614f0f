import type { OpenedToAdd } from "../../server/picking/add-routes.ts";
import type { StepView } from "../../server/picking/draft.ts";
import type { ShopReach, TriedPage } from "../../server/picking/reach.ts";
import { type Loaded, useApi } from "../services/api.ts";
import { count, counted, lengthOf } from "../services/format.ts";
import { Button } from "../ui/button.tsx";
import { Icon } from "../ui/icon.tsx";
import { shortAddress } from "../ui/outside-link.tsx";
import { Empty, Failure, Loading } from "../ui/states.tsx";
import type { Opening } from "./use-opening.ts";

function outcomeOf({ url, total, cells, problem }: TriedPage): string {
  if (!total) return problem?.replace(url, "It") ?? "Nothing is read there.";
  return `${total > 1 ? `${counted(total, "row")}: ` : ""}${cells.join(", ")}`;
}

/** What the picks make of a few more of the addresses. */
export function OtherPages({ opened, view, opening }: { opened: OpenedToAdd; view: StepView; opening: Opening }) {
  const { data, error, reload, isLoading } = useApi<{ pages: TriedPage[] }>(
    `/picking/drafts/${opened.id}/others?step=${view.step}`,
  );
  const pages = data?.pages ?? [];
  const read = pages.filter(({ total }) => total).length;
  return (
    <section class="other-pages" aria-label="Other addresses" aria-busy={isLoading}>
      <h3 aria-live="polite">
        {data
          ? `${read} of ${counted(pages.length, "other address", "other addresses")} tried can be read`
          : "Trying some other addresses…"}
      </h3>
      {error && <Failure message={error.message} onRetry={reload} />}
      <ul>
        {pages.map((page) => (
          <li key={page.url} class={page.total ? "good" : "warn"}>
            <Icon name={page.total ? "check" : "alert"} />
            <span class="clipped muted" title={page.url}>
              {shortAddress(page.url).replace(opened.list?.sites === 1 ? /^[^/]*(?=\/.)/ : "", "")}
            </span>
            <span class="clipped" title={outcomeOf(page)}>
              {outcomeOf(page)}
            </span>
            <Button kind="quiet" isSmall label={`Show ${page.url}`} onClick={() => opening.open({ shown: page.url })}>
              Show
            </Button>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** The usual pause between two requests. */
const PAUSE_MS = 1000;
const LONG_MS = 5 * 60_000;

function ShopFound({ reach }: { reach: ShopReach & { kind: "found" } }) {
  const { count: wanted, total, isCatalogue, words, samples } = reach;
  const all = counted(total, isCatalogue ? "product" : "page");
  const time = !isCatalogue && wanted * PAUSE_MS > LONG_MS && `One round takes ${lengthOf(wanted * PAUSE_MS)} or more.`;
  const list = (
    <ul class="shop-samples">
      {samples.map((url) => (
        <li key={url} class="clipped">
          {shortAddress(url)}
        </li>
      ))}
    </ul>
  );
  return (
    <Empty icon="compare" title={wanted < total ? `${count(wanted)} of ${all} match` : `${all} found`} action={list}>
      {words} {!isCatalogue && "Those without an offer are passed over."} {time}
    </Empty>
  );
}

/** What a search of the shop finds, before it is saved. */
export function WholeShop({ reach, onLeave }: { reach: Loaded<ShopReach>; onLeave(): void }) {
  const { data, error, reload } = reach;
  return (
    <section class="card pane whole-shop" aria-label="The shop" aria-live="polite">
      {error && <Failure message={error.message} onRetry={reload} />}
      {!data && !error && <Loading label="Looking for the shop's products, at a polite pace" />}
      {data?.kind === "found" && <ShopFound reach={data} />}
      {data?.kind === "large" && (
        <Empty icon="compare" title="A large shop">
          It has more to list than can be counted while you wait. The rest is looked for when you save.
        </Empty>
      )}
      {data?.kind === "failed" && (
        <Empty
          icon="alert"
          title="Its products cannot be listed"
          action={<Button onClick={onLeave}>Watch only this page</Button>}
        >
          {data.words}
        </Empty>
      )}
    </section>
  );
}
