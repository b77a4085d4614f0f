/// <reference lib="dom" />
// These functions run in the browser, and see a page as it is drawn: with its open shadow roots in their places.

/** The elements under a root, with those in shadow roots. */
export function elementsIn(root: ParentNode, selector = "*"): HTMLElement[] {
  const own = root instanceof Element && root.shadowRoot ? elementsIn(root.shadowRoot, selector) : [];
  return own.concat(
    Array.from(root.querySelectorAll<HTMLElement>("*")).flatMap((element) => [
      ...(element.matches(selector) ? [element] : []),
      ...(element.shadowRoot ? elementsIn(element.shadowRoot, selector) : []),
    ]),
  );
}

export function drawnChildren(node: Node): Node[] {
  const assigned = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
  return assigned.length ? assigned : Array.from(((node as Element).shadowRoot ?? node).childNodes);
}

export function drawnParent(node: Node): Element | null {
  return (node as Element).assignedSlot ?? node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host ?? null;
}

export function isDrawn(element: Element | null): boolean {
  if (!element || element.checkVisibility()) return !!element;
  // A slot has no box of its own.
  return getComputedStyle(element).display === "contents" && isDrawn(drawnParent(element));
}

export function isWithin(node: Node, selector: string): boolean {
  for (let at = node instanceof Element ? node : drawnParent(node); at; at = drawnParent(at))
    if (at.matches(selector)) return true;
  return false;
}

/** Hidden ones too. */
export function allTextsIn(root: Node): Text[] {
  const texts: Text[] = [];
  for (const stack = [root]; stack.length; ) {
    const node = stack.pop() as Node;
    if (node instanceof Text) texts.push(node);
    else if (!/^(STYLE|SCRIPT)$/.test(node.nodeName))
      for (const child of drawnChildren(node).reverse()) stack.push(child);
  }
  return texts;
}

export function textsIn(root: Node): Text[] {
  return allTextsIn(root).filter((text) => text.data.trim() && isDrawn(drawnParent(text)));
}

export function wordsOf(root: Node): string {
  return textsIn(root)
    .map(({ data }) => data.trim())
    .join(" ")
    .replace(/\s+/g, " ");
}

/** The page's markup, in which each shadow root that has text of its own stands in its host. */
export function markup(): string {
  for (const field of elementsIn(document, "input[type=password]")) field.removeAttribute("value");
  const speaks = ({ shadowRoot: root }: Element): boolean =>
    !!root && allTextsIn(root).some((text) => text.data.trim() && text.getRootNode() !== root.host.getRootNode());
  if (!elementsIn(document).some(speaks)) return document.documentElement.outerHTML;
  // Nothing runs or loads in this document.
  const inert = document.implementation.createHTMLDocument("");
  const copies = (node: Node): Node[] => {
    if (!(node instanceof Element) || node instanceof HTMLTemplateElement) return [inert.importNode(node, true)];
    const isInShadow = node.getRootNode() !== document;
    if (isInShadow && node.matches("style, link")) return [];
    const children = (speaks(node) || isInShadow ? drawnChildren(node) : Array.from(node.childNodes)).flatMap(copies);
    if (isInShadow && node instanceof HTMLSlotElement) return children;
    const copy = inert.importNode(node, false) as HTMLElement;
    for (const child of children) copy.append(child);
    // A shadow root's styles would apply to the whole page, so what they hide and strike is written in their place.
    const style = isInShadow ? getComputedStyle(node) : undefined;
    if (style?.display === "none") copy.style.display = "none";
    if (style?.textDecorationLine.includes("line-through")) copy.style.textDecoration = "line-through";
    return [copy];
  };
  return (copies(document.documentElement)[0] as Element).outerHTML;
}
