import { z } from "zod";
import {
  currencyOf,
  DAY_MS,
  type Field,
  hasManyTargets,
  hasRows,
  magnitudeOf,
  textOf,
  type Value,
  type Watch,
  type World,
} from "../../../shared/app/basics.ts";
import { InputError } from "../../../shared/app/errors.ts";
import {
  columnsOf,
  lastKnownRow,
  listedRows,
  partsOfChange,
  percentBetween,
  saysSoldOut,
  storedChangesIn,
} from "../../../shared/app/history.ts";
import { Row, Texts } from "../../../shared/app/use-cases/shapes.ts";
import { type Roles, rolesOf } from "./roles.ts";

export const TableRow = z.object({
  ref: z.string(),
  url: z.string().describe("The page that it is read from."),
  values: Row,
  isStale: z.boolean().describe("Its page's last check failed, so its values may be out of date."),
  isMissed: z.boolean().optional(),
  _unsure: Texts.optional().describe("The fields whose values stand as they were last known."),
});

export type TableRow = z.output<typeof TableRow>;

export interface RowQuery {
  /** Every word must be somewhere in the row. */
  search?: string | undefined;
  only?: "down" | "up" | "sold-out" | "unsure" | undefined;
  /** A field, or `BY_MOVE`. Without it, one page's rows come in its order, and those of many by title. */
  sort?: string | undefined;
  order?: "asc" | "desc" | undefined;
}

/** Sorts by the percentage of the figure's last move. */
const BY_MOVE = "_move";
/** How far back a row's last move and its sparkline reach. */
export const RECENT_MS = 30 * DAY_MS;
/** The store may answer without ever letting another request in. */
const ROWS_AT_A_STRETCH = 5000;

const { compare: byAlphabet } = new Intl.Collator("en", { numeric: true });

/** Letters that Unicode does not take apart, as they are typed on a keyboard without them. */
const PLAIN: Record<string, string> = {
  ß: "ss",
  ø: "o",
  æ: "ae",
  œ: "oe",
  ł: "l",
  đ: "d",
  ð: "d",
  þ: "th",
  ħ: "h",
  ı: "i",
  ς: "σ",
  "’": "'",
};
const UNPLAIN = new RegExp(`\\p{M}|[${Object.keys(PLAIN).join("")}]`, "gu");

export const searchable = (text: string): string =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(UNPLAIN, (letter) => PLAIN[letter] ?? "");

export function matcherOf(search: string | undefined): (searchableText: string) => boolean {
  const words = searchable(search ?? "").split(/\s+/);
  return (text) => words.every((word) => text.includes(word));
}

/** A watch's current rows in memory. Each order is worked out once, when it is first asked for. */
export class RowTable {
  private texts: string[] | undefined;
  private percents: Promise<(number | undefined)[]> | undefined;
  private readonly orders = new Map<string, number[]>();

  private constructor(
    private readonly world: World,
    private readonly watch: Watch,
    readonly fields: Field[],
    readonly roles: Roles,
    private readonly rows: TableRow[],
    readonly readAtMs: number,
  ) {}

  static async read(world: World, watch: Watch): Promise<RowTable> {
    const readAtMs = world.clock.nowMs();
    const columns = await columnsOf(world, watch);
    const fields = columns.map(({ name, type, prose }) => ({ name, type, prose }));
    const rows: TableRow[] = [];
    for await (const { ref, target, row, unsure, isMissed } of listedRows(world, watch)) {
      const count = rows.push({
        ref,
        url: target.url,
        values: row,
        isStale: !hasRows(target.last?.status),
        isMissed,
        _unsure: unsure,
      });
      if (count % ROWS_AT_A_STRETCH === 0) await world.clock.sleep(0);
    }
    return new RowTable(world, watch, fields, rolesOf(watch, columns), rows, readAtMs);
  }

  async select({ search, only, sort, order }: RowQuery): Promise<TableRow[]> {
    const tests = [search ? this.searchTest(search) : [], only ? await this.onlyTest(only) : []].flat();
    const by = sort ?? (hasManyTargets(this.watch) ? this.roles.title : null);
    const places = by === null ? [...this.rows.keys()] : await this.orderBy(by, order === "desc" ? -1 : 1);
    return places.filter((at) => tests.every((test) => test(at))).map((at) => this.rows[at] as TableRow);
  }

  private searchTest(search: string): (at: number) => boolean {
    const fields = this.fields.filter(({ type }) => type !== "link");
    this.texts ??= this.rows.map(({ values }) => searchable(fields.map(({ name }) => textOf(values[name])).join("\n")));
    const [texts, matches] = [this.texts, matcherOf(search)];
    return (at) => matches(texts[at] as string);
  }

  private async onlyTest(only: NonNullable<RowQuery["only"]>): Promise<(at: number) => boolean> {
    if (only === "unsure") return (at) => !!this.rows[at]?._unsure;
    if (only === "sold-out") {
      const texts = this.rows.map(({ values }) => textOf(values[this.roles.stock ?? ""]));
      const soldOut = new Set([...new Set(texts)].filter((text) => saysSoldOut(text, this.roles.stock ?? "")));
      return (at) => soldOut.has(texts[at] as string);
    }
    const percents = await this.lastMoves();
    return (at) => Math.sign(percents[at] ?? 0) === (only === "up" ? 1 : -1);
  }

  /** Rows without a value come last in either direction. */
  private async orderBy(sort: string, sign: number): Promise<number[]> {
    const known = this.orders.get(`${sign} ${sort}`);
    if (known) return known;
    const keys = sort === BY_MOVE ? (await this.lastMoves()).map((size) => keyOf("", size)) : this.keysOf(sort);
    const places = [...this.rows.keys()].sort((a, b) => {
      const [one, other] = [keys[a], keys[b]];
      if (!one || !other) return Number(!one) - Number(!other);
      return sign * ((one.text !== other.text && byAlphabet(one.text, other.text)) || one.size - other.size);
    });
    this.orders.set(`${sign} ${sort}`, places);
    return places;
  }

  private keysOf(sort: string): (SortKey | undefined)[] {
    const names = this.fields.map(({ name }) => name);
    if (!names.includes(sort))
      throw new InputError(`The rows cannot be sorted by "${sort}". Choose from ${[...names, BY_MOVE].join(", ")}.`);
    return this.rows.map(({ values }) => keyOfValue(values[sort]));
  }

  private lastMoves(): Promise<(number | undefined)[]> {
    this.percents ??= this.readMoves().catch((error) => {
      this.percents = undefined;
      throw error;
    });
    return this.percents;
  }

  private async readMoves(): Promise<(number | undefined)[]> {
    const listed = new Set(this.rows.map(({ ref }) => ref));
    const [{ clock, table }, { figure }] = [this.world, this.roles];
    if (!figure) return [];
    const period = { sinceMs: this.readAtMs - RECENT_MS, untilMs: this.readAtMs + 1 };
    const percents = new Map<string | undefined, number | undefined>();
    let count = 0;
    for await (const data of storedChangesIn(this.world, this.watch, period)) {
      const { ref = "", checkId } = partsOfChange(data.id) ?? {};
      const after = listed.has(ref) ? data.after?.[figure] : undefined;
      // A row that comes back, or gets a price again, moves from its last known one.
      const before =
        after && (data.before?.[figure] ?? (await lastKnownRow(table, this.watch, ref, checkId))?.[figure]);
      if (before && isMove(before, after)) percents.set(ref, percentBetween(before, after));
      if (++count % ROWS_AT_A_STRETCH === 0) await clock.sleep(0);
    }
    return this.rows.map(({ ref }) => percents.get(ref));
  }
}

export const isMove = (before: Value | undefined, after: Value | undefined): boolean =>
  magnitudeOf(before) !== magnitudeOf(after) || currencyOf(before) !== currencyOf(after);

type SortKey = { text: string; size: number };

const keyOf = (text: string, size: number | undefined): SortKey | undefined =>
  size === undefined ? undefined : { text, size };

/** Amounts are compared only within a currency. */
const keyOfValue = (value: Value | undefined): SortKey | undefined =>
  typeof value === "string" ? keyOf(value, 0) : keyOf(currencyOf(value) ?? "", magnitudeOf(value));
