import { openSite } from "../../../shared/app/add-site.ts";
import { checkedAddress, type FetchedBody, pageOrThrow, type Watch, type World } from "../../../shared/app/basics.ts";
import { ExpectedError, InputError, PageError } from "../../../shared/app/errors.ts";
import { isNameTaken } from "../../../shared/app/history.ts";
import { nameTaken, validated } from "../../../shared/app/new-watch.ts";
import { withScheme } from "../../../shared/app/pasted.ts";
import {
  addPickedWatch,
  headlineOf,
  isEmptyLike,
  kindsFor,
  pickerOf,
  startPicking,
} from "../../../shared/app/picking.ts";
import type { Settings, TypedSettings } from "../../../shared/app/settings.ts";
import { onTrial, type Trial } from "../../../shared/app/trial.ts";
import { type Draft, stepOf } from "./draft.ts";
import { ShownPage } from "./shown-page.ts";

/** The page that is shown of a watch that may be added. */
export interface AddDraft extends Draft, Trial {
  /** The id of the list that its addresses came in. */
  list?: string | undefined;
  /** The settings that it was fetched with, as they were typed. A watch on it gets these. */
  typed?: TypedSettings;
  /** For a list that is empty today, the page that its columns come from. */
  like?: FetchedBody;
  isSaving?: boolean;
}

export const isAddDraft = (draft: Draft): draft is AddDraft => "urls" in draft;

const LONGEST_NAME = 32;
/** One dead address among many is no reason to refuse them. */
const MOST_TRIED = 5;

/**
 * Fetches a page and suggests what `add` would watch on it. Nothing is stored. With a list of `urls` and no address,
 * it is the first of them that opens.
 */
export async function openPage(
  world: World,
  address: string | undefined,
  settings: Settings,
  { urls: listed, cookies }: Partial<Omit<Trial, "settings">> = {},
): Promise<AddDraft> {
  const given = address === undefined ? [] : [checkedAddress(withScheme(address.trim()))];
  const trial = { urls: listed ?? given, settings, cookies };
  if (!trial.urls.length) throw new InputError("Give the address of a page.");
  if (given.some((url) => !trial.urls.includes(url))) throw new InputError("That address is not in the list.");
  return onTrial(world, trial, async (fetch) => {
    const faults: PageError[] = [];
    for (const url of given.length ? given : trial.urls.slice(0, MOST_TRIED))
      try {
        const fetched = pageOrThrow(await fetch({ url, givenUrl: url }), url);
        const shown = new ShownPage(world, fetched, { givenUrl: url, access: settings });
        return { ...trial, url, fetched, shown, atMs: world.clock.nowMs(), steps: [startPicking(fetched)] };
      } catch (error) {
        if (!(error instanceof PageError)) throw error;
        faults.push(error);
      }
    throw faults[0];
  });
}

/**
 * Goes on from a step on an earlier page of the site: if it was picked and finds rows here, or if this is its list with
 * no results.
 */
export function takeOver(draft: AddDraft, earlier: AddDraft, step: number): void {
  const picked = stepOf(earlier, step);
  const [picker, like] = [pickerOf(picked), earlier.like ?? earlier.fetched];
  const state = picker.resume(picked.wrapper, picked.key);
  try {
    if (!kindsFor(draft.fetched, picked).includes(picked.kind)) return;
    const hasRows = picker.preview(state, draft.fetched).total > 0;
    if (!hasRows && isEmptyLike(state, draft.fetched, like)) draft.like = like;
    if (draft.like) draft.steps.push({ ...state, key: picker.keyOf(state, like) });
    else if (hasRows && step > 0) draft.steps.push(state);
  } catch (error) {
    if (!(error instanceof ExpectedError)) throw error;
  }
}

/** Names that no watch has yet: one from the page's heading, and one from its site for a whole shop or many pages. */
export async function namesFor(world: World, draft: AddDraft): Promise<{ page: string; shop: string }> {
  const site = slugOf(new URL(draft.url).hostname.replace(/^www\./, ""));
  const ofMany = sitesOf(draft.urls).length > 1 ? "pages" : site;
  return {
    page: await freeName(world, draft.urls.length > 1 ? ofMany : slugOf(headlineOf(draft.fetched)) || site),
    shop: await freeName(world, site),
  };
}

export const sitesOf = (urls: string[]): string[] => [...new Set(urls.map((url) => new URL(url).host))];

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

export const shopOf = ({ url }: Draft): string => new URL("/", url).href;

/** Stores a step's wrapper, or the whole shop that its page belongs to. */
export async function addPicked(
  world: World,
  draft: AddDraft,
  number: number,
  name: string,
  settings: Settings,
): Promise<Watch> {
  const { urls, cookies } = draft;
  const request = { name, urls, cookies, teaching: {}, settings };
  // `openSite` would take up a shop of that name that is still being read, and give it these settings.
  if (name && (await isNameTaken(world, name))) throw nameTaken(name);
  if (!settings.sitemap)
    return addPickedWatch(world, request, stepOf(draft, number), { ...draft, index: urls.indexOf(draft.url) });
  draft.isSaving = true;
  try {
    return await openSite(world, validated({ ...request, urls: urls.length > 1 ? urls : [shopOf(draft)] }));
  } finally {
    draft.isSaving = false;
  }
}
