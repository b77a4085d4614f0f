// A seeded shop that lives through sales, other terms, redirects and absences, with an owner who makes mistakes.

import { rollBack, unpin } from "../../shared/app/manage.ts";
import { replay } from "../../shared/app/replay.ts";
import { applyTeaching, proposeTeaching } from "../../shared/app/teach.ts";
import { rowHistory } from "../../shared/history/history.ts";
import { matchingRows } from "../../shared/history/pick.ts";
import { memoryStore } from "../faults/memory-store.ts";
import { generatedShop } from "../readers/examples/health/generated-shop.ts";
import { HOUR } from "../support/clock.ts";
import { testWorld } from "../support/world.ts";

const NAMES = "Assam Sencha Oolong Rooibos Matcha Ceylon Keemun Puerh Bancha Nilgiri Yunnan Kukicha".split(" ");
const CHANNEL = "webhook:https://hooks.example/shop";

function pageOf(items, { design, sign = "£", rate = 1, heading = "Loose teas", lang = "en-GB", note = "" }) {
  const money = (cents: number) => `${sign}${((cents * rate) / 100).toFixed(2)}`;
  const price = ({ cents, was }) => `${was ? `<del>${money(was)}</del> ` : ""}<b class="now">${money(cents)}</b>`;
  const row = design
    ? (item) => `<tr><td>${item.name} tea</td><td>${price(item)}</td><td class="tin">${money(item.tin)}</td></tr>`
    : (item) =>
        `<li class="card"><h2>${item.name} tea</h2><p class="cost">${price(item)}</p><p>Picked by hand, and packed in our own stores.</p><p class="tin">${money(item.tin)}</p></li>`;
  const rows = items.map(row).join("");
  const list = design ? `<table><tr><th>Tea</th><th>Bag</th><th>Tin</th></tr>${rows}</table>` : `<ul>${rows}</ul>`;
  const menu = '<nav><a href="/">Home</a><a href="/about">About</a><a href="/help">Help</a></nav>';
  return `<html lang="${lang}"><title>${heading}</title><body>${menu}<p>${note}</p><main><h1>${heading}</h1>${list}</main></body></html>`;
}

/** Gives what went wrong, which is nothing if the history and the alerts are what the shop did. */
export async function faultsOfLife(seed: number, steps = 14): Promise<string[]> {
  const { chance, between, pick } = generatedShop(seed).dice;
  const t = testWorld(memoryStore());
  const items = NAMES.slice(0, between(7, 12)).map((name) => ({
    name,
    cents: between(900, 4000),
    was: 0,
    tin: between(5000, 9000),
    isListed: true,
  }));
  const listed = () => items.filter(({ isListed }) => isListed);
  const [faults, log, truths] = [[], [], []];
  const state = { design: 0, isMistaken: false, mistakenAtMs: 0, goodVersion: 1 };
  const publish = () => Object.assign(t.pages, { "/": pageOf(listed(), state) });
  // A truth dates from when the shop served it. The clock may run on after that, while a channel paces its messages.
  let servedAtMs = 0;
  const { fetchPage } = t.world.fetcher;
  t.world.fetcher.fetchPage = (request) => {
    servedAtMs = t.clock.nowMs();
    return fetchPage(request);
  };
  const noteTruth = () =>
    truths.push({ atMs: servedAtMs, prices: new Map(listed().map(({ name, cents }) => [`${name} tea`, cents])) });
  const examples = (column: string) =>
    listed()
      .slice(0, 3)
      .map((item) => ({ name: `${item.name} tea`, price: `£${(item[column] / 100).toFixed(2)}` }));
  const teach = async (column: string) =>
    applyTeaching(t.world, await proposeTeaching(t.world, "w", { examples: examples(column), notRows: [] }));

  const news = {
    reprice: () => Object.assign(pick(items), { cents: between(900, 4000), was: 0 }),
    sale() {
      for (const item of items)
        if (!item.was && chance(0.4)) Object.assign(item, { was: item.cents, cents: Math.round(item.cents * 0.7) });
    },
    saleEnds() {
      for (const item of items) Object.assign(item, { cents: item.was || item.cents, was: 0 });
    },
    absence() {
      const item = pick(items);
      if (!item.isListed || listed().length > 6) item.isListed = !item.isListed;
    },
    comeback() {
      for (const item of items.filter(({ isListed }) => !isListed))
        Object.assign(item, { isListed: true, cents: between(500, 4000), was: 0 });
    },
    nothing() {},
  };
  const interludes = {
    euros: () => pageOf(listed(), { ...state, sign: "€", rate: 1.17 }),
    withoutTax: () => pageOf(listed(), { ...state, rate: 1 / 1.2, note: "Prices exclude VAT" }),
    abroad: () => pageOf(listed(), { ...state, rate: 0.85, lang: "en-IE" }),
    parent() {
      t.pages["/all"] = pageOf([...listed(), ...items.map((item) => ({ ...item, name: `Green ${item.name}` }))], {
        ...state,
        heading: "All teas",
      });
      return { redirect: "/all" };
    },
    maintenance() {
      t.pages["/soon"] = "<html><h1>We will be back shortly</h1></html>";
      return { redirect: "/soon" };
    },
    notFound: () => 404,
  };

  publish();
  await t.add(examples("cents"), { notify: [CHANNEL], when: ["price changed"] });
  noteTruth();
  /** The price of each tea at the last check that could see it, and the alerts that are owed since. */
  let known = new Map(truths[0].prices);
  const expectAlerts = (what: string, isSeen: boolean) => {
    const told = t.sent
      .splice(0)
      .flatMap(({ event, lines }) => (event === "changes" ? lines.map(({ title }) => title) : []));
    const { prices } = truths.at(-1);
    const owed = isSeen
      ? [...prices].filter(([name, cents]) => known.has(name) && known.get(name) !== cents).map(([name]) => name)
      : [];
    if (String(told.sort()) !== String(owed.sort())) faults.push(`${what}: told of [${told}], not [${owed}]`);
    if (isSeen) known = new Map([...known, ...prices]);
  };

  const correct = async (what: string) => {
    t.clock.advance(4 * HOUR);
    publish();
    if (what === "rollback" && state.goodVersion)
      await rollBack(t.world, "w", state.goodVersion).then(() => chance(0.5) && unpin(t.world, "w"));
    else state.goodVersion = (await teach("cents")).wrapperVersion;
    state.isMistaken = false;
    await t.check();
    noteTruth();
    // A change that the wrong column hid is told now, if no archived page had it yet.
    const since = truths.filter(({ atMs }) => atMs >= state.mistakenAtMs).map(({ prices }) => prices);
    const { prices } = truths.at(-1);
    const hasMoved = (name: string) =>
      [known, ...since].some((one) => (one.get(name) ?? prices.get(name)) !== prices.get(name));
    for (const message of t.sent) message.lines = message.lines.filter(({ title }) => !hasMoved(title));
    const hidden = [known, ...since];
    known = new Map(hidden.flatMap((one) => [...one]));
    // A row that has left is told on its return, from the last of its true prices that an archived page had.
    for (const name of known.keys()) {
      const kept = prices.has(name) ? undefined : await lastPriceBeforeGap(t, name);
      if (kept && hidden.some((one) => one.get(name) === kept)) known.set(name, kept);
    }
    expectAlerts(what, false);
  };

  for (let step = 0; step < steps; step++) {
    t.clock.advance(4 * HOUR);
    const kind = pick(["news", "news", "news", "news", "interlude", "owner"]);
    const what =
      kind === "owner"
        ? state.isMistaken
          ? pick(["rollback", "teach"])
          : "mistake"
        : pick(Object.keys(kind === "news" ? news : interludes));
    log.push(what);
    if (kind === "interlude") {
      t.pages["/"] = interludes[what]();
      const { status } = await t.check();
      if (status === "ok" || status === "repaired") faults.push(`${what}: ${status}`);
      expectAlerts(what, false);
    } else if (what === "mistake") {
      publish();
      state.goodVersion = (await t.watch()).wrapperVersion;
      await teach("tin");
      Object.assign(state, { isMistaken: true, mistakenAtMs: t.clock.nowMs() });
      await t.check();
      expectAlerts(what, false);
    } else if (kind === "owner") await correct(what);
    else {
      news[what]();
      const isRedesign = !state.design && !(await t.watch()).pinned && chance(0.1);
      // No earlier version can read a new layout.
      if (isRedesign && state.isMistaken) state.goodVersion = 0;
      if (isRedesign) log.push(`design ${++state.design}`);
      publish();
      const { status, reason } = await t.check();
      noteTruth();
      const isExcused = status === "broken" && state.isMistaken;
      if (status !== "ok" && status !== "repaired" && !isExcused) faults.push(`${what}: ${status}, ${reason}`);
      expectAlerts(what, !state.isMistaken);
    }
  }
  if (state.isMistaken) await correct(pick(["rollback", "teach"]));
  if (chance(0.5)) await replay(t.world, "w");
  faults.push(...(await faultsOfHistory(t, truths)));
  return faults.map((fault) => `seed ${seed} (${log.join(" ")}): ${fault}`);
}

const centsOf = (row) => (row?.price ? Math.round(Number(row.price.amount) * 100) : undefined);

/** Undefined unless the history says that the row was misread after its last price. */
async function lastPriceBeforeGap(t, name: string): Promise<number | undefined> {
  const watch = await t.watch();
  const [{ ref }] = await matchingRows(t.world, watch, name);
  const { observations, gaps } = await rowHistory(t.world, watch, ref);
  const last = observations.findLast(({ row }) => row);
  const isHidden = last && gaps.some(({ fromMs, reasons }) => fromMs >= last.atMs && reasons[0].rule === "misread");
  return isHidden ? centsOf(last.row) : undefined;
}

async function faultsOfHistory(t, truths): Promise<string[]> {
  const [watch, faults] = [await t.watch(), []];
  /** A change that fell in such a gap is lost, so the next one need not begin where the last ended. */
  const withGaps = new Set<string>();
  const truthAt = (atMs: number, name: string) => truths.findLast((one) => one.atMs <= atMs).prices.get(name);
  for (const { ref, title } of await matchingRows(t.world, watch, "tea")) {
    const { observations, gaps } = await rowHistory(t.world, watch, ref);
    if (gaps.some(({ reasons }) => reasons[0].rule === "misread")) withGaps.add(title);
    for (const { atMs, prices } of truths) {
      const isInGap = gaps.some(({ fromMs, toMs }) => fromMs <= atMs && atMs < (toMs ?? Infinity));
      const stored = centsOf(observations.findLast((one) => one.atMs <= atMs)?.row);
      if (!isInGap && stored !== prices.get(title))
        faults.push(`${title} has ${stored}, not ${prices.get(title)}, at ${atMs}`);
    }
  }
  const last = new Map(truths[0].prices);
  for (const { at, before, after } of await t.changes()) {
    const { name } = after ?? before;
    const hasStood =
      withGaps.has(name) && truths.some((one) => one.atMs < Date.parse(at) && one.prices.get(name) === centsOf(before));
    if (centsOf(after) !== truthAt(Date.parse(at), name) || !(hasStood || centsOf(before) === last.get(name)))
      faults.push(`${name} did not go from ${centsOf(before)} to ${centsOf(after)} at ${at}`);
    last.set(name, centsOf(after));
  }
  const { prices } = truths.at(-1);
  for (const name of last.keys())
    if (last.get(name) !== prices.get(name) && !withGaps.has(name))
      faults.push(`the changes of ${name} end at ${last.get(name)}`);
  return faults;
}
