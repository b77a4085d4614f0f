import { rollUp } from "../../../shared/alerts/roll-up.ts";
import { checkChannels } from "../../../shared/alerts/validate.ts";
import { baseline, isForOffers } from "../../../shared/app/add.ts";
import { openShop } from "../../../shared/app/add-shop.ts";
import { discard } from "../../../shared/app/manage.ts";
import { nameTaken, newWatchId, storeWatch, validated } from "../../../shared/app/new-watch.ts";
import { fetchNow, pageOrThrow } from "../../../shared/checking/fetch-now.ts";
import { InputError } from "../../../shared/errors.ts";
import { checkedAddress } from "../../../shared/model/address.ts";
import type { Fetching, Settings, Watch } from "../../../shared/model/records.ts";
import { checkSettings } from "../../../shared/model/settings.ts";
import type { World } from "../../../shared/ports/world.ts";
import { firstState, keyOf, previewAt } from "../../../shared/readers/pickers.ts";
import { captureOf } from "../../../shared/store/archive.ts";
import { nameAddress, type TargetRecord } from "../../../shared/store/table.ts";
import { type Draft, headlineOf, stepOf } from "./draft.ts";
import { ShownPage } from "./shown-page.ts";

const LONGEST_NAME = 32;

/** People paste addresses without their scheme. */
const withScheme = (text: string): string => (/^[a-z][a-z\d+.-]*:(?!\d)/i.test(text) ? text : `https://${text}`);

/** Fetches a page and suggests what `add` would watch on it. Nothing is stored. */
export async function openPage(world: World, address: string, fetching: Fetching): Promise<Draft> {
  const url = checkedAddress(withScheme(address.trim()));
  const id = newWatchId();
  const answer = await fetchNow(world, { ...fetching, id }, { url, givenUrl: url }).finally(() => discard(world, id));
  const fetched = pageOrThrow(answer, url);
  const shown = new ShownPage(world, fetched, { givenUrl: url, access: fetching.access });
  const first = firstState(shown.page, isForOffers([shown.page], {}) ? "offers" : undefined);
  return { url, fetched, atMs: world.clock.nowMs(), isRendered: !!fetching.render, shown, steps: [first] };
}

/** Names that no watch has yet: one from the page's heading, and one from its site for a whole shop. */
export async function namesFor(world: World, draft: Draft): Promise<{ page: string; shop: string }> {
  const site = new URL(draft.url).hostname.replace(/^www\./, "");
  return {
    page: await freeName(world, slugOf(headlineOf(draft)) || slugOf(site)),
    shop: await freeName(world, slugOf(site)),
  };
}

function slugOf(text: string): string {
  const words = text.toLowerCase().match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? [];
  const first = words.slice(0, 5).filter((_, at) => !at || words.slice(0, at + 1).join("-").length <= LONGEST_NAME);
  return [...first.join("-")].slice(0, LONGEST_NAME).join("");
}

async function freeName({ table }: World, base: string): Promise<string> {
  let name = base;
  for (let count = 2; await table.get(nameAddress(name)); count++) name = `${base}-${count}`;
  return name;
}

/** Stores a step's wrapper, with the page that was previewed as its baseline. A list that goes on is left due. */
export async function addPicked(
  world: World,
  draft: Draft,
  number: number,
  name: string,
  settings: Settings,
): Promise<Watch> {
  const request = validated({ name, urls: [draft.url], teaching: {}, settings });
  await checkChannels(world, settings);
  if (settings.sitemap) return openShop(world, { ...request, urls: [new URL("/", draft.url).href] });
  const step = stepOf(draft, number);
  const { page } = draft.shown;
  if (!previewAt(step, page).total) throw new InputError("There is no row to watch yet. Click a value in the page.");
  const key = keyOf(step, page);
  checkSettings(settings, step.wrapper, key);
  if (await world.table.get(nameAddress(name))) throw nameTaken(name);
  const lessons = step.example && [
    { capture: { ...captureOf(draft.fetched, draft.url, draft.atMs), validators: undefined } },
  ];
  const traits = { key, readsOffers: step.kind === "offers" || undefined, lessons };
  const { watch, heads } = await storeWatch(world, newWatchId(), request, step.wrapper, traits);
  await baseline(world, watch, step.wrapper, heads[0] as TargetRecord, draft);
  await rollUp(world, watch.id);
  return watch;
}
