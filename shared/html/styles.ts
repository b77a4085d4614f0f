// What a page's own style elements hide and strike through. Linked sheets are not fetched.

import { compile as compileSelector, type Options } from "css-select";
import { LRUCache } from "lru-cache";
import { type Element, compile as parseSheet } from "stylis";
import { once } from "../lists.ts";
import { type Page, type PageNode, TEXT } from "./page.ts";

/** Undefined where nothing is said. */
export interface Style {
  isHidden?: boolean | undefined;
  isStruck?: boolean | undefined;
}

interface Rule {
  selector: string;
  style: Style;
  /** Importance, then specificity. */
  weight: number;
  order: number;
  matches?: (node: PageNode) => boolean;
}

/** Rules by the last class, id or tag that their selectors ask for. */
type Rules = Map<string, Rule[]>;

const HIDES_OR_STRIKES = /line-through|display\s*:\s*none|visibility\s*:\s*hidden/i;
const SCREEN_WIDTH = 1280;
const MOST_SHEET = 2_000_000;
const MOST_RULES_A_NAME = 200;

export const ADAPTER: NonNullable<Options<PageNode, PageNode>["adapter"]> = {
  isTag: (node): node is PageNode => node.tag !== TEXT && !!node.parent,
  getAttributeValue: (node, name) => node.attribute(name),
  hasAttrib: (node, name) => node.attribute(name) !== undefined,
  getChildren: (node) => node.children,
  getName: (node) => node.tag,
  getParent: (node) => node.parent,
  getSiblings: (node) => node.parent?.children ?? [node],
  prevElementSibling: (node) => {
    let at = node.index - 1;
    while (node.parent?.children[at]?.tag === TEXT) at--;
    return node.parent?.children[at] ?? null;
  },
  getText: (node) => (node.end > node.start ? "text" : ""),
  removeSubsets: (nodes) => nodes,
};

/** What some declarations say, in a rule or a `style` attribute. */
function styleIn(declarations: string): Style {
  const last = (property: RegExp): string | undefined => [...declarations.matchAll(property)].at(-1)?.[1];
  const display = last(/(?:^|[;\s])display\s*:\s*([\w-]+)/gi);
  const isInvisible = last(/(?:^|[;\s])visibility\s*:\s*(\w+)/gi) === "hidden";
  const lines = last(/text-decoration(?:-line)?\s*:([^;]*)/gi);
  return {
    isHidden: isInvisible || (display ? display === "none" : undefined),
    isStruck: lines?.includes("line-through"),
  };
}

function holdsOnScreen(query: string): boolean {
  const widthOf = (end: string): number | undefined => {
    const [, size, unit] = new RegExp(`${end}-width:\\s*([\\d.]+)(\\w*)`).exec(query) ?? [];
    return size ? Number(size) * (unit?.endsWith("em") ? 16 : 1) : undefined;
  };
  const isWideEnough = (widthOf("min") ?? 0) <= SCREEN_WIDTH && SCREEN_WIDTH <= (widthOf("max") ?? Infinity);
  return isWideEnough && !/print|prefers|forced|hover|portrait|[<>]/.test(query);
}

function* rulesIn(elements: Element[]): Iterable<Omit<Rule, "order">> {
  for (const { type, value, props, children } of elements) {
    if (typeof children === "string") continue;
    if (/^@(supports|layer)/.test(type) || (type === "@media" && holdsOnScreen(value))) yield* rulesIn(children);
    if (type !== "rule") continue;
    const declarations = children.map((one) => one.value).join("");
    const style = styleIn(declarations);
    if (style.isHidden === undefined && style.isStruck === undefined) continue;
    // A pseudo-element is not the element, and nothing is hovered over.
    for (const selector of [props].flat().filter((one) => !/::|:(before|after|hover|focus|active)/.test(one))) {
      const count = (part: RegExp): number => selector.match(part)?.length ?? 0;
      const isImportant = /(display|visibility|text-decoration)[^;]*!important/.test(declarations);
      yield { selector, style, weight: 1e6 * Number(isImportant) + 1e3 * count(/#/g) + count(/[.[:]/g) };
    }
  }
}

function lastNameOf(selector: string): string {
  const last = selector
    .replace(/\([^()]*\)|\[[^\]]*\]/g, "")
    .split(/[\s>+~]/)
    .at(-1) as string;
  return (/[.#](?:[\w-]|\\.)+/.exec(last) ?? /^\w[\w-]*/.exec(last))?.[0].replaceAll("\\", "") ?? "*";
}

/** A shop's pages share their styles. */
const parsed = new LRUCache<string, Rules>({ maxSize: 2 * MOST_SHEET, sizeCalculation: (_, sheet) => sheet.length });

const rulesOn = once(({ styles }: Page): Rules => {
  const sheet = styles.join("\n");
  if (sheet.length > MOST_SHEET || !HIDES_OR_STRIKES.test(sheet)) return new Map();
  let rules = parsed.get(sheet);
  if (rules) return rules;
  rules = new Map();
  for (const [order, rule] of styles.flatMap(rulesOf).entries()) {
    const name = lastNameOf(rule.selector);
    const named = rules.get(name) ?? [];
    if (named.length < MOST_RULES_A_NAME) rules.set(name, [...named, { ...rule, order }]);
  }
  parsed.set(sheet, rules);
  return rules;
});

function rulesOf(sheet: string): Omit<Rule, "order">[] {
  try {
    return [...rulesIn(parseSheet(sheet))];
  } catch {
    // The parser recurses, and a sheet may nest without end.
    return [];
  }
}

function matcherOf(selector: string): (node: PageNode) => boolean {
  try {
    return compileSelector<PageNode, PageNode>(selector, { adapter: ADAPTER });
  } catch {
    // A browser also drops a selector that it does not know.
    return () => false;
  }
}

const PLAIN: Style = {};

/** What the page's rules and an element's `style` attribute say of that element itself. */
export function styleOf(page: Page, node: PageNode): Style {
  const [rules, own] = [rulesOn(page), node.attribute("style")];
  if (node.tag === TEXT || (!rules.size && !own)) return PLAIN;
  const known = stylesOn(page);
  return known.get(node) ?? (known.set(node, styleBy(rules, own, node)).get(node) as Style);
}

const stylesOn = once((_: Page) => new Map<PageNode, Style>());

function styleBy(rules: Rules, own: string | undefined, node: PageNode): Style {
  const classes = (node.attribute("class") ?? "").split(/\s+/).map((name) => `.${name}`);
  const matching = ["*", node.tag, `#${node.attribute("id")}`, ...classes]
    .flatMap((name) => rules.get(name) ?? [])
    .filter((rule) => {
      rule.matches ??= matcherOf(rule.selector);
      return rule.matches(node);
    })
    .sort((a, b) => b.weight - a.weight || b.order - a.order);
  const styles = [...(own ? [styleIn(own)] : []), ...matching.map(({ style }) => style)];
  const first = (what: keyof Style): boolean | undefined => styles.find((one) => one[what] !== undefined)?.[what];
  return { isHidden: first("isHidden"), isStruck: first("isStruck") };
}
