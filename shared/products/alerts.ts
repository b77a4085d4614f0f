import { clipped } from "../alerts/channels/page-text.ts";
import { changesMessage } from "../alerts/messages/compose.ts";
import { foremost } from "../alerts/messages/lines.ts";
import { moveOf } from "../alerts/messages/moves.ts";
import { listenersOf } from "../alerts/outbox/named-channels.ts";
import { enqueue, type Origin } from "../alerts/outbox/outbox.ts";
import { isShopsRule, parseShopsRule, type ShopsRule } from "../alerts/rules/across-shops.ts";
import { ExpectedError } from "../errors.ts";
import { sha256 } from "../hash.ts";
import { groupedBy } from "../lists.ts";
import { matchItems } from "../matching/match.ts";
import type { Catalog, Product } from "../model/catalog.ts";
import { inColumns } from "../model/columns.ts";
import type { Line, Message, Move } from "../model/message.ts";
import { settingsFrom } from "../model/typed-settings.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { historyOf } from "../store/addresses.ts";
import { CATALOG, catalogAddress, readCatalog } from "../store/catalog.ts";
import { OBSERVATION, partsOfObservation, type StoredObservation, timeOfCheck } from "../store/history-records.ts";
import { all, read, update } from "../store/table.ts";
import { eachWatch, readWatch } from "../store/watches.ts";
import { isoOf } from "../time.ts";
import { type Money, textOf } from "../values/value.ts";
import { type Known, rowsOfWatches } from "./links/market.ts";
import { remembering } from "./links/matcher.ts";
import { moneyOf } from "./offers/like-with-like.ts";
import { ratesFrom } from "./offers/rates.ts";
import type { Facts, PricedWatch, ShopRow } from "./offers/shop-rows.ts";
import { amountOf, commonCurrency, lineOf, type Offer, offerOf, type ReportLine } from "./report/lines.ts";
import { linesOf } from "./report/report.ts";
import { findingsOf } from "./rules.ts";

// Each rule across shops fires when it comes true, and again only after it has been false.

/** What is remembered of one product. */
export interface Mark {
  /** A hash of its prices as they are stated. While that stays, only exchange rates have moved. */
  print: string;
  price: Money | null;
  /** The rules that hold, each with its subject. */
  holding: string[];
}

interface Fired {
  /** By the id of the catalogue or a watch, and of a product. */
  marks: Record<string, Mark>;
  raised: number;
  /** Decided on at the last look, and not known to be in the outbox. */
  unsent: { from: Origin; to: string[]; message: Message }[];
}

/** The catalogue's products, or a watch as one product, with the rules on them. */
export interface Subject {
  sender: Origin & Pick<Watch, "name">;
  rules: ShopsRule[];
  products: SubjectProduct[];
  watches: PricedWatch[];
}

export interface SubjectProduct {
  line: ReportLine;
  /** Those that its line is made of. */
  rows: ShopRow[];
  /** Its line if they were otherwise. Null takes a row away. */
  lineAs(altered: (row: ShopRow) => ShopRow | null): ReportLine;
}

/** The offer whose change has made a rule come true. */
export interface Cause {
  offer: Offer;
  move: Move;
}

/** The catalogue sends its messages as a watch does. */
export const senderOf = ({ notify, when }: Catalog): Subject["sender"] => ({
  ...{ id: CATALOG, name: CATALOG, site: null, targetCount: 1 },
  settings: { ...settingsFrom({}), notify, when, tags: [] },
});

/** Tells what has come true. Only a price that a site has changed since `sinceMs`, or our own, can be the cause. */
export async function tellAcrossShops(world: World, sinceMs: number): Promise<void> {
  const address = catalogAddress("fired");
  const earlier = (await read<Fired>(world.table, address))?.data ?? { marks: {}, raised: 0, unsent: [] };
  const send = async ({ unsent }: Fired): Promise<void> => {
    for (const { from, to, message } of unsent)
      if (from.id === CATALOG || (await isStored(world, from))) await enqueue(world, from, to, message);
  };
  await send(earlier);
  const fired: Fired = { marks: {}, raised: earlier.raised, unsent: [] };
  for await (const subject of subjectsOf(world)) {
    const { sender } = subject;
    const lines: Line[] = [];
    const causeOf = (offers: Offer[]): Promise<Cause | undefined> => firstChanged(world, subject, offers, sinceMs);
    for (const { line } of subject.products) {
      const key = `${sender.id} ${line.id}`;
      const { mark, told } = await judged(subject, line, earlier.marks[key], causeOf);
      fired.marks[key] = mark;
      lines.push(...told);
    }
    if (!lines.length) continue;
    const id = `${sender.id}-across-${String(++fired.raised).padStart(8, "0")}-${hashOf(lines)}`;
    const message = changesMessage({ id, at: isoOf(world.clock.nowMs()) }, sender.name, foremost({ lines, more: 0 }));
    const from = { id: sender.id, settings: sender.settings, site: null, targetCount: 1 };
    fired.unsent.push({ from, to: await listenersOf(world, sender, "rows"), message });
  }
  await update<Fired>(world.table, address, () => ({ data: fired }));
  await send(fired);
}

const isStored = async (world: World, { id }: Origin): Promise<boolean> => !!(await readWatch(world.table, id));

const hashOf = (value: unknown): string => sha256(JSON.stringify(value)).slice(0, 8);

/** A look follows a change of price, so the names are nearly always those of the last. */
const match = remembering(matchItems, 1);

async function* subjectsOf(world: World): AsyncIterable<Subject> {
  const catalog = await readCatalog(world.table);
  const own =
    catalog?.when.length && !catalog.paused && (await subjectOfCatalog(world, catalog, { match }).catch(ifExpected));
  if (own) yield own;
  for await (const watch of eachWatch(world)) {
    const rules = watch.settings.when.filter(isShopsRule).map((text) => parseShopsRule(text, "watch"));
    if (rules.length) yield await subjectOfWatch(world, watch, rules, catalog);
  }
}

/** The report says what is wrong, and the other rules go on. */
const ifExpected = (error: unknown): Promise<undefined> =>
  error instanceof ExpectedError ? Promise.resolve(undefined) : Promise.reject(error);

export async function subjectOfCatalog(world: World, catalog: Catalog, known?: Known): Promise<Subject> {
  const { lines, market, basisOf } = await linesOf(world, catalog, known);
  const linksOf = groupedBy(
    market.links.filter(({ isSure }) => isSure),
    ({ product }) => product.id,
  );
  const products = market.products.map((product, at): SubjectProduct => {
    const [line, links, own] = [lines[at] as ReportLine, linksOf.get(product.id) ?? [], market.own.get(product.id)];
    const lineAs: SubjectProduct["lineAs"] = (altered) => {
      const [basis, ours] = [basisOf(product), (own && altered(own)) ?? undefined];
      const offers = links.flatMap((link) => {
        const row = altered(link.row);
        return row ? offerOf({ ...link, row }, basis) : [];
      });
      const missing = line.offers.filter(({ ref }) => !ref);
      return lineOf(own ? { ...product, price: ours?.price ?? null } : product, [...offers, ...missing], basis, ours);
    };
    return { line, rows: [...links.map(({ row }) => row), ...(own ? [own] : [])], lineAs };
  });
  const rules = catalog.when.map((text) => parseShopsRule(text, "catalog"));
  return { sender: senderOf(catalog), rules, products, watches: [...market.watches.values()] };
}

export async function subjectOfWatch(
  world: World,
  watch: Watch,
  rules: ShopsRule[],
  catalog: Catalog | undefined,
): Promise<Subject> {
  const { priced, rows } = await rowsOfWatches(world, [watch]);
  const [named, other] = rules.flatMap((rule) => (rule.kind === "cheapestBelow" ? (rule.bound.currencies ?? []) : []));
  const currency = named && !other ? named : commonCurrency(rows.map(({ price }) => price));
  const rates = catalog?.rates && (await ratesFrom(world, catalog.rates).catch(ifExpected));
  // Where no row names a currency, all are in the same one.
  const basis = {
    currency: currency ?? "XXX",
    bare: currency ? watch.settings.currency : "XXX",
    rates: rates || undefined,
    tax: undefined,
  };
  const product: Product = {
    ...{ id: "", sku: null, name: "", brand: null, model: null, gtin: null },
    ...{ price: null, cost: null, map: null, other: {}, pages: [] },
  };
  const offerOfRow = (row: ShopRow): Offer => {
    const price = currency || !row.price ? row.price : { ...row.price, currency: "XXX" };
    return {
      ...offerOf({ product, row: { ...row, price, terms: undefined }, shop: row.site, by: "address" }, basis),
      price: row.price,
    };
  };
  const lineAs: SubjectProduct["lineAs"] = (altered) =>
    lineOf(product, rows.flatMap((row) => altered(row) ?? []).map(offerOfRow), basis);
  return { sender: watch, rules, products: [{ line: lineAs((row) => row), rows, lineAs }], watches: priced };
}

export async function judged(
  subject: Subject,
  line: ReportLine,
  earlier: Mark | undefined,
  causeOf: (offers: Offer[]) => Promise<Cause | undefined>,
): Promise<{ mark: Mark; told: Line[] }> {
  const { rules } = subject;
  const price = line.stated ?? line.price;
  const states = line.offers.map(({ url, ref, price: own, standing }) => [url, ref, own?.amount, standing].join());
  const print = hashOf([rules.map(({ text }) => text), price?.amount, line.standing, states.sort()]);
  if (earlier?.print === print) return { mark: earlier, told: [] };
  const ownMove =
    earlier?.price && price && amountOf(earlier.price) !== amountOf(price)
      ? moveOf("our price", earlier.price, price)
      : undefined;
  const holding: string[] = [];
  const told = new Map<Offer, Line>();
  for (const rule of rules)
    for (const { subject: about, offers } of findingsOf(rule, line)) {
      const key = `${rule.text}\n${about}`;
      const held = !!earlier?.holding.includes(key);
      const isOwnDoing = ownMove && (rule.kind === "undercut" || rule.kind === "notCheapest");
      const cause = held ? undefined : await causeOf(offers);
      const offer = cause?.offer ?? (isOwnDoing && !held ? offers[0] : undefined);
      // What a rate has brought about is not told, so the shop's next move must be.
      const mayBeByRate = !!earlier && offers.every(({ rate }) => rate || line.stated);
      if (held || offer || (offers.length && !mayBeByRate)) holding.push(key);
      if (!offer) continue;
      if (!told.has(offer)) told.set(offer, toldOf(line, offer, cause?.move ?? (ownMove as Move), subject.sender.name));
      told.get(offer)?.rules.push(rule.text);
    }
  return { mark: { print, price, holding }, told: [...told.values()] };
}

/** The first of some offers that its site has changed lately, and how. A correction or a first reading is no change. */
async function firstChanged(
  { table }: World,
  { watches }: Subject,
  offers: Offer[],
  sinceMs: number,
): Promise<Cause | undefined> {
  for (const offer of offers) {
    const { shop, ref, checkedAt } = offer;
    const priced = watches.find(({ watch }) => watch.name === offer.watch);
    if (!priced || Date.parse(checkedAt ?? "") < sinceMs) continue;
    if (!ref) return { offer, move: { field: shop, before: "on offer", after: "gone" } };
    const range = { prefix: `${OBSERVATION}${ref}-`, descending: true, limit: 2 };
    const [last, before] = await all<StoredObservation>(table, historyOf(priced.watch.id), range);
    if (
      !last ||
      !["added", "changed"].includes(last.data.kind) ||
      timeOfCheck(partsOfObservation(last.id).checkId) < sinceMs
    )
      continue;
    const was = before?.data.row ? priced.factsOf(inColumns(priced.watch, { row: before.data.row }).row) : undefined;
    return { offer, move: moveOfOffer(offer, was) };
  }
  return undefined;
}

export function moveOfOffer({ shop, standing, price }: Offer, was: Facts | undefined): Move {
  const isSoldOut = standing === "sold-out";
  if (!was || was.isSoldOut === isSoldOut) return moveOf(shop, was?.price, price);
  return {
    field: shop,
    before: was.isSoldOut ? "sold out" : textOf(was.price),
    after: isSoldOut ? "sold out" : textOf(price),
  };
}

function toldOf({ name, price, map, belowMap }: ReportLine, offer: Offer, move: Move, watch: string): Line {
  const shown = ({ amount, currency }: Money): string => moneyOf(amount, currency).text;
  const isAltered = offer.comparable?.amount !== offer.price?.amount || move.field !== offer.shop;
  const facts = [
    price && `ours ${shown(price)}`,
    belowMap && map && `minimum ${shown(map)}`,
    isAltered && offer.comparable && offer.standing === "current" && `theirs ${shown(offer.comparable)}`,
  ].filter(Boolean);
  const title = `${clipped(name || (offer.name ?? ""), 200)}${facts.length ? ` (${facts.join(", ")})` : ""}`;
  return { watch, kind: "changed", title, url: offer.url, moves: [move], rules: [] };
}
