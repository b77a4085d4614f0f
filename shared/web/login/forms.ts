import { lineage, type Page, type PageNode, shownText, textIndexAt } from "../../html/page.ts";
import { isHiddenItself } from "../../html/regions/zones.ts";
import { groupedBy, once } from "../../lists.ts";

/** An input, a menu or a button, as a form would send it. */
export interface Control {
  node: PageNode;
  /** An input's type, or else `select`, `textarea` or `submit`. */
  type: string;
  name: string;
  /** What it sends if nobody touches it. */
  value: string | undefined;
  /** What a person or the markup calls it, the most telling first. */
  labels: string[];
  isShown: boolean;
}

export interface Form {
  node: PageNode;
  controls: Control[];
}

const TAGS = new Set(["input", "select", "textarea", "button"]);
const NOT_TYPED = /^(hidden|submit|image|button|reset|file|checkbox|radio|select)$/;
const LONGEST_LABEL = 80;

export const isTyped = ({ type, isShown }: Control): boolean => isShown && !NOT_TYPED.test(type);

export const isSubmit = ({ type }: Control): boolean => type === "submit" || type === "image";

export const inside = (page: Page, { order, lastOrder }: PageNode): PageNode[] =>
  page.nodes.slice(order + 1, lastOrder + 1);

/** Whether a node is hidden within `top`, which may itself wait in a closed dialog. */
export const isHiddenIn = (page: Page, node: PageNode, top: PageNode): boolean =>
  lineage(node).some((one) => one.depth > top.depth && isHiddenItself(page, one));

/** A page's forms. Controls outside any are listed under the page's root, and need a script to be sent. */
export const formsOn: (page: Page) => Form[] = once((page) => {
  const withId = page.nodes.filter((node) => node.attribute("id"));
  const byId = new Map(withId.map((node) => [node.attribute("id"), node]));
  const labels = page.nodes.filter(({ tag }) => tag === "label");
  const labelsFor = groupedBy(labels, (label) => label.attribute("for") ?? "");
  const forms = new Map<PageNode, Form>();
  for (const node of page.nodes) {
    if (!TAGS.has(node.tag) || node.attribute("disabled") !== undefined) continue;
    const around = lineage(node);
    const owner = byId.get(node.attribute("form")) ?? around.find(({ tag }) => tag === "form") ?? page.root;
    const captions = [
      ...((node.attribute("id") && labelsFor.get(node.attribute("id") as string)) || []),
      ...around.filter(({ tag }) => tag === "label" || tag === "button"),
      ...(node.attribute("aria-labelledby")?.split(" ") ?? []).flatMap((id) => byId.get(id) ?? []),
    ];
    if (!forms.has(owner)) forms.set(owner, { node: owner, controls: [] });
    forms.get(owner)?.controls.push(controlOf(page, node, owner, captions));
  }
  return [...forms.values()];
});

function controlOf(page: Page, node: PageNode, owner: PageNode, captions: PageNode[]): Control {
  const usual = { input: "text", button: "submit" }[node.tag];
  const type = usual ? (node.attribute("type")?.toLowerCase() ?? usual) : node.tag;
  // Forms that are laid out as tables have their labels just before, with no markup.
  const before = page.texts[textIndexAt(page, node.start) - 1];
  const loose = before && !captions.length && owner.contains(before) && !NOT_TYPED.test(type) ? [before] : [];
  const labels = [
    ...captions.map((caption) => shownText(page, caption)),
    ...["aria-label", "placeholder", ...(type === "submit" ? ["value"] : [])].map((name) => node.attribute(name)),
    ...loose.map((text) => shownText(page, text)),
    ...["name", "id"].map((name) => node.attribute(name)),
  ].flatMap((label) => (label?.trim() && label.length <= LONGEST_LABEL ? label.trim() : []));
  const isShown = type !== "hidden" && !isHiddenIn(page, node, owner) && node.attribute("tabindex") !== "-1";
  return { node, type, name: node.attribute("name") ?? "", value: valueOfNode(page, node, type), labels, isShown };
}

function valueOfNode(page: Page, node: PageNode, type: string): string | undefined {
  if (type === "select") {
    const options = optionsOf(page, node);
    return (options.find(({ isSelected }) => isSelected) ?? options[0])?.value;
  }
  if (type === "checkbox" || type === "radio")
    return node.attribute("checked") === undefined ? undefined : (node.attribute("value") ?? "on");
  return /^(submit|image|button|reset|file)$/.test(type) ? undefined : (node.attribute("value") ?? "");
}

export function optionsOf(page: Page, select: PageNode): { text: string; value: string; isSelected: boolean }[] {
  return inside(page, select)
    .filter(({ tag }) => tag === "option")
    .map((option) => ({
      text: shownText(page, option),
      value: option.attribute("value") ?? shownText(page, option),
      isSelected: option.attribute("selected") !== undefined,
    }));
}
