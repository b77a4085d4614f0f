import { useLayoutEffect, useState } from "preact/hooks";

export const watchPath = (name: string, part?: string): string =>
  `/watches/${encodeURIComponent(name)}${part ? `/${part}` : ""}`;

/** The address of the screen that has unsaved work, if one has. */
let unsavedAt: URL | undefined;
/** A drawer may have some too. */
let unsavedForms = 0;

/** Asks before unsaved work is given up. */
export const mayDiscard = (): boolean => !unsavedAt || confirm("Your changes here are not saved. Discard them?");

/** While it holds, a link, Back and closing the tab ask first. So does a reload, which a page cannot tell from closing. */
export function useUnsaved(isUnsaved: boolean): void {
  useLayoutEffect(() => {
    if (!isUnsaved) return undefined;
    unsavedAt = new URL(location.href);
    unsavedForms++;
    return () => {
      if (!--unsavedForms) unsavedAt = undefined;
    };
  }, [isUnsaved]);
}

/** Call it before any screen listens, since a move that is refused must reach none. */
export function guardUnsaved(): void {
  addEventListener("beforeunload", (event) => unsavedForms > 0 && event.preventDefault());
  addEventListener("popstate", (event) => {
    if (!unsavedAt || !event.isTrusted || unsavedAt.pathname === location.pathname || mayDiscard()) return;
    event.stopImmediatePropagation();
    history.pushState(null, "", unsavedAt);
  });
}

/** `isSaved` says that the screen's work has just been saved, or has no use any more. */
export function navigate(to: string, { replace = false, isSaved = false } = {}): void {
  const isNewScreen = new URL(to, location.href).pathname !== location.pathname;
  if (isNewScreen && !isSaved && !mayDiscard()) return;
  history[replace ? "replaceState" : "pushState"](null, "", to);
  dispatchEvent(new PopStateEvent("popstate"));
  if (isNewScreen) scrollTo(0, 0);
}

/** The address with some parameters changed. An empty one is left out. */
export function hereWith(changes: Record<string, string | null>): string {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  return url.pathname + url.search;
}

/** Filters live in the address, so that a view can be reloaded and bookmarked. */
export const setParameters = (changes: Record<string, string | null>): void =>
  navigate(hereWith(changes), { replace: true });

/** Each page of a table is a step in the browser's history. */
export const turnTo = (offset: string): void => navigate(hereWith({ offset }));

export function useLocation(): URL {
  const [, setHref] = useState(location.href);
  useLayoutEffect(() => {
    const onMove = (): void => setHref(location.href);
    addEventListener("popstate", onMove);
    return () => removeEventListener("popstate", onMove);
  }, []);
  return new URL(location.href);
}

/** Makes every plain link to a screen move there without a reload. */
export function followLinks(event: MouseEvent): void {
  const link = (event.target as Element).closest("a");
  if (!link || event.defaultPrevented || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
  if (link.origin !== location.origin || link.target || link.hash || link.hasAttribute("download")) return;
  event.preventDefault();
  navigate(link.pathname + link.search);
}
