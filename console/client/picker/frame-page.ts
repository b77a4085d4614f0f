import type { Place } from "../../../shared/app/basics.ts";

interface Run {
  start: number;
  node: Text;
}

/** Maps between the document in a frame and places in the page that the server holds. */
export class FramePage {
  readonly document: Document;
  readonly #runs: Run[] = [];
  readonly #starts = new Map<Node, number>();
  readonly #elements = new Map<number, Element>();

  constructor(document: Document) {
    this.document = document;
    const comments = document.createTreeWalker(document, NodeFilter.SHOW_COMMENT);
    while (comments.nextNode()) {
      const { nextSibling: node, nodeValue } = comments.currentNode;
      if (node?.nodeType !== Node.TEXT_NODE) continue;
      this.#runs.push({ start: Number(nodeValue), node: node as Text });
      this.#starts.set(node, Number(nodeValue));
    }
    this.#runs.sort((a, b) => a.start - b.start);
    for (const element of document.querySelectorAll("[data-ww]")) this.#elements.set(orderOf(element), element);
  }

  elementAt(place: Place): Element | undefined {
    if ("element" in place) return this.#elements.get(place.element);
    return this.#runAt(place.start)?.node.parentElement ?? undefined;
  }

  rangeOf(place: Place): Range | undefined {
    if ("element" in place) return undefined;
    const [first, last] = [this.#runAt(place.start), this.#runAt(place.end - 1)];
    if (!first || !last) return undefined;
    const range = this.document.createRange();
    range.setStart(first.node, Math.min(place.start - first.start, first.node.length));
    range.setEnd(last.node, Math.min(place.end - last.start, last.node.length));
    return range;
  }

  /** Looks through whatever lies over it, as a card's link does over its price. */
  nodeAt(x: number, y: number): Text | Element | undefined {
    const stack = this.document.elementsFromPoint(x, y);
    for (const element of stack) {
      if (element.localName === "img") return element;
      const text = [...element.childNodes].find((node) => this.#starts.has(node) && this.#covers(node as Text, x, y));
      if (text) return text as Text;
    }
    return stack.find(({ localName }) => localName === "a");
  }

  placeAt(x: number, y: number): Place | undefined {
    const node = this.nodeAt(x, y);
    if (!node || "localName" in node) return node && { element: orderOf(node) };
    const offsets = Array.from({ length: Math.min(node.data.trimEnd().length, 2000) }, (_, offset) => offset);
    const start = (this.#starts.get(node) ?? 0) + (offsets.find((at) => this.#covers(node, x, y, at, at + 1)) ?? 0);
    return { start, end: start };
  }

  /** What the user has dragged over, which is then let go. */
  takeSelection(): Place | undefined {
    const selection = this.document.getSelection();
    if (!selection?.rangeCount || selection.isCollapsed) return undefined;
    const range = selection.getRangeAt(0);
    const runs = this.#runs.filter(({ node }) => range.intersectsNode(node));
    const [first, last] = [runs[0], runs.at(-1)];
    if (!first || !last) return undefined;
    const start = first.start + (range.startContainer === first.node ? range.startOffset : 0);
    const length = last.node.data.trimEnd().length;
    const end = last.start + Math.min(length, range.endContainer === last.node ? range.endOffset : length);
    selection.removeAllRanges();
    return end > start ? { start, end } : undefined;
  }

  #covers(node: Text, x: number, y: number, from = 0, to = node.length): boolean {
    const range = this.document.createRange();
    range.setStart(node, from);
    range.setEnd(node, to);
    const slack = to - from > 1 || node.length === 1 ? 3 : 0;
    return [...range.getClientRects()].some(
      ({ left, right, top, bottom }) => left - slack <= x && x <= right + slack && top - 3 <= y && y <= bottom + 3,
    );
  }

  #runAt(offset: number): Run | undefined {
    let [low, high] = [0, this.#runs.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#runs[middle] as Run).start > offset) high = middle;
      else low = middle + 1;
    }
    return this.#runs[low - 1];
  }
}

const orderOf = (element: Element): number => Number(element.getAttribute("data-ww"));
