import { describe, expect, it, vi } from "vitest";
import { heldNews } from "../../shared/alerts/outbox/batches.ts";
import { dismissFailed, failedDeliveries, outages, resendFailed } from "../../shared/alerts/outbox/failures.ts";
import { checkChannels } from "../../shared/alerts/validate.ts";
import { addChannel, editChannel, removeChannel } from "../../shared/app/channels.ts";
import { removeWatch } from "../../shared/app/manage.ts";
import { finish } from "../../shared/checking/commit/finish.ts";
import { repairWatch } from "../../shared/checking/repair.ts";
import { dispatch } from "../../shared/scheduling/dispatch.ts";
import { workMessage } from "../../shared/scheduling/worker.ts";
import { alertsOf } from "../../shared/store/addresses.ts";
import { all } from "../../shared/store/table.ts";
import { updateWatch } from "../../shared/store/watches.ts";
import { HOUR, MINUTE } from "../support/clock.ts";
import { generatedShop, pathOf as productPath } from "../support/sitemap-shop.ts";
import { cards, EXAMPLES, pathOf, priceless, product, TEAS } from "../support/teas.ts";
import { detailWatch, events, listingWatch } from "../support/watches.ts";
import { refusalOf, testWorld } from "../support/world.ts";

const [A, B] = ["webhook:https://a.example/hook", "webhook:https://b.example/hook"];
const DOWN = { ok: false, reason: "The service answered 503.", isFinal: false };
const REFUSED = { ok: false, reason: "The service answered 410.", isFinal: true };

const sencha = (price) => cards({ ...TEAS, Sencha: price });
const subjects = (t, address = A) => t.sent.filter((one) => one.address === address).map(({ subject }) => subject);
const configure = async (t, settings) =>
  updateWatch(t.world.table, (await t.watch()).id, (watch) => ({
    ...watch,
    settings: { ...watch.settings, ...settings },
  }));

/** Plays a stack: a tick a minute, and a worker for each message. */
async function runFor({ world, clock }, ms) {
  const repairs = { send: (messages) => Promise.all(messages.map((message) => repairWatch(world, message))) };
  const work = (message) => workMessage(world, message, { repairs, endMs: clock.nowMs() + 5 * MINUTE });
  for (const endMs = clock.nowMs() + ms; clock.nowMs() < endMs; clock.advance(MINUTE))
    await dispatch(world, { send: (messages) => Promise.all(messages.map(work)) }, { dueByMs: clock.nowMs() });
}

describe("a watch's channel", () => {
  it("hears of a check's changes in one message, and of every breakage", async () => {
    const t = await listingWatch({ notify: [A] });
    await t.check();
    await t.check(cards({ ...TEAS, Sencha: "£5.95", Lapsang: "£6.30" }));
    await t.check(priceless());
    expect(subjects(t)).toEqual(["w: 2 changes", "w is broken"]);
    expect(t.sent[0].lines.map(({ title }) => title)).toEqual(["Sencha", "Lapsang"]);
    expect(events(t)).toEqual(["broken"]);
  });

  it("costs a check with no change no storage call", async () => {
    const callsOf = async (settings) => {
      const t = await listingWatch(settings);
      t.clock.advance(HOUR);
      const spies = [t.world.table, t.world.archive].flatMap((port) =>
        Object.keys(port).map((name) => vi.spyOn(port, name)),
      );
      await t.runOnce();
      return spies.map((spy) => spy.mock.calls.length);
    };
    expect(await callsOf({ notify: [A], when: ["lowest price"] })).toEqual(await callsOf({}));
  });

  it("hears where a flapping price came to rest, while the history has every turn", async () => {
    const t = await listingWatch({ notify: [A] });
    for (let turn = 0; turn < 8; turn++) await t.check(sencha(turn % 2 ? "£7.50" : "£7.00"));
    expect([t.sent.length, (await t.changes()).length]).toEqual([3, 8]);
    await runFor(t, 6 * HOUR);
    expect(subjects(t).slice(3)).toEqual(["w: Sencha, price £7.00 → £7.50 (+7%)"]);
  });

  it("knows the lowest price from before its rule was given", async () => {
    const t = await listingWatch();
    await t.check(sencha("£9.00"));
    await configure(t, { when: ["lowest price"] });
    for (const price of ["£8.00", "£7.00"]) await t.check(sencha(price));
    expect(t.notices.map(({ subject }) => subject)).toEqual(["w: Sencha, price £8.00 → £7.00 (-12%)"]);
  });

  it("hears of every change, and why, once its rule's field is gone", async () => {
    const t = await listingWatch({ notify: [A] });
    await configure(t, { when: ["cost below 1"] });
    await t.check(sencha("£7.00"));
    expect(t.sent[0].text).toContain('no field "cost"');
  });

  it("is refused with a rule that names no field, or a name that no channel has", async () => {
    await expect(listingWatch({ when: ["cost below 5"] })).rejects.toThrow("The fields are name, price");
    await expect(listingWatch({ notify: ["pigeon:home"] })).rejects.toMatchObject({ name: "InputError" });
    const t = await listingWatch();
    expect(await refusalOf(checkChannels(t.world, { notify: ["home"] }))).toContain("notify add home");
    await addChannel(t.world, "Home", { address: A });
    await configure(t, { notify: ["HOME"] });
    await checkChannels(t.world, (await t.watch()).settings);
    await expect(removeChannel(t.world, "home")).rejects.toThrow("is named by w");
  });
});

describe("a channel that is down", () => {
  it("loses nothing, delays no other, and is tried ever less often under the same id", async () => {
    const t = await listingWatch({ notify: [A, B] });
    const deliver = vi.spyOn(t.world.courier, "deliver");
    t.answers[A] = DOWN;
    for (const price of ["£7.00", "£6.00"]) await t.check(sencha(price));
    expect([subjects(t), subjects(t, B).length]).toEqual([[], 2]);
    await runFor(t, 3 * HOUR);
    const tried = deliver.mock.calls.filter(([address]) => address === A).map(([, { id }]) => id);
    expect([tried.length, [...new Set(tried)]]).toEqual([8, [t.sent[0].id]]);
    expect(await outages(t.world)).toMatchObject([{ channel: A, reason: DOWN.reason }]);

    delete t.answers[A];
    await runFor(t, 2 * HOUR);
    expect([subjects(t), await outages(t.world)]).toEqual([subjects(t, B), []]);
  });

  it("is left alone, even by a command, for as long as it asks", async () => {
    const t = await listingWatch({ notify: [A] });
    t.answers[A] = { ...DOWN, retryAfterMs: 10 * MINUTE };
    await t.check(sencha("£7.00"));
    delete t.answers[A];
    await t.check();
    expect(t.sent).toEqual([]);
    await runFor(t, 12 * MINUTE);
    expect(t.sent).toHaveLength(1);
  });

  it("is given up after a day, and not after one attempt that comes days later", async () => {
    const t = await listingWatch({ notify: [A], everyMs: 1000 * HOUR });
    t.answers[A] = DOWN;
    await t.check(sencha("£7.00"));
    t.clock.advance(72 * HOUR);
    await t.runOnce();
    expect(await failedDeliveries(t.world)).toEqual([]);
    await runFor(t, 6 * HOUR);
    const [failed] = await failedDeliveries(t.world);
    expect(failed).toMatchObject({ channel: A, watches: ["w"], reason: DOWN.reason });

    delete t.answers[A];
    expect(await resendFailed(t.world, [failed.id])).toBe(1);
    await t.runOnce();
    expect([t.sent.map(({ id }) => id), await failedDeliveries(t.world)]).toEqual([[failed.id], []]);
  });

  it("gets what it refused at its new address, in order", async () => {
    const t = testWorld();
    t.pages["/"] = cards();
    await expect(t.add(EXAMPLES, { notify: ["home"] })).rejects.toThrow("no channel");
    await addChannel(t.world, "home", { address: A });
    await t.add(EXAMPLES, { notify: ["home"] });
    t.answers[A] = REFUSED;
    for (const price of ["£7.00", "£6.00", "£5.00"]) await t.check(sencha(price));
    await dismissFailed(t.world, [(await failedDeliveries(t.world))[0].id]);
    await editChannel(t.world, "home", { address: B });
    await resendFailed(t.world, ["home"]);
    await t.runOnce();
    expect(t.sent.map(({ lines }) => lines[0].moves[0].after)).toEqual(["£6.00", "£5.00"]);
  });

  it("keeps nothing of a watch that is removed", async () => {
    const t = await listingWatch({ notify: [A, B] });
    Object.assign(t.answers, { [A]: REFUSED, [B]: DOWN });
    await t.check(sencha("£7.00"));
    const { id } = await t.watch();
    await removeWatch(t.world, "w");
    const left = [await all(t.world.table, alertsOf(id)), await failedDeliveries(t.world), await outages(t.world)];
    expect(left).toEqual([[], [], []]);
  });
});

describe("a watch of many pages", () => {
  it("sends a channel one message in 15 minutes, with all that happened", async () => {
    const t = await detailWatch();
    await configure(t, { notify: [A] });
    t.serve(product, { Assam: "£4.00", Sencha: "£5.00" });
    await t.check();
    for (const stock of [{ Oolong: "£9.00" }, { Matcha: "£14.00" }, { Assam: "£3.50" }]) {
      t.serve(product, stock);
      await t.check();
    }
    await runFor(t, 10 * MINUTE);
    expect(subjects(t)).toEqual(["w: 2 changes"]);
    expect(await heldNews(t.world, await t.watch())).toMatchObject([{ channel: A }]);
    await runFor(t, 5 * MINUTE);
    expect(await heldNews(t.world, await t.watch())).toEqual([]);
    expect(subjects(t)).toEqual(["w: 2 changes", "w: 3 changes"]);
  });

  it("has one incident, however many pages break and fix while it is open", async () => {
    const t = await detailWatch();
    const priceless = (name) => product(name, "").replace(/<p>Price.*?<\/p>/, "");
    for (const [answer, name] of [
      [priceless, "Assam"],
      [priceless, "Sencha"],
      [product, "Assam"],
    ]) {
      t.serve(answer, { [name]: TEAS[name] });
      await t.check();
    }
    t.pages[pathOf("Sencha")] = 503;
    await t.check();
    expect(events(t)).toEqual(["broken"]);
    t.serve(product);
    await t.check();
    expect(events(t)).toEqual(["broken", "recovered"]);
  });

  it("tells of one page that stays unavailable, and still of an outage of all", async () => {
    const t = await detailWatch();
    t.pages[pathOf("Sencha")] = 503;
    for (let count = 0; count < 4; count++) await t.check();
    t.serve(() => 503);
    for (let count = 0; count < 3; count++) await t.check();
    t.serve(product);
    await t.check();
    expect(t.notices.map(({ text }) => text.slice(0, 15))).toEqual([
      "On 1 of 8 pages",
      "On 8 of 8 pages",
      "The watch is re",
    ]);
  });

  it("is an incident as a shop when its sitemaps stay unavailable, and not when a page does", async () => {
    const t = generatedShop(4);
    await t.add();
    for (const [path, heard] of [
      [productPath(1), []],
      ["/index.xml", ["unavailable"]],
    ]) {
      t.pages[path] = 503;
      for (let count = 0; count < 3; count++) {
        t.clock.advance(HOUR);
        await t.runOnce();
      }
      expect(events(t)).toEqual(heard);
    }
  });

  it("does not read all its targets for a page that fails once", async () => {
    const t = await detailWatch();
    const list = vi.spyOn(t.world.table, "list");
    for (const answer of [503, product("Sencha", TEAS.Sencha)]) {
      t.pages[pathOf("Sencha")] = answer;
      t.clock.advance(HOUR);
      await t.runOnce();
    }
    expect(list.mock.calls.filter(([partition]) => partition.startsWith("targets#"))).toEqual([]);
  });
});

it("sends a digest of a tag's watches at its time, and their health at once", async () => {
  const t = await listingWatch({ tags: ["tea"] });
  await t.add(EXAMPLES, { name: "other" });
  await t.add(EXAMPLES, { name: "second", tags: ["tea"] });
  await addChannel(t.world, "mail", {
    address: A,
    tags: ["Tea"],
    digest: "daily",
    at: "4:30",
    timeZone: "Europe/Paris",
  });
  await addChannel(t.world, "chat", { address: B, all: true, digest: "hourly" });
  for (const name of ["w", "other", "second"]) await t.check(sencha("£7.00"), name);
  await t.check(priceless());
  expect(subjects(t)).toEqual(["w is broken"]);
  t.pages["/"] = sencha("£7.00");
  await runFor(t, 3 * HOUR);
  expect(subjects(t, B)).toEqual(["w is broken", "w has recovered", "Hourly digest: 3 changes in other, second, w"]);
  expect(subjects(t)).toHaveLength(2);
  await runFor(t, HOUR);
  expect(subjects(t).slice(2)).toEqual(["Daily digest: 2 changes in second, w"]);
});

it("writes no second alert when a stalled worker finishes its check after later ones", async () => {
  const t = await listingWatch({ notify: [A], when: ["lowest price"] });
  const put = vi.spyOn(t.world.table, "put");
  await t.check(sencha("£7.00"));
  const [stalled] = put.mock.calls.find(([{ data }]) => data.state.is === "writing");
  await t.check(sencha("£8.00"));
  await t.check(sencha("£6.00"));
  await finish(t.world, await t.watch(), stalled);
  await t.check(sencha("£6.50"));
  expect(t.sent.map(({ lines }) => lines[0].moves[0].after)).toEqual(["£7.00", "£6.00"]);
});
