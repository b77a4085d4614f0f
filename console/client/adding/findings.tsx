import type { ComponentChildren } from "preact";
import type { PickKind } from "../../../shared/app/basics.ts";
import type { OpenedToAdd } from "../../server/picking/add-routes.ts";
import type { StepView } from "../../server/picking/draft.ts";
import type { ShopReach } from "../../server/picking/reach.ts";
import { count, counted } from "../services/format.ts";
import { Button } from "../ui/button.tsx";
import type { Group } from "./options.tsx";

const THINGS: Record<PickKind, string> = {
  listing: "A list",
  offers: "A product",
  detail: "One item",
  text: "Text",
  data: "Data",
};

/** Whether a step has no rows only because the list has none today. */
export const isEmptyList = (opened: OpenedToAdd, { total, columns, kind }: StepView): boolean =>
  opened.isEmptyList && !total && columns.length > 0 && (kind === "listing" || kind === "data");

/** Whether a step's rows were only suggested, on what the site sent in place of the page. */
export const isOfWall = ({ wall }: OpenedToAdd, { step }: StepView): boolean =>
  !step && !!wall?.remedy && wall.remedy.do !== "render";

const hasStock = ({ columns }: StepView): boolean => columns.some(({ name }) => name === "availability");

function pagesOf({ hasMorePages, mayHaveMorePages, lastPageNumber = 0 }: StepView): string {
  if (mayHaveMorePages) return " Its address suggests further pages, which are tried.";
  if (!hasMorePages) return "";
  return `${lastPageNumber > 1 ? ` The list has at least ${counted(lastPageNumber, "page")}.` : ""} Its further pages are watched too.`;
}

function watchedOn(opened: OpenedToAdd, view: StepView): string {
  const { kind, total, columns, region } = view;
  if (isOfWall(opened, view))
    return "Nothing: the site sent this in place of the page. If it is the page, click a value in it.";
  if (!total) return isEmptyList(opened, view) ? "A list that is empty today, for its first rows." : "Nothing yet.";
  if (kind === "offers") return `The price${hasStock(view) ? " and stock" : ""} of ${counted(total, "offer")}.`;
  if (kind === "detail") return `${counted(columns.length, "value")} of the page.`;
  if (kind === "text")
    return `${counted(total, "block")} of ${region?.select ? "one part" : "its main text"}, word by word.`;
  return `${counted(total, "row")} here, with ${counted(columns.length, "column")}.${pagesOf(view)}`;
}

function unreportedIn({ columns }: StepView): string {
  const names = columns.filter(({ quiet }) => quiet).map(({ name }) => name);
  return names.length
    ? `Changes of ${names.join(", ")}, taken for a running count: choose its heading to have them. `
    : "";
}

function unseenOn(view: StepView, isFollowed: boolean): string {
  const { kind, scope = "", hasScriptPager, firstPage } = view;
  if (kind === "text") return /Not watched:\s*(.*)/s.exec(scope)?.[1]?.replace(/\n\s*/g, "; ") ?? unseenText(view);
  if (kind === "offers")
    return `${hasStock(view) ? "" : "Its stock, of which the page says nothing today. "}Variants that the page does not name, and costs that come in the basket.`;
  if (kind === "detail") return "Whatever is not lit in the page.";
  const rest = hasScriptPager || firstPage ? "The rest of the list. " : "";
  const shown = scope.includes("scripts") ? "What the page shows outside its scripts' data. " : "";
  return `${rest}${shown}Values that are in no column${isFollowed ? "" : ", and each row's own page"}.`;
}

const unseenText = ({ region }: StepView): string =>
  region?.select ? "The rest of the page." : "Pictures and links' targets.";

function shopWatched(reach: ShopReach | undefined): string {
  if (reach?.kind !== "found") return "The price and stock of every product, and new ones as they appear.";
  const many = reach.isCatalogue ? counted(reach.count, "product") : `the products on ${counted(reach.count, "page")}`;
  return `The price and stock of ${many}, and new ones as they appear.`;
}

const SHOP_UNSEEN = "Products that neither its catalogue nor its sitemaps list, and costs that come in the basket.";

function accessOf({ settings, hasCookies }: OpenedToAdd): string {
  const { login, basicAuth, render, step = [], header = [], body, method, proxy, currency, ignoreRobots } = settings;
  const parts = [
    login || basicAuth ? "Signed in" : hasCookies ? "With your cookies" : "As a guest",
    render ? "in a browser" : "without scripts",
    step.length > 0 && `after ${counted(step.length, "step")}`,
    header.length > 0 && `with ${counted(header.length, "header")}`,
    (body || method === "POST") && "by POST",
    proxy && "through a proxy",
    currency && `in ${currency}`,
    ignoreRobots && "ignoring robots.txt",
  ];
  return `${parts.filter(Boolean).join(", ")}.`;
}

const Finding = (props: { title: string; action?: ComponentChildren; children: ComponentChildren }) => (
  <div class="finding">
    <div class="spread firm">
      <h2>{props.title}</h2>
      {props.action}
    </div>
    <p>{props.children}</p>
  </div>
);

interface FindingsProps {
  opened: OpenedToAdd;
  view: StepView;
  /** Set for a whole shop, with what has been found of it so far. */
  shop: { reach: ShopReach | undefined } | undefined;
  isFollowed: boolean;
  onFollow: (() => void) | undefined;
  onOptions(group: Group): void;
}

/** What was found, how much of it will be watched, and what will not be seen. */
export function Findings({ opened, view, shop, isFollowed, onFollow, onOptions }: FindingsProps) {
  const { list } = opened;
  const sites = list && list.sites > 1 ? ` on ${count(list.sites)} sites` : "";
  const others = list ? ` The same at each of ${count(list.count)} addresses${sites}.` : "";
  const follow = onFollow && (
    <Button kind="quiet" isSmall onClick={onFollow}>
      {isFollowed ? "Change following" : "Follow the rows"}
    </Button>
  );
  const options = (
    <Button kind="quiet" isSmall icon="settings" onClick={() => onOptions("sign-in")}>
      Options
    </Button>
  );
  return (
    <section class="card findings" aria-label="What will be watched">
      <Finding title="Will watch">
        {(shop || (view.total > 0 && !isOfWall(opened, view))) && (
          <strong>{shop ? "A whole shop" : THINGS[view.kind]}. </strong>
        )}
        {shop
          ? shopWatched(shop.reach)
          : watchedOn(opened, view) + (isFollowed ? " Each row's own page too." : "") + others}
      </Finding>
      <Finding title="Will not see" action={follow}>
        {shop ? SHOP_UNSEEN : unreportedIn(view) + unseenOn(view, isFollowed)}
      </Finding>
      <Finding title="Opened" action={options}>
        {accessOf(opened)}
      </Finding>
    </section>
  );
}
