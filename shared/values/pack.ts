import { plainForm } from "./characters.ts";

export interface Pack {
  amount: number;
  unit: "g" | "ml" | "m" | "piece";
}

const UNITS: Record<string, [Pack["unit"], number]> = {
  g: ["g", 1],
  kg: ["g", 1000],
  ml: ["ml", 1],
  cl: ["ml", 10],
  l: ["ml", 1000],
};
const CONTENT = /(?<![\p{L}\d.,])(?:(\d{1,3}) ?[x×] ?)?(\d{1,5}(?:[.,]\d{1,3})?) ?(kg|g|ml|cl|l)(?![\p{L}\d])/gu;
const COUNT = /(?<![\p{L}\d.,])(?:(\d{1,4})[ -]?(?:pack|pk|pcs|pieces|count|ct)|pack of (\d{1,4}))(?![\p{L}\d])/gu;

/** How much a product's name says that it holds in all. Undefined if it says nothing, or is ambiguous. */
export function packOf(name: string): Pack | undefined {
  const text = plainForm(name).toLowerCase();
  const [content, ...otherContents] = [...text.matchAll(CONTENT)].filter(([all]) => !/^[2-5]g$/.test(all));
  const [count, ...otherCounts] = [...text.matchAll(COUNT)].map(([, before, after]) => Number(before ?? after));
  if (otherContents.length || otherCounts.length) return undefined;
  const [, times, number = "", symbol = ""] = content ?? [];
  const [unit, factor = 1] = UNITS[symbol] ?? [];
  if (!unit) return count ? { amount: count, unit: "piece" } : undefined;
  return { amount: Math.round(Number(times ?? count ?? 1) * Number(number.replace(",", ".")) * factor), unit };
}
