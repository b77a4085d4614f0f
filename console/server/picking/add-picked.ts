import { openSite } from "../../../shared/app/add-site.ts";
import { checkedAddress, type Watch, type World } from "../../../shared/app/basics.ts";
import { isNameTaken } from "../../../shared/app/history.ts";
import { nameTaken, validated } from "../../../shared/app/new-watch.ts";
import { addPickedWatch, fetchForPicking, headlineOf, startPicking } from "../../../shared/app/picking.ts";
import type { Fetching, Settings } from "../../../shared/app/settings.ts";
import { type Draft, stepOf } from "./draft.ts";
import { ShownPage } from "./shown-page.ts";

const LONGEST_NAME = 32;

/** People paste addresses without their scheme. */
const withScheme = (text: string): string => (/^[a-z][a-z\d+.-]*:(?!\d)/i.test(text) ? text : `https://${text}`);

/** Fetches a page and suggests what `add` would watch on it. Nothing is stored. */
export async function openPage(world: World, address: string, fetching: Fetching): Promise<Draft> {
  const url = checkedAddress(withScheme(address.trim()));
  const fetched = await fetchForPicking(world, url, fetching);
  const shown = new ShownPage(world, fetched, { givenUrl: url, access: fetching });
  return {
    url,
    fetched,
    atMs: world.clock.nowMs(),
    isRendered: fetching.render,
    ignoresRobots: fetching.ignoreRobots,
    shown,
    steps: [startPicking(fetched)],
  };
}

/** Names that no watch has yet: one from the page's heading, and one from its site for a whole shop. */
export async function namesFor(world: World, draft: Draft): Promise<{ page: string; shop: string }> {
  const site = new URL(draft.url).hostname.replace(/^www\./, "");
  return {
    page: await freeName(world, slugOf(headlineOf(draft.fetched)) || slugOf(site)),
    shop: await freeName(world, slugOf(site)),
  };
}

function slugOf(text: string): string {
  const words = text.toLowerCase().match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? [];
  const first = words.slice(0, 5).filter((_, at) => !at || words.slice(0, at + 1).join("-").length <= LONGEST_NAME);
  return [...first.join("-")].slice(0, LONGEST_NAME).join("");
}

async function freeName(world: World, base: string): Promise<string> {
  let name = base;
  for (let count = 2; await isNameTaken(world, name); count++) name = `${base}-${count}`;
  return name;
}

/** Stores a step's wrapper, or the whole shop that its page belongs to. */
export async function addPicked(
  world: World,
  draft: Draft,
  number: number,
  name: string,
  settings: Settings,
): Promise<Watch> {
  const request = { name, urls: [draft.url], teaching: {}, settings };
  // `openSite` would take up a shop of that name that is still being read, with the settings that it has.
  if (name && (await isNameTaken(world, name))) throw nameTaken(name);
  if (settings.sitemap) return openSite(world, validated({ ...request, urls: [new URL("/", draft.url).href] }));
  return addPickedWatch(world, request, stepOf(draft, number), draft);
}
