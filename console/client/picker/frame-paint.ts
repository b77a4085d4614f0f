import type { Place } from "../../../shared/app/basics.ts";
import type { FramePage } from "./frame-page.ts";

/** Places that light up in one colour. */
export interface Layer {
  colour: string;
  places: Place[];
  strength?: "faint" | "strong" | undefined;
}

/** A watched page keeps its own background in either theme, so these are tints that show on light and on dark. */
const COLOURS = [
  "#4f6bff",
  "#f97316",
  "#10b5a5",
  "#ec4899",
  "#84b80e",
  "#a855f7",
  "#e0b000",
  "#0ea5e9",
  "#ef4444",
  "#8d7b68",
  "#15803d",
  "#64748b",
];
const ALPHAS = { faint: "1c", usual: "47", strong: "70" };

export const colourOf = (index: number): string => COLOURS[index % COLOURS.length] as string;

type Realm = Window & typeof globalThis;

export function ownSheet(document: Document, name: string): Element {
  const sheet = document.querySelector(`style[data-ww-own=${name}]`) ?? document.createElement("style");
  sheet.setAttribute("data-ww-own", name);
  return sheet.isConnected ? sheet : document.head.appendChild(sheet);
}

/** Highlights lie over the text, and leave the page's elements and layout as they are. */
export function highlight({ document }: FramePage, name: string, ranges: Range[]): void {
  const realm = document.defaultView as Realm | null;
  realm?.CSS.highlights?.set(name, new realm.Highlight(...ranges));
}

export function paint(page: FramePage, layers: Layer[]): void {
  const { document } = page;
  (document.defaultView as Realm | null)?.CSS.highlights?.clear();
  for (const element of document.querySelectorAll("[data-ww-lit]")) element.removeAttribute("data-ww-lit");
  const rules = layers.map(({ colour, places, strength }, index) => {
    highlight(
      page,
      `layer-${index}`,
      places.flatMap((place) => page.rangeOf(place) ?? []),
    );
    for (const place of places) if ("element" in place) page.elementAt(place)?.setAttribute("data-ww-lit", `${index}`);
    const tint = colour + ALPHAS[strength ?? "usual"];
    return `::highlight(layer-${index}) { background: ${tint} }
      [data-ww-lit="${index}"] { outline: 2px solid ${strength === "strong" ? colour : tint} !important }
      img[data-ww-lit="${index}"] { outline-width: 3px !important; outline-offset: -3px }`;
  });
  ownSheet(document, "layers").textContent = rules.join("\n");
}

/** Scrolls the frame alone. `scrollIntoView` would move the console's own page too. */
function reveal(page: FramePage, places: Place[]): void {
  const realm = page.document.defaultView;
  const box = places.map((place) => page.elementAt(place)?.getBoundingClientRect()).find((one) => one?.height);
  if (!realm || !box) return;
  const isInView = box.top >= 0 && box.bottom <= realm.innerHeight * 0.8;
  realm.scrollBy({
    top: isInView ? 0 : box.top - realm.innerHeight * 0.4,
    left: box.left < 0 || box.left > realm.innerWidth * 0.8 ? box.left - 40 : 0,
    behavior: "instant",
  });
}

/** Sheets and pictures move the page as they come, so the places are followed until the user takes over. */
export function keepInView(page: FramePage, places: Place[]): () => void {
  const observer = new ResizeObserver(() => reveal(page, places));
  const stop = (): void => observer.disconnect();
  reveal(page, places);
  observer.observe(page.document.body);
  for (const type of ["wheel", "pointerdown", "keydown"])
    page.document.addEventListener(type, stop, { once: true, passive: true });
  return stop;
}
