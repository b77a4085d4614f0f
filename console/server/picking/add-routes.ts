import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import type { z } from "zod";
import { paceWarningOf } from "../../../shared/app/add.ts";
import type { PickKind, World } from "../../../shared/app/basics.ts";
import { listChannels } from "../../../shared/app/channels.ts";
import { InputError, type Reason, reasonText } from "../../../shared/app/errors.ts";
import { readPasted, withScheme } from "../../../shared/app/pasted.ts";
import { kindsFor, wallBefore } from "../../../shared/app/picking.ts";
import { cookiesIn } from "../../../shared/app/secrets.ts";
import { type ShownSettings, settingsFrom, typedOf } from "../../../shared/app/settings.ts";
import { bodyOf, queryOf } from "../http/input.ts";
import { CONSOLE } from "../http/wording.ts";
import { type AddDraft, addPicked, isAddDraft, namesFor, openPage, sitesOf, takeOver } from "./add-picked.ts";
import { MATCHING, NAMING, OPENING, SAVING, TRYING } from "./bodies.ts";
import { stepOf } from "./draft.ts";
import { draftOf, listOf, type Opened, openedOf, openPagesOf } from "./open-pages.ts";
import { shopReach, triedPages } from "./reach.ts";

/** Many addresses, which the server holds. */
export interface AddressList {
  id: string;
  count: number;
  sites: number;
  first: string;
}

/** What an upload is. A sheet may be both. */
export interface Uploaded {
  list: AddressList | undefined;
  /** How many of the owner's own products it has. */
  products: number;
}

export interface OpenedToAdd extends Opened {
  settings: ShownSettings;
  hasCookies: boolean;
  list: AddressList | undefined;
  kinds: PickKind[];
  /** It is a list with no results, and has the columns of another page. */
  isEmptyList: boolean;
  /** Set if the site sent a login form, a bot check or the like in place of the page. */
  wall: Reason | undefined;
  /** Where the site sent a guest, if that is another of its own pages. */
  sentTo: string | undefined;
  names: { page: string; shop: string };
  channels: { name: string; isDefault: boolean }[];
}

/** It takes a body as large as a sheet. */
export const LIST_UPLOAD = "/picking/lists";
const MOST_MEGABYTES = 30;

const tooLarge = (): never => {
  throw new HTTPException(413, {
    message: `The file is over ${MOST_MEGABYTES} MB. Keep only the rows that are needed.`,
  });
};

const addressListOf = (id: string, urls: string[]): AddressList => ({
  id,
  count: urls.length,
  sites: sitesOf(urls).length,
  first: urls[0] as string,
});

const sentTo = ({ url, fetched }: AddDraft): string | undefined =>
  fetched.url !== url && new URL(fetched.url).origin === new URL(url).origin ? fetched.url : undefined;

export async function openedToAdd(world: World, id: string, draft: AddDraft, steps: number[]): Promise<OpenedToAdd> {
  const channels = await listChannels(world);
  return {
    ...openedOf(world, id, draft, steps),
    settings: typedOf(draft.settings),
    hasCookies: !!draft.cookies,
    list: draft.list ? addressListOf(draft.list, draft.urls) : undefined,
    kinds: kindsFor(draft.fetched, stepOf(draft, 0)),
    wall: wallBefore(draft.fetched, stepOf(draft, 0)),
    sentTo: sentTo(draft),
    isEmptyList: !!draft.like,
    names: await namesFor(world, draft),
    channels: channels.flatMap(({ name, isDefault = false }) => (name ? { name, isDefault } : [])),
  };
}

/** A page that is opened again keeps the cookies of its site, and the picks that fit it. */
async function draftFor(world: World, asked: z.output<typeof OPENING>): Promise<AddDraft> {
  const { url, list, settings: typed = {}, cookies: text } = asked;
  const held = asked.earlier && openPagesOf(world).drafts.get(asked.earlier.draft);
  const earlier = held && isAddDraft(held) ? held : undefined;
  const urls = list ? (list === earlier?.list ? earlier.urls : listOf(world, list)) : undefined;
  const first = urls?.[0] ?? withScheme(url?.trim() ?? "");
  const isSameSite = URL.canParse(first) && new URL(first).origin === new URL(earlier?.urls[0] ?? first).origin;
  const cookies = text ? cookiesIn(text) : isSameSite ? earlier?.cookies : undefined;
  const draft = { ...(await openPage(world, url, settingsFrom(typed), { urls, cookies })), list, typed };
  if (earlier) takeOver(draft, earlier, asked.earlier?.step ?? 0);
  return draft;
}

export function addRoutes(world: World): Hono {
  const { drafts, lists } = openPagesOf(world);
  const draftIn = ({ req }: Context): AddDraft => {
    const draft = draftOf(world, req.param("id") ?? "");
    if (!isAddDraft(draft)) throw new InputError("This page was opened to teach a watch. Open it again to add one.");
    return draft;
  };
  return new Hono()
    .post("/lists", bodyLimit({ maxSize: MOST_MEGABYTES << 20, onError: tooLarge }), async (context) => {
      const { name } = queryOf(context, NAMING);
      const { urls, products } = await readPasted(new Uint8Array(await context.req.arrayBuffer()), name);
      return context.json<Uploaded>({ list: urls.length ? addressListOf(lists.put(urls), urls) : undefined, products });
    })
    .post("/drafts", async (context) => {
      const draft = await draftFor(world, await bodyOf(context, OPENING));
      return context.json(await openedToAdd(world, drafts.put(draft), draft, [...draft.steps.keys()]));
    })
    .get("/drafts/:id/others", async (context) =>
      context.json({ pages: await triedPages(world, draftIn(context), queryOf(context, TRYING).step) }),
    )
    .get("/drafts/:id/shop", async (context) =>
      context.json(await shopReach(world, draftIn(context), queryOf(context, MATCHING).match)),
    )
    .post("/drafts/:id/watch", async (context) => {
      const { step, name, settings } = await bodyOf(context, SAVING);
      const draft = draftIn(context);
      const watch = await addPicked(world, draft, step, name, settingsFrom({ ...draft.typed, ...settings }));
      const warning = await paceWarningOf(world, watch, draft.urls);
      return context.json({ name: watch.name, warning: warning && reasonText(CONSOLE, warning) }, 201);
    });
}
