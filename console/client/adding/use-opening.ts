import { useState } from "preact/hooks";
import type { AddressList, OpenedToAdd, Uploaded } from "../../server/picking/add-routes.ts";
import { importSheet } from "../products/hand-over.ts";
import { type ActionState, api, useAction, withQuery } from "../services/api.ts";
import { mayDiscard } from "../services/router.ts";
import { type AccessDraft, accessDraftOf, accessRequestOf } from "../settings/access-draft.ts";

/** What is to be opened. What is left out is as the form has it. */
interface Asked {
  text?: string | undefined;
  file?: File | undefined;
  list?: AddressList | undefined;
  /** The page of the list to show. */
  shown?: string | undefined;
  access?: Partial<AccessDraft> | undefined;
}

/** A file that was given, and what it was found to be. */
export interface Given extends Partial<Uploaded> {
  file: File;
}

export interface Opening extends Omit<ActionState<[]>, "run"> {
  opened: OpenedToAdd | undefined;
  /** As the form has them, which may not be what is open. */
  text: string;
  access: AccessDraft;
  given: Given | undefined;
  /** Picks were made on the page before this one, and find no row here. */
  hasLostPicks: boolean;
  setText(text: string): void;
  setAccess(changes: Partial<AccessDraft>): void;
  open(asked?: Asked): void;
  /** Shows a page that the server holds, with the options that it was opened with. */
  show(opened: OpenedToAdd): void;
}

/** The step that stands, if anything has been picked. */
export type Picks = () => number | undefined;

const PASTED = "What you pasted";
/** Options that were set before any address was tried. */
const NO_SITE = "";

const siteOf = (address: string): string => /^(?:\w+:\/\/)?([^/?#\s]*)/.exec(address.trim().toLowerCase())?.[1] ?? "";

/** One address may have a space in it, but no line break, tab or second address. */
const isMany = (text: string): boolean => /[\n\t]|\s(?:https?:\/\/|www\.|[\w.-]+\.[a-z]{2,}\/)/i.test(text.trim());

interface AccessBySite {
  of(site: string): AccessDraft;
  change(site: string, changes: Partial<AccessDraft>): void;
  tie(site: string, draft: AccessDraft): void;
}

/**
 * Options belong to the site that they were first tried on, so that a login, a key or a permission for one is never
 * sent to the next.
 */
function useAccessBySite(): AccessBySite {
  const [bySite, setBySite] = useState<ReadonlyMap<string, AccessDraft>>(new Map());
  return {
    of: (site) => bySite.get(site) ?? bySite.get(NO_SITE) ?? accessDraftOf(),
    change: (site, changes) =>
      setBySite((old) => {
        const own = old.has(site) ? site : NO_SITE;
        return new Map(old).set(own, { ...(old.get(own) ?? accessDraftOf()), ...changes });
      }),
    tie: (site, draft) => setBySite((old) => new Map([...old].filter(([own]) => own !== NO_SITE)).set(site, draft)),
  };
}

/** Nothing is fetched until `open` is called, so an address that a link brought is only filled in. */
export function useOpening(first: string, picks: Picks): Opening {
  const [text, setText] = useState(first);
  const [opened, setOpened] = useState<OpenedToAdd>();
  const [given, setGiven] = useState<Given>();
  const [hasLostPicks, setLost] = useState(false);
  const accesses = useAccessBySite();
  const list = opened?.list ?? given?.list;
  const site = siteOf(list?.first ?? text);

  function show(page: OpenedToAdd, cookies: AccessDraft["cookies"] = ""): void {
    setOpened(page);
    setGiven(undefined);
    setText(page.url);
    accesses.tie(siteOf(page.list?.first ?? page.url), { ...accessDraftOf(page.settings), cookies });
  }

  /** Undefined if the file is not plainly a list of addresses. */
  async function listIn(file: File): Promise<AddressList | undefined> {
    setGiven({ file });
    const uploaded = await api<Uploaded>(withQuery("/picking/lists", { name: file.name }), { body: file });
    setGiven({ file, ...uploaded });
    if (!uploaded.list) importSheet(file);
    return uploaded.products ? undefined : uploaded.list;
  }

  async function fetchPage(many: AddressList | undefined, address: string | undefined, asked: Asked): Promise<void> {
    const url = many?.first ?? address ?? "";
    const isSameSite = !!opened && siteOf(url) === siteOf(opened.list?.first ?? opened.url);
    const step = picks();
    if (step !== undefined && !isSameSite && !mayDiscard()) return;
    const access = { ...accesses.of(siteOf(url)), ...asked.access };
    // A remedy that fails leaves the page that is open as it was.
    accesses.tie(siteOf(url), isSameSite ? accesses.of(siteOf(url)) : access);
    const { settings, cookies } = await accessRequestOf(access, url);
    const earlier = isSameSite ? { draft: opened.id, step } : undefined;
    const where = many && many.count > 1 ? { list: many.id, url: address } : { url };
    const body = { ...where, settings, cookies: cookies || undefined, earlier };
    const page = await api<OpenedToAdd>("/picking/drafts", { body });
    setLost(earlier?.step !== undefined && page.views.length < 2);
    show(page, access.cookies);
  }

  const { run, ...action } = useAction(async (asked: Asked = {}) => {
    const typed = asked.text ?? text;
    setText(typed);
    const many = asked.file || asked.text !== undefined ? undefined : (asked.list ?? list);
    if (many) return fetchPage(many, asked.shown ?? (many === opened?.list ? opened.url : undefined), asked);
    const file = asked.file ?? (isMany(typed) ? new File([typed], PASTED) : undefined);
    if (!file) return fetchPage(undefined, typed, asked);
    const found = await listIn(file);
    if (found) await fetchPage(found, undefined, asked);
  });
  return {
    ...{ ...action, opened, text, given, hasLostPicks, show, open: run },
    access: accesses.of(site),
    setAccess: (changes) => accesses.change(site, changes),
    setText(to) {
      setText(to);
      setGiven(undefined);
    },
  };
}
