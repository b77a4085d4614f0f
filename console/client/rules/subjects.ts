import type { Field } from "../../../shared/app/basics.ts";
import { spaced } from "../services/format.ts";
import { type Kind, OWN_WORDS, type Subject, subjectOfField } from "./forms.ts";

/** What a watch's rules can speak of. */
export interface Watched {
  fields: Field[];
  /** It has several addresses, whose rows may be one product. */
  hasShops?: boolean | undefined;
}

const STOCK = /stock|availab/i;
const FORMER = /^(list|old|was|former|regular)/i;

/** The price first, since most rules are about it. */
export function subjectsOf({ fields, hasShops }: Watched): Subject[] {
  const weightOf = ({ name, type }: Field): number =>
    name === "price" ? 0 : type === "money" && !FORMER.test(name) ? 1 : 2;
  const own = fields
    .toSorted((a, b) => weightOf(a) - weightOf(b))
    .map(({ name, type }): Subject => ({ id: subjectOfField(name), label: spaced(name), kinds: [type] }));
  const prices = own.splice(0, fields.filter((field) => weightOf(field) < 2).length);
  const isProse = fields.length === 1 && fields[0]?.name === "text";
  const kinds: Kind[] = fields.some(({ name }) => STOCK.test(name)) ? ["row", "stock"] : ["row"];
  return [
    ...prices,
    { id: "row", label: isProse ? "A paragraph" : "A row", kinds },
    ...own,
    { id: "page", label: "The page", kinds: ["page"] },
    ...(hasShops && prices.length ? [{ id: "shops", label: "The cheapest offer", kinds: ["shops" as const] }] : []),
    OWN_WORDS,
  ];
}

export const CATALOG_SUBJECTS: Subject[] = [{ id: "catalog", label: "", kinds: ["catalog"] }];
