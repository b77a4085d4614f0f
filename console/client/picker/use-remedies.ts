import { useState } from "preact/hooks";
import type { Summary, Worded } from "../../../shared/app/alerts.ts";
import type { Replayed } from "../../../shared/app/replay.ts";
import { api, useAction } from "../services/api.ts";
import { counted } from "../services/format.ts";

export interface News {
  tone: "good" | "warn";
  text: string;
}

type Remedy = "check" | "accept" | "empty" | "rollback" | "unpin" | "replay";

type Given = { url?: string; version?: number };

export interface Remedies {
  run(remedy: Remedy, body?: Given): void;
  running: Remedy | undefined;
  error: string | undefined;
  news: News | undefined;
  tell(news: News | undefined): void;
}

const MOST_CAUSES = 3;

const unreadText = (unread: Replayed["unread"]): string =>
  unread
    .slice(0, MOST_CAUSES)
    .map(({ pages, why }) => ` ${counted(pages, "page")} could not be read. ${why}`)
    .join("");

function replayNews({ pages, read, changes, waiting, unread }: Replayed): News {
  const rest = waiting ? ` ${counted(waiting, "page")} must wait until the watch is healthy again.` : "";
  if (!pages) return { tone: "warn", text: `No page of a gap that has ended is in the archive.${rest}` };
  const placed = read ? ` The history has ${counted(changes, "change")} from that time, each when it happened.` : "";
  const text = `Read ${read} of ${counted(pages, "archived page")}.${placed}${read < pages ? `${unreadText(unread)} What changed then stays dated at the end of the gap.` : ""}${rest}`;
  return { tone: read ? "good" : "warn", text };
}

const NEWS: { [Name in Remedy]: (answer: never) => News } = {
  check: ({ status, rows, reason }: Worded<Summary>) =>
    status === "ok" || status === "repaired"
      ? { tone: "good", text: `The check passed, with ${counted(rows, "row")}.` }
      : { tone: "warn", text: `The check found it ${status}. ${reason ?? ""}` },
  accept: () => ({ tone: "good", text: "The page was accepted as it is read." }),
  empty: () => ({ tone: "good", text: "The page was accepted as empty." }),
  rollback: ({ version }: { version: number }) => ({
    tone: "good",
    text: `Version ${version} is in use, and pinned so that no repair replaces it.`,
  }),
  unpin: () => ({ tone: "good", text: "Repairs may replace this version again." }),
  replay: replayNews,
};

function ask(watch: string, remedy: Remedy, given: Given): Promise<never> {
  const path = `/watches/${encodeURIComponent(watch)}`;
  if (remedy === "accept" || remedy === "empty")
    return api(`${path}/teach`, { body: { [remedy]: true, page: given.url } });
  return api(remedy === "check" ? `/picking${path}/check` : `${path}/${remedy}`, { body: given });
}

/** What can be done about a breakage without picking, and what came of it. `url` is the page that is shown. */
export function useRemedies(watch: string, url: string | undefined, onDone: () => void): Remedies {
  const [news, tell] = useState<News>();
  const [last, setLast] = useState<Remedy>();
  const { run, isBusy, error } = useAction(async (remedy: Remedy, body: Given = {}) => {
    setLast(remedy);
    tell(undefined);
    const done = async (name: Remedy, given: Given): Promise<News> => NEWS[name](await ask(watch, name, given));
    const own = await done(remedy, body);
    tell(own);
    onDone();
    if (!url || (remedy !== "rollback" && remedy !== "unpin")) return;
    // Until a check, the screen would show what another version made of the page.
    const checked = await done("check", { url });
    tell({ tone: checked.tone, text: `${own.text} ${checked.text}` });
    onDone();
  });
  return { run, running: isBusy ? last : undefined, error, news, tell };
}
