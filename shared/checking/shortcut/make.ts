import { hasSettled } from "../../alerts/decide.ts";
import { askedUrlOf } from "../../model/check.ts";
import type { PagePrint, Shortcut, Target } from "../../model/job.ts";
import { nextRunMs } from "../../model/schedule.ts";
import type { NextSnapshot } from "../../model/snapshot.ts";
import type { Watch } from "../../model/watch.ts";
import { DAY_MS } from "../../time.ts";
import type { ListProgress } from "../read/list.ts";
import { earlierPagesOf } from "../read/pages.ts";
import type { PageResult } from "../read/read-page.ts";
import { basisOf, hashOfAnswer } from "./basis.ts";

/** The long way is taken at least so often. */
const LONGEST_MS = DAY_MS;
/** A print costs a second parse. Where one has missed at its first try, none is made for so long. */
const REST_MS = 7 * DAY_MS;
/** The pages are held until the last has been compared. */
const MOST_PAGES = 60;

/** Notes how a check's pages are read, and makes the shortcut for the next checks of that. */
export class ShortcutMaker {
  readonly #basis: string | undefined;
  readonly #restsUntilMs: number;
  readonly #read: (PagePrint & { url: string })[] = [];
  readonly #archived: Set<string>;
  #untilMs: number;

  constructor(watch: Watch, target: Target, hasMissed: boolean, nowMs: number) {
    const { shortcut } = target;
    this.#archived = new Set([...earlierPagesOf(target).values()].map(({ hash }) => hash));
    this.#untilMs = nowMs + LONGEST_MS;
    this.#basis = nextRunMs(watch.settings, nowMs) < this.#untilMs ? basisOf(watch, target) : undefined;
    const restsUntilMs = hasMissed && !shortcut?.hasHeld ? nowMs + REST_MS : shortcut?.isRest && shortcut.untilMs;
    this.#restsUntilMs = restsUntilMs && restsUntilMs > nowMs ? Math.min(restsUntilMs, nowMs + REST_MS) : 0;
  }

  get wantsPrints(): boolean {
    return !!this.#basis && !this.#restsUntilMs;
  }

  readonly onRead = (url: string, { fetched, capture, reading, remark, print, holdsUntilMs }: PageResult): void => {
    // A second fetch has vouched for it, it has something to teach, or it was never read.
    const isSpecial = remark || (reading.kind === "rows" && reading.example) || (fetched.ok && !capture);
    this.#untilMs = Math.min(this.#untilMs, isSpecial ? 0 : (holdsUntilMs ?? Infinity));
    const hash = hashOfAnswer(fetched, capture, print?.hash);
    this.#read.push({ url, hash, gaps: print?.gaps, signs: print?.signs || undefined });
  };

  /** It holds only if the check leaves the snapshot as it was. */
  shortcutAfter(list: ListProgress, result: NextSnapshot): Shortcut | undefined {
    const [basis, untilMs] = [this.#basis, this.#untilMs];
    if (!basis) return undefined;
    const isArchived = list.captures.every(({ hash }) => this.#archived.has(hash));
    if (this.#restsUntilMs && !isArchived) return { basis, untilMs: this.#restsUntilMs, pages: [], isRest: true };
    const listed = new Set(list.captures.map(askedUrlOf));
    const pages = this.#read.map((page) => ({ ...page, url: listed.has(page.url) ? undefined : page.url }));
    // A list that was read in parts, or twice, has another number.
    const isWhole = pages.filter(({ url }) => !url).length === list.captures.length && pages.length <= MOST_PAGES;
    return isWhole && untilMs && !hasSettled(result, untilMs) ? { basis, untilMs, pages } : undefined;
  }
}
