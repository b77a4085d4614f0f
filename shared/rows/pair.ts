import { groupedBy } from "../lists.ts";
import { comparable } from "../values/compare.ts";
import { foldText } from "../values/text.ts";
import { type Field, type Row, textOf } from "../values/value.ts";
import { isSameProduct, withoutAdverts, withoutNewBadge } from "./identity.ts";
import { fingerprint, type Layout, proseIn } from "./key.ts";
import { pairBlocks } from "./prose/pair-blocks.ts";
import { isSameName, spellingOf, tokensOf } from "./spelling.ts";

/** For each row after, the index of the row before that it continues, or -1 for a new row. */
export type Pairing = number[];

/**
 * A list's rows are paired by their `key`. A page about one thing has it in the same `place`, whatever it calls it
 * today. Variants are paired by the `first-key` field that both have.
 */
export type PairBy = "key" | "place" | "first-key";

const MOST_COMPARED = 50;

/** `redesigned` says that the rows were not read in the same way, and so may be spelled anew. */
export function pairRows(before: Row[], after: Row[], layout: Layout, by: PairBy, redesigned = false): Pairing {
  const blocks = proseIn(before, layout);
  if (blocks) return pairBlocks(blocks, proseIn(after, layout) as string[]);
  if (by === "place") return after.map((_, index) => (before[index] ? index : -1));
  if (by === "key") return pairRespelled(before, after, layout, redesigned);
  return pairByFirstKey(
    before,
    after,
    layout.key.map(({ name }) => name),
  );
}

/** Pairs rows by key. Of rows that share a key, equal ones go together first, then the most alike. */
function pairByKey(before: Row[], after: Row[], { fields, key }: Layout): Pairing {
  const pairing: Pairing = after.map(() => -1);
  const everything = (row: Row): string => fingerprint(row, fields);
  for (const [olds, news] of groupsBy(before, after, pairing, everything)) {
    for (const [at, index] of news.entries()) pairing[index] = olds[at] ?? -1;
  }
  for (const [olds, news] of groupsBy(before, after, pairing, (row) => `=${fingerprint(row, key)}`)) {
    const open = olds.reverse();
    for (const index of news) {
      const sameness = (old: number): number =>
        fields.filter((field) => fingerprint(before[old] as Row, [field]) === fingerprint(after[index] as Row, [field]))
          .length;
      const nearest =
        open.length > 1
          ? open.slice(-MOST_COMPARED).reduceRight((a, b) => (sameness(b) > sameness(a) ? b : a))
          : open[0];
      if (nearest === undefined) break;
      pairing[index] = nearest;
      open.splice(open.lastIndexOf(nearest), 1);
    }
  }
  return pairing;
}

/**
 * Pairs the rows that are left when a site respells its keys or changes the form of its links. One row that comes
 * as a like one goes is news, so outside a redesign it takes a good part of the list to count as respelled.
 */
function pairRespelled(before: Row[], after: Row[], layout: Layout, redesigned: boolean): Pairing {
  const exact = pairByKey(before, after, layout);
  if (!exact.includes(-1)) return exact;
  const pairing = [...exact];
  const spelled =
    (fields: Field[]) =>
    (row: Row): string =>
      fields
        .map(({ name, type }) => spellingOf(row[name], type))
        .join("\n")
        .trim();
  const others = layout.fields.filter((field) => !layout.key.includes(field) && identifies(field, before));
  const size = Math.min(before.length, after.length);
  const least = exact.some((old) => old >= 0) ? Math.max(2, 0.3 * size) : redesigned ? 1 : 2;
  const bare = (row: Row): string =>
    layout.key
      .map(({ name, type }) =>
        type === "text" ? foldText(withoutAdverts(withoutNewBadge(textOf(row[name])))) : comparable(row[name], type),
      )
      .join("\n")
      .trim();
  const ways = [
    { nameOf: bare, least: 1 },
    { nameOf: spelled(layout.key), least: redesigned ? 1 : least },
    ...others.map((field) => ({ nameOf: spelled([field]), least })),
    { nameOf: rareTokens(before, layout.key), least: Math.max(3, 0.4 * size) },
  ];
  for (const way of ways) {
    const pairs = groupsBy(before, after, pairing, way.nameOf).filter(([olds, news]) => olds.length === news.length);
    if (pairs.length < way.least) continue;
    for (const [olds, news] of pairs) for (const [at, index] of news.entries()) pairing[index] = olds[at] as number;
  }
  return pairing;
}

/** Whether a field could serve as a second key. */
export function identifies({ name, type }: Field, rows: Row[]): boolean {
  if (type !== "text" && type !== "link") return false;
  const values = rows
    .map((row) => comparable(row[name], type))
    .filter((value) => value.length > 3 && !/^\d/.test(value));
  return new Set(values).size >= 0.8 * rows.length;
}

/** Names a key by the words and numbers in it that just one of the earlier rows had, such as a product's number. */
function rareTokens(before: Row[], key: Field[]): (row: Row) => string {
  const tokens = (row: Row): string[] => [...new Set(key.flatMap(({ name }) => tokensOf(textOf(row[name]))))];
  const owners = new Map<string, number[]>();
  const own = before.map(tokens);
  for (const [index, list] of own.entries())
    for (const token of list) owners.set(token, owners.has(token) ? [] : [index]);
  return (row) => {
    const held = tokens(row);
    const [owner, rival] = new Set(held.flatMap((token) => (token.length > 2 ? (owners.get(token) ?? []) : [])));
    if (owner === undefined || rival !== undefined) return "";
    const rare = (own[owner] as string[]).filter((token) => owners.get(token)?.length);
    const hasNumber = rare.some((token) => /^\d{3}/.test(token) && held.includes(token));
    const isLink = key.every(({ type }) => type === "link");
    const keepsWords =
      (isLink ? rare : (own[owner] as string[])).every((token) => held.includes(token)) && (!isLink || rare.length > 1);
    return (isLink && hasNumber) || keepsWords ? String(owner) : "";
  };
}

/** The unpaired rows of both sides that have the same name. An empty name is no name. */
function groupsBy(before: Row[], after: Row[], pairing: Pairing, nameOf: (row: Row) => string): [number[], number[]][] {
  const taken = new Set(pairing);
  const groups = new Map<string, [number[], number[]]>();
  for (const [index, row] of before.entries()) {
    const name = taken.has(index) ? "" : nameOf(row);
    if (name && !groups.has(name)) groups.set(name, [[], []]);
    groups.get(name)?.[0].push(index);
  }
  for (const [index, row] of after.entries()) if (pairing[index] === -1) groups.get(nameOf(row))?.[1].push(index);
  return [...groups.values()].filter(([, news]) => news.length > 0);
}

export const isNamedAlike = (a: Row | undefined, b: Row | undefined): boolean =>
  isSameName(textOf(a?.name), textOf(b?.name));

function aloneAt(url: Row[string] | undefined, rows: Row[]): number | undefined {
  const first = url ? rows.findIndex((row) => row.url === url) : -1;
  return first >= 0 && first === rows.findLastIndex((row) => row.url === url) ? first : undefined;
}

/** Pairs rows by the first key field that both have, so that one that loses its SKU along with its markup stays itself. */
function pairByFirstKey(before: Row[], after: Row[], key: string[]): Pairing {
  const pairing: Pairing = after.map(() => -1);
  const open = new Set(before.keys());
  const partOf = (row: Row | undefined, name: string): string => comparable(row?.[name], "text");
  const differIn = (names: string[], old: Row | undefined, row: Row): boolean =>
    names.some((name) => partOf(old, name) && partOf(row, name) && partOf(old, name) !== partOf(row, name));
  // Variants may share a SKU, so those that are alike in the whole key go together first.
  for (const names of [key, ...key.map((name) => [name])]) {
    const nameOf = (row: Row | undefined): string =>
      names
        .map((name) => partOf(row, name))
        .join("\n")
        .trim();
    const earlier = names[0] === "name" ? key.filter((name) => name !== "name") : [];
    const olds = groupedBy([...open].reverse(), (index) => nameOf(before[index]));
    for (const [index, row] of after.entries()) {
      const old = pairing[index] === -1 && nameOf(row) ? olds.get(nameOf(row))?.pop() : undefined;
      if (old === undefined || differIn(earlier, before[old], row)) continue;
      pairing[index] = old;
      open.delete(old);
    }
  }
  // A variant with no code of its own takes its product's name and SKU when it is the last one left.
  for (const [index, row] of before.length + after.length > 2 ? after.entries() : []) {
    const old = pairing[index] === -1 ? aloneAt(row.url, before) : undefined;
    if (old === undefined || !open.has(old) || aloneAt(row.url, after) !== index) continue;
    if (!differIn(["sku", "gtin"], before[old], row) && open.delete(old)) pairing[index] = old;
  }
  const [[old], [row]] = [before, after];
  if (before.length !== 1 || after.length !== 1 || !old || !row) return pairing;
  return pairing[0] === 0 || isSameProduct(old, row) ? [0] : [-1];
}
