import { InputError, NotFoundError } from "../errors.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { historyOf } from "../store/addresses.ts";
import { NAME, rowIdOf, type StoredName } from "../store/history-records.ts";
import { all, each, read } from "../store/table.ts";
import { quoted } from "../text.ts";
import { gtin14 } from "../values/gtin.ts";
import { finishAll } from "./rows.ts";

export type NamedRow = StoredName & { ref: string };

/** How well some words fit a row. Only the rows that fit best are meant. */
export const FIT = { none: 0, address: 1, part: 2, whole: 3, exact: 4 };

const MOST_LISTED = 10;
/** With more, finding one row would mean reading every record. The row's own target is finished in any case. */
const MOST_FINISHED = 100;

/** Without case or accents. */
const folded = (text: string): string =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase()
    .replaceAll("ß", "ss")
    .replaceAll("’", "'")
    .replace(/\s+/g, " ")
    .trim();

export function fitter(typed: string): (row: NamedRow) => number {
  const [whole, gtin] = [folded(typed), gtin14(typed)];
  if (!whole) throw new InputError("Give a row's key, or a part of its name.");
  const words = whole.split(" ");
  return ({ ref, key, title, url, codes = [] }) => {
    const names = [key, title, ...codes];
    if ([...names, url, rowIdOf(ref)].includes(typed)) return FIT.exact;
    const texts = names.map(folded);
    if (texts.includes(whole) || (gtin && names.some((name) => gtin14(name) === gtin))) return FIT.whole;
    const hasWords = (text: string): boolean => words.every((word) => text.includes(word));
    // A key that is a link has the site's name in it, as every other row's has.
    if (hasWords(texts.filter((text) => !/^https?:/.test(text)).join(" "))) return FIT.part;
    return hasWords(`${texts.join(" ")} ${url.toLowerCase()}`) ? FIT.address : FIT.none;
  };
}

/** The rows, past ones too, that some words fit best: an id, a key or name in any case, or parts of one. */
export async function matchingRows(world: World, watch: Watch, typed: string): Promise<NamedRow[]> {
  const fitOf = fitter(typed);
  if (watch.targetCount <= MOST_FINISHED) await finishAll(world, watch);
  const named = await rowAt(world, watch, typed);
  if (named) return [named];
  let [best, rows]: [number, NamedRow[]] = [FIT.address, []];
  for await (const { id, data } of each<StoredName>(world.table, historyOf(watch.id), { prefix: NAME })) {
    const row = { ref: id.slice(NAME.length), ...data };
    const fit = fitOf(row);
    if (fit > best) [best, rows] = [fit, []];
    if (fit === best) rows.push(row);
  }
  return rows;
}

async function rowAt({ table }: World, watch: Watch, ref: string): Promise<NamedRow | undefined> {
  if (!/^\w{1,64}-\w{1,64}$/.test(ref)) return undefined;
  const found = await read<StoredName>(table, { partition: historyOf(watch.id), id: NAME + ref });
  return found && { ref, ...found.data };
}

/** The row of a watch that has only ever had one. */
export async function onlyRowEver({ table }: World, watch: Watch): Promise<string | undefined> {
  const [only, other] = await all(table, historyOf(watch.id), { prefix: NAME, limit: 2 });
  return other ? undefined : only?.id.slice(NAME.length);
}

/** The one row that is meant. A watch that has only ever had one needs no words for it. */
export async function pickRow(world: World, watch: Watch, typed: string | undefined): Promise<NamedRow> {
  // Every row has an address, which begins so.
  const rows = await matchingRows(world, watch, typed ?? "://");
  if (rows[0] && rows.length === 1) return rows[0];
  if (!rows.length) throw noSuchRow([watch], typed);
  const problem =
    typed === undefined
      ? `"${watch.name}" has had ${rows.length} rows.`
      : `${quoted(typed)} fits ${rows.length} rows of "${watch.name}".`;
  const lines = rows.slice(0, MOST_LISTED).map((row) => `  ${row.ref}  ${describe(row, watch)}`);
  const rest = rows.length > MOST_LISTED ? [`  and ${rows.length - MOST_LISTED} more`] : [];
  throw new InputError([`${problem} Name one, or give its id:`, ...lines, ...rest].join("\n"));
}

export function noSuchRow([watch, other]: Watch[], typed: string | undefined): InputError {
  const where = watch && !other ? `"${watch.name}"` : "these watches";
  if (typed === undefined) return new NotFoundError(`No row of ${where} has been read yet.`);
  return new NotFoundError(`No row of ${where} has ${quoted(typed)} in its key or name.`, {
    remedy: { do: "list-rows" },
  });
}

function describe({ title, key, url }: NamedRow, { targetCount }: Watch): string {
  return [...new Set([title, key, ...(targetCount > 1 ? [url] : [])])].join("  ").replace(/\n/g, " ");
}
