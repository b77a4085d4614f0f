// The server holds a draft's page and steps. The tab holds the way back to them, so that a reload loses nothing.

import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Opened } from "../../server/picking/open-pages.ts";
import { type ApiError, api, withQuery } from "../services/api.ts";
import type { Picking } from "./use-picking.ts";

const KEY = "wrapwatch-picks";
const FORMAT = 1;
/** Each is read anew at a reload. */
const MOST_UNDONE = 12;
const GONE = 410;

export interface KeptWork<More> {
  format: typeof FORMAT;
  path: string;
  id: string;
  url: string;
  steps: number[];
  /** The screen's own. It holds no secret. */
  more: More;
}

function keptHere<More>(): KeptWork<More> | undefined {
  try {
    const kept = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
    return kept?.format === FORMAT && kept.path === location.pathname ? kept : undefined;
  } catch {
    return undefined;
  }
}

export const forgetWork = (): void => sessionStorage.removeItem(KEY);

/** The latest steps, the first, and the last of each kind. */
function stepsOf({ state: { views } }: Picking): number[] {
  const isKept = ({ kind }: (typeof views)[number], at: number): boolean =>
    !at || at >= views.length - MOST_UNDONE || at === views.findLastIndex((view) => view.kind === kind);
  return views.filter(isKept).map(({ step }) => step);
}

/** Keeps the picks for as long as the screen shows them. */
export function useKeptWork<More>({ id, url }: Opened, picking: Picking, more: More): void {
  const work: KeptWork<More> = { format: FORMAT, path: location.pathname, id, url, steps: stepsOf(picking), more };
  const text = JSON.stringify(work);
  useLayoutEffect(() => {
    sessionStorage.setItem(KEY, text);
    return forgetWork;
  }, [text]);
}

export interface Restoring<More> {
  kept: KeptWork<More> | undefined;
  isRestoring: boolean;
  /** Why the picks could not be brought back. */
  loss: string | undefined;
}

/** Brings back what this screen had before a reload. That asks nothing of the watched site's page. */
export function useRestoring<Own extends Opened, More>(
  onRestored: (opened: Own) => void,
  isWanted = true,
): Restoring<More> {
  const [kept] = useState(() => (isWanted ? keptHere<More>() : undefined));
  const [end, setEnd] = useState<{ loss?: string }>();
  useEffect(() => {
    if (!kept) return;
    const restored = (opened: Own): void => {
      onRestored(opened);
      setEnd({});
    };
    const lost = ({ status, message }: ApiError): void => {
      if (status === GONE) forgetWork();
      const gone = "Your picks are no longer held, since an hour has passed or the server was restarted.";
      setEnd({ loss: status === GONE ? gone : message });
    };
    api<Own>(withQuery(`/picking/drafts/${kept.id}`, { steps: JSON.stringify(kept.steps) })).then(restored, lost);
  }, []);
  return { kept, isRestoring: !!kept && !end, loss: end?.loss };
}
