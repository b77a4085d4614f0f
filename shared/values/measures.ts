import { plainForm } from "./characters.ts";

/** For each base unit, the spellings that stand for each multiple of it, as `foldedName` leaves them. */
export const SPELLINGS = {
  g: [
    [0.001, "mg мг"],
    [1, "g gr grs gm gms gram grams gramm gramme grammes gramos grammi г гр γρ 克 グラム 그램 غرام جرام جم กรัม"],
    [1000, "kg kgs kilo kilos kilogram kilograms kilogramm кг 千克 公斤 キロ كجم كغ كيلو"],
    [28.3495, "oz ounce ounces"],
    [453.592, "lb lbs pound pounds"],
  ],
  ml: [
    [1, "ml mls millilitre millilitres milliliter milliliters мл 毫升 مل มล"],
    [10, "cl"],
    [100, "dl"],
    [1000, "l lt ltr ltrs litre litres liter liters litro litros litri litr л 升 リットル 리터 لتر ลิตร"],
    [29.5735, "floz fl.oz fl_oz fl._oz fluid_ounce fluid_ounces"],
    [568.261, "pint pints"],
    [946.353, "qt quart quarts"],
    [3785.41, "gal gallon gallons"],
  ],
  mm: [
    [1, "mm мм 毫米"],
    [10, "cm см 厘米"],
    [1000, "m mtr metre metres meter meters metro metros metri м 米"],
    [25.4, "inch inches zoll pouces pulgadas pollici дюима дюимов インチ 英寸 인치"],
    [304.8, "ft foot feet"],
    [914.4, "yd yds yard yards"],
  ],
  piece: [
    [1, "pack pk pck pak er_pack er-pack erpack er_set er-set pc pcs piece pieces count ct cnt units pair pairs"],
    [
      1,
      "stuck stk stuks st szt sztuk ks kpl db buc adet uds unidades unites pezzi pz шт τεμ 個 个 本 枚 袋 缶 瓶 개 입",
    ],
    [1, "cans bottles rolls bags teabags tea_bags sachets pods capsules caps tablets tabs wipes nappies diapers bars"],
    [1, "dosen flaschen rollen beutel kapseln tabletten rouleaux bouteilles canettes comprimes capsulas latas rollos"],
    [12, "dozen"],
  ],
  gb: [
    [0.001, "mb мб"],
    [1, "gb go гб"],
    [1000, "tb тб"],
  ],
  mhz: [
    [1, "mhz"],
    [1000, "ghz"],
  ],
  w: [
    [1, "w watt watts вт"],
    [1000, "kw квт"],
  ],
  v: [[1, "v volt volts"]],
  mah: [
    [1, "mah мач"],
    [1000, "ah"],
  ],
  mp: [[1, "mp megapixel megapixels mpx"]],
  rpm: [[1, "rpm"]],
  "%": [[1, "%"]],
} satisfies Record<string, [number, string][]>;

export type Unit = keyof typeof SPELLINGS;

export interface Measure {
  unit: Unit;
  /** In the base unit, and of one: the 330 of "6 x 330 ml". */
  amount: number;
  /** The base units in the unit that was written. */
  factor: number;
  /** The 6 of "6 x 330 ml" or "330 ml x 6". */
  times: number | undefined;
  start: number;
  end: number;
}

const UNITS = new Map(
  Object.entries(SPELLINGS).flatMap(([unit, multiples]) =>
    multiples.flatMap(([factor, spellings]) =>
      spellings.split(" ").map((spelling) => [spelling.replace("_", " "), { unit: unit as Unit, factor }] as const),
    ),
  ),
);

/** The letters of scripts that put spaces between words. In the others, digits touch words as a matter of course. */
const LETTER = "a-zα-ωа-я";
const anyOf = (spellings: string[]): string =>
  spellings
    .sort((a, b) => b.length - a.length)
    .join("|")
    .replaceAll(".", "\\.");
const UNIT = anyOf([...UNITS.keys()]);
const PIECES = anyOf([...UNITS].filter(([, { unit }]) => unit === "piece").map(([spelling]) => spelling));
const NUMBER = String.raw`[13]/[248]|\d{1,3} 000|\d{1,6}(?:[.,]\d{1,3})?|\.\d{1,3}`;
const MEASURE = new RegExp(
  String.raw`(?<![${LETTER}\d]|\d[.,])((?:\d{1,4} ?x ?){0,2})(${NUMBER})[ -]?(${UNIT})` +
    String.raw`(?: ?x ?(\d{1,3})(?: ?(?:${PIECES})|(?![.,]?\d| ?(?:x|${UNIT})(?![${LETTER}]))))?(?![${LETTER}\d]|/s\b)`,
  "g",
);
const COUNT_AFTER = new RegExp(
  String.raw`(?<![${LETTER}\d])(?:(?:(?:multi)?pack|case|box|set|lot|paquete|caja|confezione|conjunto) (?:of|de|da|van|mit) |(?<!\d ?)x(?=\d{1,2}$))(\d{1,4})` +
    String.raw`(?![${LETTER}\d]|[.,]\d| ?(?:x|${UNIT})(?![${LETTER}]))|^(\d{1,2}) ?x (?!\d)|\b(twin|double|triple)[ -]?pack\b`,
  "g",
);
/** The rest of a longer name is not read. */
export const MAX_NAME_LENGTH = 500;
const PLAIN_LETTERS: Record<string, string> = { ß: "ss", ø: "o", ł: "l", đ: "d", ı: "i", æ: "ae", œ: "oe", ς: "σ" };

/** A name in lower case, without accents, with one space between words and one sign for "times". */
export function foldedName(name: string): string {
  return plainForm(name.slice(0, MAX_NAME_LENGTH))
    .replace(/[™®©℠]/g, " ")
    .replace(/(?<=\d)(?=[½¼¾])/g, " ")
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .toLowerCase()
    .replace(/[ßøłđıæœς]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .replace(/\s+/g, " ")
    .replaceAll("⁄", "/")
    .replace(/×|(?<=\d ?)[*х](?= ?\d)/g, "x")
    .trim();
}

/** Three digits after a separator are thousands in "1.000 g", and decimals in "1,125 kg" and "0,750 l". */
function numberOf(text: string, factor: number): number {
  const [above, below] = text.split("/");
  if (below) return Number(above) / Number(below);
  const hasThousands = /^[1-9]\d*[ .,]\d{3}$/.test(text) && (factor <= 1 || text.includes(" "));
  return Number(text.replace(/[ .,]/, hasThousands ? "" : "."));
}

/** The numbers with a unit in a folded name, and its counts of pieces. */
export function measuresIn(folded: string): Measure[] {
  const measures: Measure[] = [];
  for (const { 0: all, 1: before, 2: number = "", 3: spelling = "", 4: after, index } of folded.matchAll(MEASURE)) {
    const { unit, factor } = UNITS.get(spelling) as Pick<Measure, "unit" | "factor">;
    // A mobile network, unless there are several of them.
    if (/^[2-5]g$/.test(all)) continue;
    const counts = `${before} ${after ?? ""}`.match(/\d+/g);
    const times = counts?.reduce((product, count) => product * Number(count), 1);
    const amount = Number((numberOf(number, factor) * factor).toPrecision(7));
    measures.push({ unit, amount, factor, times, start: index, end: index + all.length });
  }
  for (const { 0: all, 1: after, 2: before, 3: word, index } of folded.matchAll(COUNT_AFTER)) {
    const amount = Number(after ?? before ?? (word === "triple" ? 3 : 2));
    const [start, end] = [index, index + all.length];
    if (!measures.some((other) => other.start < end && start < other.end))
      measures.push({ unit: "piece", amount, factor: 1, times: undefined, start, end });
  }
  return measures.sort((a, b) => a.start - b.start);
}
