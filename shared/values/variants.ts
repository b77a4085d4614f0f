import { foldText } from "./text.ts";

/** The `s` of "men's" is no size. */
export const wordsOfProduct = (name: string): string[] =>
  (name.match(/\p{L}+(?:['’]\p{L}+)?|\d+(?:[.,]\d+)?/gu) ?? []).map(foldText);

/** The variants that a text names best, by having all the words that set theirs apart, such as a size and a colour. */
export function variantsNamedBy<Variant>(
  text: string,
  variants: Variant[],
  nameOf: (one: Variant) => string,
): Variant[] {
  const said = new Set(wordsOfProduct(text));
  const names = variants.map((one) => wordsOfProduct(nameOf(one)));
  const common = new Set(names[0]?.filter((word) => names.every((other) => other.includes(word))));
  const fits = names
    .map((words) => words.filter((word) => !common.has(word)))
    .map((telling) => (telling.every((word) => said.has(word)) ? telling.length : 0));
  const best = fits.reduce((most, fit) => Math.max(most, fit), 1);
  return variants.filter((_, at) => fits[at] === best);
}
