import type { Item } from "../../shared/matching/match.ts";

const COLOURS = ["Black", "White", "Red", "Blue", "Green"];
const SLOGANS = ["", "", " | Buy online", " - Free delivery", " | The Everything Store"];

let seed = 1;
function random(): number {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
}

const below = (limit: number): number => Math.floor(random() * limit);
const syllable = (): string => `${"bdfgklmnprstvz"[below(14)]}${"aeiou"[below(5)]}`;
const words = (count: number): string[] => Array.from({ length: count }, () => syllable() + syllable() + syllable());
/** The first words are far commoner than the last, as in real names. */
const draw = (list: string[]): string => list[Math.floor(list.length ** random()) - 1] as string;
const [BRANDS, WORDS] = [words(800), words(20_000)];

/** A product in five colours or sizes. Every other one has part numbers. */
function family(_: unknown, at: number) {
  const [brand, title, stem] = [
    draw(BRANDS),
    [draw(WORDS), draw(WORDS), draw(WORDS)].join(" "),
    `${syllable()}-${10_000 + at}`,
  ];
  return COLOURS.map((colour, variant) => ({
    brand,
    title,
    code: at % 2 ? `${stem}${variant}`.toUpperCase() : "",
    variant: at % 3 ? colour : `${250 * (variant + 1)} ml`,
  }));
}

type Good = ReturnType<typeof family>[number];

/** Made-up products, the same in every run. */
export const goodsOf = (count: number): Good[] => Array.from({ length: count / COLOURS.length }, family).flat();

/** As its owner's sheet has it. */
export const asProduct = ({ brand, title, code, variant }: Good): Item => ({
  name: `${title} ${variant}`,
  brand,
  model: code,
});

/** As a shop might name it. */
export function asOffer({ brand, title, code, variant }: Good): Item {
  const more = Array.from({ length: below(6) }, () => draw(WORDS)).join(" ");
  return { name: `${brand} ${title} ${code} ${more} - ${variant}${SLOGANS[below(SLOGANS.length)]}` };
}
