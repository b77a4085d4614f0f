/// <reference lib="dom" />
import type { Step } from "../../model/steps.ts";
import { closeness } from "../labels.ts";
import { mainList } from "./in-page.ts";
import { drawnParent, elementsIn, isDrawn, isWithin, textsIn, wordsOf } from "./in-page-tree.ts";

// These functions run in the browser. They find what a step names, by the text that a person would see.

export interface Search {
  target?: HTMLElement | undefined;
  /** Without a target: the texts that fit equally well, or else all that there are. */
  rivals: string[];
  others: string[];
}

export function isUsable(element: HTMLElement): boolean {
  const { width, height } = element.getBoundingClientRect();
  const isShown = element.checkVisibility({ visibilityProperty: true }) && width > 0 && height > 0;
  return isShown && !element.matches(":disabled, [aria-disabled=true]");
}

export function namesOf(element: HTMLElement): string[] {
  const root = element.getRootNode() as Document | ShadowRoot;
  const captions = [
    ...Array.from((element as HTMLInputElement).labels ?? []),
    ...(element.getAttribute("aria-labelledby")?.split(" ") ?? []).flatMap((id) => root.getElementById(id) ?? []),
    ...Array.from(element.querySelectorAll(":scope > legend")),
  ];
  const isField = element.matches(
    "select, textarea, fieldset, [role=radiogroup], input:not([type=submit], [type=button])",
  );
  return [
    ...captions.map(wordsOf),
    isField ? "" : wordsOf(element) || (element as HTMLInputElement).value,
    ...["aria-label", "placeholder", "title", "alt", ...(isField ? ["name", "id"] : [])].map((name) =>
      element.getAttribute(name),
    ),
  ].flatMap((name) => (typeof name === "string" && name.trim() && name.length <= 120 ? name.trim() : []));
}

/** Of several with the very same text, the one meant is in the form that is being filled, or else in a dialog. */
export function bestOf(elements: HTMLElement[], wanted: string): Search {
  const form = (document.activeElement as HTMLInputElement | null)?.form;
  const ranked = elements.map((element) => {
    const names = namesOf(element);
    const fit = Math.max(0, ...names.map((name) => closeness(name, wanted)));
    const isInDialog = isWithin(element, "dialog, [role=dialog], [role=alertdialog], [aria-modal=true]");
    const place =
      4 * Number(!!form?.contains(element)) + 2 * Number(isInDialog) + Number(element.matches("button, input"));
    return { element, name: names[0] ?? "", fit, place };
  });
  const top = ranked.reduce((most, { fit }) => Math.max(most, fit), 1);
  const best = ranked.filter(({ fit }) => fit === top).sort((a, b) => b.place - a.place);
  const rivals = top === 3 ? [] : [...new Set(best.map(({ name }) => name))];
  const others = [...new Set(ranked.map(({ name }) => name))].filter(Boolean).slice(0, 2000);
  return rivals.length > 1 ? { rivals, others } : { target: best[0]?.element, rivals: [], others };
}

export function clickables(root: ParentNode): HTMLElement[] {
  const controls = "button, a, label, summary, input[type=submit], input[type=button], input[type=image], [onclick]";
  const roles = ["button", "link", "tab", "option", "radio", "menuitem", "checkbox"].map((role) => `[role=${role}]`);
  return elementsIn(root, [controls, ...roles].join()).filter(isUsable);
}

/** A script can make any element a button, so plain text will do where it is the whole of what was named. */
export function toClick(label: string, root: ParentNode = document): Search {
  const search = bestOf(clickables(root), label);
  if (search.target && namesOf(search.target).some((name) => closeness(name, label) === 3)) return search;
  const plain = textsIn(root)
    .filter(({ data }) => closeness(data, label) === 3)
    .map((text) => drawnParent(text) as HTMLElement)
    .find(
      (element) =>
        getComputedStyle(element).cursor === "pointer" ||
        (!search.target &&
          !search.rivals.length &&
          !isWithin(element, "h1, h2, h3, p, :disabled, [aria-disabled=true]")),
    );
  return plain ? { ...search, target: plain } : search;
}

export function find({ do: action, label }: Pick<Step, "do" | "label">): Search {
  if (action === "click") return toClick(label);
  if (action === "wait") {
    const simple = (text: string): string => text.normalize("NFKC").toLowerCase().replace(/\s+/g, "");
    const isShown = simple(wordsOf(document.body)).includes(simple(label));
    const others = textsIn(document.body).map(({ data }) => data.trim().slice(0, 120));
    return { target: isShown ? document.body : undefined, rivals: [], others: others.slice(0, 2000) };
  }
  if (action === "choose") {
    // A menu is often hidden behind one that a script draws, and still takes a choice.
    const isOffered = (menu: HTMLElement): boolean =>
      isUsable(menu) || (menu.matches("select") && isDrawn(drawnParent(menu)));
    return bestOf(
      elementsIn(
        document,
        "select, fieldset, [role=radiogroup], [role=listbox], [role=combobox], [aria-haspopup]",
      ).filter(isOffered),
      label,
    );
  }
  const others = "hidden submit button image reset file checkbox radio".split(" ").map((type) => `[type=${type}]`);
  return bestOf(elementsIn(document, `textarea, input:not(${others.join()})`).filter(isUsable), label);
}

/** The option of a menu that is open, or of a group of buttons. */
export function findOption(menu: HTMLElement, wanted: string): Search {
  if (!(menu instanceof HTMLSelectElement)) {
    const isGroup = menu.matches("fieldset, [role=radiogroup], [role=listbox]");
    return isGroup
      ? toClick(wanted, menu)
      : bestOf(
          clickables(document).filter((one) => one !== menu),
          wanted,
        );
  }
  const options = Array.from(menu.options).filter(({ disabled }) => !disabled);
  const fitOf = ({ text, value }: HTMLOptionElement): number =>
    Math.max(closeness(text, wanted), value === wanted ? 2.5 : 0);
  const top = options.reduce((most, option) => Math.max(most, fitOf(option)), 1);
  const best = options.filter((option) => fitOf(option) === top);
  const rivals = best.length > 1 && top < 3 ? best.map(({ text }) => text) : [];
  return { target: rivals.length ? undefined : best[0], rivals, others: options.map(({ text }) => text) };
}

/** A page's texts, apart from its rows and amounts, and those. Notices that pass by themselves are left out. */
export function viewOf(awaited: string[]): { content: string[]; texts: string[] } {
  const inRows = new Set(mainList(awaited).flatMap(textsIn));
  const isAmount = (text: string): boolean => /\p{Sc}\s?\d|\d\s?\p{Sc}|\d[.,]\d\d(?!\d)/u.test(text);
  const view = { content: [] as string[], texts: [] as string[] };
  for (const node of textsIn(document.body)) {
    const text = node.data.replace(/\s+/g, " ").trim();
    if (isWithin(node, "[role=alert], [role=status], [class*=toast i]") && !isAmount(text)) continue;
    view[inRows.has(node) || isAmount(text) ? "content" : "texts"].push(text);
    // The form of an amount shows its currency.
    if (isAmount(text)) view.texts.push(text.replace(/\d[\d.,]*/g, "0"));
  }
  for (const chosen of elementsIn(
    document,
    ":checked, [aria-checked=true], [aria-selected=true], [aria-pressed=true]",
  )) {
    const isOption = chosen instanceof HTMLOptionElement;
    if (isDrawn(drawnParent(chosen))) view.texts.push(`chosen: ${isOption ? chosen.text : namesOf(chosen)[0]}`);
  }
  return view;
}

export function headingOf(): string {
  return elementsIn(document, "h1").map(wordsOf).join(" ");
}

export function asksPassword(): boolean {
  return elementsIn(document, "input[type=password]").some(isUsable);
}
