/// <reference lib="dom" />
import { allTextsIn, elementsIn, isWithin, textsIn } from "./in-page-tree.ts";

// These functions run in the browser. They travel as text, so they may use only what `in-page-call.ts` sends along.

/** What the page shows at one moment. */
export interface PageState {
  /** The number of rows in the main list. */
  rows: number;
  /** The number of visible pieces of text, and a hash of them. */
  texts: number;
  hash: number;
  showsAwaited: boolean;
  /** Still loading, or with a short timer that has yet to fire. */
  isBusy: boolean;
  /** Whether a row that the last `scrollThrough` saw has left the page. */
  hasLostRows: boolean;
  /** What follows the list. */
  control: "button" | "pager" | undefined;
}

interface Memory {
  timers: Set<number>;
  marks: string[];
  lastRow?: Element | undefined;
}

export function memory(): Memory {
  const holder = window as unknown as Record<symbol, Memory | undefined>;
  const key = Symbol.for("wrapwatch");
  holder[key] ??= { timers: new Set(), marks: [] };
  return holder[key];
}

/** Runs before the page's scripts. */
export function prepare(longestTimerMs: number): void {
  const { timers } = memory();
  const [set, clear, send] = [
    window.setTimeout.bind(window),
    window.clearTimeout.bind(window),
    window.fetch.bind(window),
  ];
  Object.assign(window, {
    setTimeout(handler: TimerHandler, ms = 0, ...args: unknown[]): number {
      const id = set(handler, ms, ...args);
      if (ms > longestTimerMs) return id;
      timers.add(id);
      set(() => timers.delete(id), ms);
      return id;
    },
    clearTimeout(id: number): void {
      timers.delete(id);
      clear(id);
    },
    // The page cannot read the answer to such a request, so it is a beacon.
    fetch: (input: RequestInfo, init?: RequestInit): Promise<Response> =>
      init?.mode === "no-cors" ? Promise.resolve(new Response()) : send(input, init),
  });
  for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection", "WebTransport"])
    Reflect.deleteProperty(window, name);
}

export function isFurniture(element: Element): boolean {
  return isWithin(element, "nav, header, footer, aside, dialog, select, [role=navigation], [role=dialog]");
}

/** The largest run of siblings that are built alike. Rows with an awaited text count for more. */
export function mainList(awaited: string[]): Element[] {
  let best: { rows: Element[]; score: number } = { rows: [], score: 0 };
  const elements = elementsIn(document).filter((element) => element !== document.documentElement);
  const roots = elements.flatMap(({ shadowRoot }) => shadowRoot ?? []);
  const textOf = (row: Element): string =>
    roots.length
      ? allTextsIn(row)
          .map(({ data }) => data)
          .join("")
      : (row.textContent ?? "");
  for (const parent of [...elements, ...roots]) {
    if (parent.childElementCount < 2 || isFurniture(parent instanceof ShadowRoot ? parent.host : parent)) continue;
    const groups = new Map<string, Element[]>();
    for (const child of Array.from(parent.children).filter((child) => child.checkVisibility())) {
      const shape = `${child.tagName} ${child.firstElementChild?.tagName} ${child.firstElementChild?.classList[0]}`;
      if (!groups.get(shape)?.push(child)) groups.set(shape, [child]);
    }
    for (const rows of groups.values()) {
      if (rows.length < 2 || rows[0]?.tagName === "BUTTON") continue;
      const texts = rows.map((row) => textOf(row).replace(/\s+/g, " ").trim());
      const typical = texts.map(({ length }) => length).sort((a, b) => a - b)[(texts.length - 1) >> 1] ?? 0;
      const isAwaited = texts.some((text) => awaited.some((sought) => text.includes(sought)));
      const score = Math.min(typical, 300) * rows.length * (isAwaited ? 10 : 1);
      if (score > best.score) best = { rows, score };
    }
  }
  return best.rows;
}

/** Something by which to know each row again: a link of its own, or else its longest text. */
export function marksOf(rows: Element[]): string[] {
  const links = rows.map((row) => (row.matches("a") ? row : row.querySelector("a"))?.getAttribute("href") ?? "");
  const longest = (row: Element): string =>
    textsIn(row)
      .sort((a, b) => b.length - a.length)[0]
      ?.data.trim() ?? "";
  const isOwn = (mark: string, _index: number, all: string[]): boolean =>
    mark !== "" && all.indexOf(mark) === all.lastIndexOf(mark);
  return rows
    .map((row, index) => (isOwn(links[index] ?? "", index, links) ? (links[index] ?? "") : longest(row)))
    .filter(isOwn);
}

/** The script controls that come just after a list, with no heading and little text between. */
export function controlsAfter(rows: Element[]): HTMLElement[] {
  const withHosts = (element: Element | undefined): Element[] =>
    element ? [element, ...withHosts((element.getRootNode() as ShadowRoot).host)] : [];
  const ends = withHosts(rows.at(-1));
  const isNear = (element: Element): boolean => {
    // Only nodes of one tree have an order.
    const control = withHosts(element).find((one) => ends.some((end) => end.getRootNode() === one.getRootNode()));
    const last = ends.find((end) => end.getRootNode() === control?.getRootNode());
    if (!control || !last) return false;
    if (last.compareDocumentPosition(control) !== Node.DOCUMENT_POSITION_FOLLOWING) return false;
    if (control.getBoundingClientRect().top - last.getBoundingClientRect().bottom > 600) return false;
    const gap = new Range();
    gap.setStartAfter(last);
    gap.setEndBefore(control);
    const between = gap.cloneContents();
    for (const unseen of Array.from(between.querySelectorAll("script, style, noscript"))) unseen.remove();
    return !between.querySelector("h1, h2, h3") && (between.textContent ?? "").replace(/\s/g, "").length <= 200;
  };
  return elementsIn(document, "button, a, input[type=button], [role=button]")
    .filter((control) => /^(#.*|javascript:.*|)$/i.test(control.getAttribute("href") ?? ""))
    .filter((control) => !control.matches(":disabled, [aria-disabled=true]") && control.checkVisibility())
    .filter(isNear);
}

export function labelOf(control: Element): string {
  return (
    allTextsIn(control)
      .map(({ data }) => data)
      .join("")
      .trim() ||
    control.getAttribute("value") ||
    ""
  ).trim();
}

export function isPager(controls: Element[]): boolean {
  return controls.length > 1 && controls.some((control) => /^\p{Nd}+$/u.test(labelOf(control)));
}

export function loadMoreButton(rows: Element[], controls: HTMLElement[], action: string): HTMLElement | undefined {
  const inRows = rows.flatMap((row) => elementsIn(row, "button, [role=button]").map(labelOf));
  return controls.find((control) => {
    const { form, type } = control as HTMLButtonElement;
    const words = [
      labelOf(control),
      ...["id", "class", "name", "aria-label"].map((name) => control.getAttribute(name)),
    ];
    if ((form && type !== "button") || isFurniture(control) || new RegExp(action, "i").test(words.join(" ")))
      return false;
    return labelOf(control) !== "" && !inRows.includes(labelOf(control));
  });
}

export function look(awaited: string[], action: string): PageState {
  const rows = mainList(awaited);
  const controls = controlsAfter(rows);
  const texts = textsIn(document.documentElement).map(({ data }) => data.trim());
  const shown = texts.join(" ").replace(/\s+/g, " ");
  let hash = 0;
  for (let index = 0; index < shown.length; index++) hash = (hash * 31 + shown.charCodeAt(index)) | 0;
  const present = new Set([...texts, ...elementsIn(document, "a").map((link) => link.getAttribute("href"))]);
  return {
    rows: rows.length,
    texts: texts.length,
    hash,
    showsAwaited: awaited.some((sought) => shown.includes(sought)),
    isBusy: document.readyState !== "complete" || memory().timers.size > 0,
    hasLostRows: memory().marks.some((mark) => !present.has(mark)),
    control: isPager(controls) ? "pager" : loadMoreButton(rows, controls, action) && "button",
  };
}

/** Scrolls a screen at a time, since a jump would miss a trigger above a tall footer. */
export async function scrollThrough(awaited: string[]): Promise<void> {
  const rows = mainList(awaited);
  const boxes = [document.scrollingElement ?? document.documentElement];
  for (let box = rows[0]?.parentElement; box; box = box.parentElement)
    if (/auto|scroll/.test(getComputedStyle(box).overflowY) && box.scrollHeight > box.clientHeight) boxes.push(box);
  const frame = (): Promise<number> => new Promise(requestAnimationFrame);
  memory().lastRow?.scrollIntoView({ block: "end", behavior: "instant" });
  Object.assign(memory(), { marks: marksOf(rows), lastRow: rows.at(-1) });
  for (const box of boxes) {
    const end = box.scrollHeight;
    const step = Math.max(Math.min(box.clientHeight, window.innerHeight) * 0.9, (end - box.scrollTop) / 100, 1);
    for (let top = box.scrollTop; top < end; top += step) {
      box.scrollTo({ top: top + step, behavior: "instant" });
      // A list that fits on the screen causes no event of its own.
      if (end <= box.clientHeight) window.dispatchEvent(new Event("scroll"));
      await frame();
      await frame();
    }
  }
}

export function press(awaited: string[], action: string): void {
  const rows = mainList(awaited);
  loadMoreButton(rows, controlsAfter(rows), action)?.click();
}
