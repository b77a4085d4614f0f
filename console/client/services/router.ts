import { useLayoutEffect, useState } from "preact/hooks";

export const watchPath = (name: string, part?: string): string =>
  `/watches/${encodeURIComponent(name)}${part ? `/${part}` : ""}`;

export function navigate(to: string, { replace = false } = {}): void {
  const isNewScreen = new URL(to, location.href).pathname !== location.pathname;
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
