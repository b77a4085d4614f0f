import type { PageNode } from "../../../html/page.ts";
import type { OfferSource } from "../../../model/offer.ts";

export interface Literal {
  text: string;
  /** Written for machines, so a point in it is a decimal point. */
  isData: boolean;
}

/** A thing that markup describes, in any syntax. Types and property names are bare and in lower case. */
export class MarkupItem {
  readonly properties = new Map<string, (MarkupItem | Literal)[]>();
  /** Items whose properties are this one's too, as `itemref` makes them. */
  readonly borrowed: MarkupItem[] = [];
  /** The property that holds it, and the item which has that property. */
  holder: { name: string; item: MarkupItem } | undefined;
  id: string | undefined;

  constructor(
    readonly graph: Graph,
    readonly source: OfferSource,
    readonly types: string[],
    readonly node?: PageNode,
  ) {
    graph.items.push(this);
  }

  add(name: string, value: MarkupItem | Literal): void {
    const values = this.properties.get(name);
    if (values) values.push(value);
    else this.properties.set(name, [value]);
    if (value instanceof MarkupItem) value.holder ??= { name, item: this };
  }

  is(type: RegExp): boolean {
    return this.types.some((name) => type.test(name));
  }

  values(name: string): (MarkupItem | Literal)[] {
    return (
      this.properties.get(name) ??
      this.borrowed
        .find((it) => it.properties.has(name))
        ?.values(name)
        .slice(0, FEW) ??
      []
    );
  }

  /** The items under these properties, with references followed. */
  items(...names: string[]): MarkupItem[] {
    return names.flatMap((name) => this.values(name).flatMap((value) => this.graph.resolve(value) ?? []));
  }

  /** The first of those items. Many offers can share one item, which each must read in bounded time. */
  few(...names: string[]): MarkupItem[] {
    return names.flatMap((name) =>
      this.values(name)
        .slice(0, FEW)
        .flatMap((value) => this.graph.resolve(value) ?? []),
    );
  }

  /** The first text under the first of these properties that has one. An item stands for its name. */
  literal(...names: string[]): Literal | undefined {
    for (const name of names) {
      for (const value of this.values(name).slice(0, MAX_TRIED)) {
        const literal = value instanceof MarkupItem ? this.graph.resolve(value)?.label() : value;
        if (literal?.text) return literal;
      }
    }
    return undefined;
  }

  text(...names: string[]): string | undefined {
    return this.literal(...names)?.text;
  }

  private label(): Literal | undefined {
    const [name] = this.values("name");
    if (name) return name instanceof MarkupItem ? undefined : name;
    return this.id && this.properties.size === 0 ? { text: this.id, isData: true } : undefined;
  }
}

const MAX_TRIED = 8;
const FEW = 50;

export class Graph {
  readonly items: MarkupItem[] = [];
  private named: Map<string, MarkupItem> | undefined;

  /** Items that share an id are not merged, since shops give one id to every variant. */
  resolve(value: MarkupItem | Literal): MarkupItem | undefined {
    this.named ??= new Map(
      this.items.flatMap((item) => (item.id && item.properties.size ? [[item.id, item] as const] : [])).reverse(),
    );
    if (!(value instanceof MarkupItem)) return this.named.get(value.text);
    return (value.properties.size === 0 && value.id && this.named.get(value.id)) || value;
  }
}

const MAX_TEXT = 1000;

export function literalOf(text: string, isData: boolean): Literal {
  return { text: text.slice(0, MAX_TEXT).replace(/\s+/g, " ").trim(), isData };
}
