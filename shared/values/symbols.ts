import { letterCaseAt } from "./characters.ts";
import { CODES, CURRENCY_NAMES, SIGNS, words } from "./currencies.ts";

/** A currency's sign, code or name, and where it stands in a text. */
export interface CurrencySign {
  symbol: string;
  start: number;
  end: number;
}

function spellings(name: string): string[] {
  return [name, name.toUpperCase(), name.charAt(0).toUpperCase() + name.slice(1)];
}

function entriesOf(table: Record<string, string>, spell: (symbol: string) => string[]): [string, string[]][] {
  return Object.entries(table).flatMap(([codes, symbols]) => {
    const currencies = words(codes);
    return words(symbols)
      .flatMap(spell)
      .map((symbol): [string, string[]] => [symbol, currencies]);
  });
}

const CURRENCIES_BY_SYMBOL = new Map<string, string[]>([
  ...entriesOf(SIGNS, (sign) => [sign]),
  ...entriesOf(CURRENCY_NAMES, spellings),
  ...[...CODES].map((code): [string, string[]] => [code, [code]]),
]);

function longestFirstBy(position: 0 | -1): Map<string | undefined, string[]> {
  const index = new Map<string | undefined, string[]>();
  for (const symbol of [...CURRENCIES_BY_SYMBOL.keys()].sort((a, b) => b.length - a.length)) {
    const key = symbol.at(position);
    index.get(key)?.push(symbol) ?? index.set(key, [symbol]);
  }
  return index;
}

const BY_FIRST_CHARACTER = longestFirstBy(0);
const BY_LAST_CHARACTER = longestFirstBy(-1);

/** The currencies that a symbol, in plain form, may stand for. */
export function currenciesOf(symbol: string): readonly string[] {
  return CURRENCIES_BY_SYMBOL.get(symbol) ?? [];
}

/** Neighbouring elements leave no space between their words, so a change of case is a border too: `złAdd`. */
function splitsWord(plain: string, at: number, symbolLength: number): boolean {
  const before = letterCaseAt(plain, at - 1);
  const after = letterCaseAt(plain, at);
  if (!before || !after) return false;
  if (symbolLength === 1 || before === after) return true;
  return before === "upper" && (letterCaseAt(plain, at - 3) !== "upper" || letterCaseAt(plain, at - 2) !== "upper");
}

export function symbolStartingAt(plain: string, start: number): CurrencySign | undefined {
  for (const symbol of BY_FIRST_CHARACTER.get(plain[start]) ?? []) {
    const end = start + symbol.length;
    if (plain.startsWith(symbol, start) && !splitsWord(plain, end, symbol.length)) return { symbol, start, end };
  }
  return undefined;
}

/** The symbol that ends at `end` and starts no earlier than `floor`. */
export function symbolEndingAt(plain: string, end: number, floor: number): CurrencySign | undefined {
  for (const symbol of BY_LAST_CHARACTER.get(plain[end - 1]) ?? []) {
    const start = end - symbol.length;
    if (start < floor || !plain.startsWith(symbol, start)) continue;
    if (!splitsWord(plain, start, symbol.length)) return { symbol, start, end };
  }
  return undefined;
}
