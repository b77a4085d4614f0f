// A product's variants, from the data that its page carries for scripts.

import { embeddedIn } from "../../../html/data/embedded.ts";
import { followed, isCache } from "../../../html/data/references.ts";
import { likeness, shareIn } from "../../../html/head.ts";
import type { Page } from "../../../html/page.ts";
import { cardsOn } from "../../../html/regions/cards.ts";
import { isMembers, type Members } from "../../../json.ts";
import { maxBy, once } from "../../../lists.ts";
import { isSameSize } from "../../../prices/amount.ts";
import { type DataVariant, nameIn, variantIn } from "./members.ts";

const HOLDS_VARIANTS = /varia(nt|tion)s?(list|data|json)?$|skus$|sizes$|combinations$|simples$/i;
/** These only lead to a list: `variants: { edges: [...] }`. */
const LEADS_ON = /^(edges|nodes|items|data|list)$/;
const MOST_VARIANTS = 500;
const MOST_VISITED = 300_000;

interface Candidate {
  variants: DataVariant[];
  /** The name of what they are variants of, if the data gives one. */
  owner: string | undefined;
}

interface Place {
  value: unknown;
  name: string;
  owner: Members | undefined;
  cache: Members | undefined;
}

const candidatesOn = once((page: Page): Candidate[] => {
  const found: Candidate[] = [];
  const seen = new Set<unknown>();
  const open: Place[] = embeddedIn(page, "variants")
    .filter(({ node }) => !cardsOn(page).isCard(node))
    .map(({ value, name }) => ({ value, name: name.replace(/[^a-z]/gi, ""), owner: undefined, cache: undefined }));
  for (const { value, name, owner, cache: outer } of open) {
    if (!value || typeof value !== "object" || seen.has(value) || open.length > MOST_VISITED) continue;
    seen.add(value);
    const cache = outer ?? (isMembers(value) && isCache(value) ? value : undefined);
    const members = Object.values(value);
    const isList = members.length > 0 && members.length <= MOST_VARIANTS && members.every(isMembers);
    if (isList && (HOLDS_VARIANTS.test(name) || (!owner && members.every((one) => "option1" in one))))
      found.push({ variants: members.map((one) => variantIn(one, cache)), owner: owner && nameIn(owner) });
    for (const [key, member] of Object.entries(value)) {
      const leadsOn = LEADS_ON.test(key) && HOLDS_VARIANTS.test(name);
      const named = !leadsOn && isMembers(value) && nameIn(value) ? value : owner;
      if (member && typeof member === "object")
        open.push({
          value: followed(member, cache),
          name: leadsOn ? name : key.replace(/\(.*|[^a-z]/gi, ""),
          owner: named,
          cache,
        });
    }
  }
  return found.filter(({ variants }) => areVariants(variants));
});

function areVariants(variants: DataVariant[]): boolean {
  const count = (what: (variant: DataVariant) => unknown): number => new Set(variants.map(what)).size;
  const isTold =
    variants.length === 1 || (variants.every(({ label }) => label) && count(({ label }) => label) === variants.length);
  const says = variants.every(({ price }) => price) || variants.every(({ availability }) => availability);
  return isTold && says && count(({ path }) => path) === 1;
}

/**
 * The variants of the product called `name`, with their prices in units. `sizes` are the prices that its page gives
 * otherwise: one of them must be a variant's, which also shows whether the data counts in cents.
 */
export function dataVariants(page: Page, name: string, sizes: number[]): DataVariant[] {
  const fitting = candidatesOn(page).flatMap(({ variants, owner }) => {
    if (owner && likeness(owner, name) < 0.6 && shareIn(owner, name) < 1) return [];
    const prices = variants.flatMap(({ price, former }) => [price ?? [], former ?? []].flat());
    const scale = [1, 100].find((one) => prices.some((price) => sizes.some((size) => isSameSize(price / one, size))));
    const isInUnits = !!owner && !sizes.length && prices.some((price) => !Number.isInteger(price));
    if (prices.length && !scale && !isInUnits) return [];
    const inUnits = (size: number | undefined): number | undefined => size && size / (scale ?? 1);
    return [
      { owner, variants: variants.map((one) => ({ ...one, price: inUnits(one.price), former: inUnits(one.former) })) },
    ];
  });
  const worthOf = ({ variants, owner }: Candidate): number =>
    [owner, variants[0]?.availability, variants[0]?.availability, variants[0]?.price, variants[0]?.sku].filter(Boolean)
      .length;
  return maxBy(fitting, worthOf)?.variants ?? [];
}
