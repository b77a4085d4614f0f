import type { Place } from "../../../shared/app/basics.ts";
import type { FramePage } from "./frame-page.ts";
import { highlight } from "./frame-paint.ts";

/** The frame runs no script of its own, so the console listens to it from outside. */
export function listen(page: FramePage, onPick: ((place: Place) => void) | undefined): void {
  const { document } = page;
  document.addEventListener("click", (event) => {
    if (!(event.target as Element).closest("summary")) event.preventDefault();
    const place = onPick && (page.takeSelection() ?? page.placeAt(event.clientX, event.clientY));
    if (place) onPick(place);
  });
  document.addEventListener("auxclick", (event) => event.preventDefault());
  if (!onPick) return;
  document.documentElement.setAttribute("data-ww-picking", "");
  // No selection can start inside a link, so it is none while the button is down.
  document.addEventListener("pointerdown", ({ target }) => {
    const link = (target as Element).closest("a[href]");
    link?.removeAttribute("href");
    document.addEventListener("pointerup", () => link?.setAttribute("href", "#"), { once: true });
  });
  let hovered: Text | Element | undefined;
  const hover = (node: typeof hovered): void => {
    if (node === hovered) return;
    if (hovered && "localName" in hovered) hovered.removeAttribute("data-ww-hover");
    hovered = node;
    const range = document.createRange();
    if (node && "localName" in node) node.setAttribute("data-ww-hover", "");
    else if (node) range.selectNodeContents(node);
    highlight(page, "hover", [range]);
  };
  document.addEventListener("mousemove", ({ clientX, clientY, buttons }) =>
    hover(buttons ? undefined : page.nodeAt(clientX, clientY)),
  );
  document.documentElement.addEventListener("mouseleave", () => hover(undefined));
}
