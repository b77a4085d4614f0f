import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { deliverPending } from "../../shared/alerts/outbox/deliver.ts";
import { resendFailed } from "../../shared/alerts/outbox/failures.ts";
import { addChannel, editChannel } from "../../shared/app/channels.ts";
import { checkNow } from "../../shared/app/check.ts";
import { removeWatch } from "../../shared/app/manage.ts";
import { alertsOf } from "../../shared/store/addresses.ts";
import { all } from "../../shared/store/table.ts";
import { DAY_MS } from "../../shared/time.ts";
import { BACKENDS } from "../support/backends.ts";
import { HOUR, MINUTE } from "../support/clock.ts";
import { dieAtCall } from "../support/dying.ts";
import { flatsWorld, flat as flatWithPage, HOOK } from "../support/flats.ts";
import { testWorld } from "../support/world.ts";

const OTHER = "webhook:https://hooks.example/other";
const STREETS = ["Mill Lane", "Quay Road", "Abbey Walk", "Kiln Close", "Orchard Row"];
const ASKING = { tags: ["flats"], oncePerAdvert: true, notify: [HOOK] };

const flat = (id: number) => ({ id, street: STREETS[id % 5], rent: 700 + 5 * id, area: 30 + id });
const STANDING = [1, 2, 3, 4].map(flat);
const NEW = flat(10);

/** How each portal names and spells a flat. */
const PORTALS = {
  a: ({ street, rent, area }) => ({ title: `Bright flat in ${street}`, rent: `€${rent}`, area: `${area} m²` }),
  b: ({ street, rent, area }) => ({
    headline: `${street}: apartment`,
    price: `${rent},00 EUR`,
    size: `ca. ${area} qm`,
  }),
  c: ({ street, rent, area }) => ({ name: `FLAT, ${street}`, cost: `EUR ${rent}`, space: `${area} sqm` }),
};

function listOf(portal, flats) {
  const cards = flats.map((one) => {
    const [title, rent, area] = Object.values(PORTALS[portal](one));
    return `<li><h2><a href="/flat/${one.id}">${title}</a></h2><p class="rent">${rent}</p><div class="area">${area}</div></li>`;
  });
  return `<html><body><h1>Flats to let</h1><ul>${cards.join("")}</ul></body></html>`;
}

/** A watch for each key of `settings`, on the portal that its first letter names. */
async function hunting(settings = { a: {}, b: {}, c: {} }, t = testWorld()) {
  const publish = (name, flats) => Object.assign(t.pages, { [`/${name}`]: listOf(name[0], [...STANDING, ...flats]) });
  for (const [name, { listed = [], host = `${name[0]}.example`, ...own }] of Object.entries(settings)) {
    publish(name, listed);
    const examples = STANDING.slice(0, 2).map((one) => ({ ...PORTALS[name[0]](one), link: `/flat/${one.id}` }));
    await t.add(examples, { name, urls: [`https://${host}/${name}`], key: ["link"], ...ASKING, ...own });
  }
  const linesTo = (address) => t.sent.filter((one) => one.address === address).flatMap(({ lines }) => lines);
  return {
    ...t,
    publish,
    linesTo,
    lists: (name, ...flats) => publish(name, flats) && t.check(undefined, name),
    told: (address = HOOK) =>
      linesTo(address).map(({ watch, kind, url }) => `${watch} ${kind} ${url.split("/").pop()}`),
  };
}

it.each(BACKENDS)("tells once of what three portals are found to have at one moment, on %s", async (_, open) => {
  const t = await hunting(undefined, testWorld(await open()));
  for (const flats of [[NEW], [{ ...NEW, rent: 720 }], []]) {
    t.clock.advance(HOUR);
    for (const name of "abc") t.publish(name, flats);
    await Promise.all([..."abc"].map((name) => checkNow(t.world, name)));
    await deliverPending(t.world);
  }

  expect(t.told().map((line) => line.slice(2))).toEqual(["added 10", "changed 10", "removed 10"]);
  for (const name of "abc") expect(await t.changes(name)).toHaveLength(3);
});

it("sends the rest of a message under a subject that fits it", async () => {
  const t = await hunting();
  await t.lists("a", NEW);
  await t.lists("b", NEW, flat(11));
  expect(t.sent[1].subject).toMatch(/^b: Quay Road: apartment added/);
});

describe("the second portal is told", () => {
  it.each([
    ["had it in its baseline", { listed: [NEW] }],
    ["has a rule that it did not meet", { when: ["new if area above 100"] }],
    ["has another channel", { notify: [OTHER] }],
    ["has another tag", { tags: ["houses"] }],
    ["did not ask", { oncePerAdvert: false }],
  ])("if the first %s", async (_, a) => {
    const t = await hunting({ a, b: {} });
    for (const name of "ab") await t.lists(name, NEW);
    expect(t.told()).toContain("b added 10");
  });

  it("only to the channel that has not heard", async () => {
    const t = await hunting({ a: {}, b: { notify: [HOOK, OTHER] } });
    for (const name of "ab") await t.lists(name, NEW);
    expect([t.told(), t.told(OTHER)]).toEqual([["a added 10"], ["b added 10"]]);
  });

  it("if the first message was given up, which can still be resent as it was", async () => {
    const t = await hunting();
    t.answers[HOOK] = { ok: false, isFinal: true, reason: "Refused." };
    await t.lists("a", NEW);
    delete t.answers[HOOK];
    await t.lists("b", NEW);
    await resendFailed(t.world);
    await t.lists("c", NEW);
    expect(t.told()).toEqual(["b added 10", "a added 10"]);
  });

  it("if the first watch is removed while its message waits", async () => {
    const t = await hunting();
    t.answers[HOOK] = { ok: false, isFinal: false, reason: "Down." };
    for (const name of "ab") await t.lists(name, NEW);
    await removeWatch(t.world, "a");
    delete t.answers[HOOK];
    await t.lists("c", NEW);
    expect(t.told()).toEqual(["b added 10"]);
  });

  it("of the rows that the service had no room for", async () => {
    const t = await hunting();
    t.answers[HOOK] = { ok: true, shownLines: 1 };
    for (const name of "ab") await t.lists(name, NEW, flat(11));
    expect(t.told().slice(2)).toEqual(["b added 11"]);
  });

  it("if the channel has another address by then", async () => {
    const t = testWorld();
    await addChannel(t.world, "phone", { address: HOOK });
    const { lists, told } = await hunting({ a: { notify: ["phone"] }, b: { notify: ["phone"] } }, t);
    await lists("a", NEW);
    await editChannel(t.world, "phone", { address: OTHER });
    await lists("b", NEW);
    expect(told(OTHER)).toEqual(["b added 10"]);
  });

  it("of another price, and of news that later news has overtaken", async () => {
    const t = await hunting({ a: { listed: [NEW] }, b: { listed: [NEW] }, c: { listed: [NEW] } });
    await t.lists("a", { ...NEW, rent: 720 });
    await t.lists("c", { ...NEW, rent: 730 });
    await t.lists("a", NEW);
    await t.lists("b", { ...NEW, rent: 720 });
    expect(t.told()).toEqual([..."acab"].map((name) => `${name} changed 10`));
  });

  it("of two like flats in one building, either of which the first may have", async () => {
    const t = await hunting();
    await t.lists("a", NEW);
    await t.lists("b", NEW, { ...NEW, id: 11 });
    expect(t.told()).toEqual(["a added 10", "b added 10", "b added 11"]);
  });

  it("of a second like flat that another search of its site finds", async () => {
    const t = await hunting({ a: {}, b: {}, b2: { host: "north.b.example" } });
    for (const name of "ab") await t.lists(name, NEW);
    await t.lists("b2", { ...NEW, id: 11 });
    expect(t.told()).toEqual(["a added 10", "b2 added 11"]);
  });

  it("after two weeks, when the first is deleted", async () => {
    const t = await hunting();
    const remembered = async () => all(t.world.table, alertsOf((await t.watch("a")).id), { prefix: "heard-" });
    await t.lists("a", NEW);
    expect(await remembered()).toHaveLength(1);
    t.clock.advance(14 * DAY_MS);
    await t.lists("b", NEW);
    expect([t.told(), await remembered()]).toEqual([["a added 10", "b added 10"], []]);
  });
});

it("knows one site's adverts by their links alone", async () => {
  const t = await hunting({ a: {}, a2: {}, a3: {} });
  for (const name of ["a", "a2"]) await t.lists(name, NEW);
  await t.lists("a3", { ...NEW, id: 11 });
  expect(t.told()).toEqual(["a added 10", "a3 added 11"]);
});

it("gives a digest each advert once, and no place to its repeats", async () => {
  const store = testWorld();
  await addChannel(store.world, "hourly", { address: HOOK, digest: "hourly" });
  const own = { notify: ["hourly"] };
  const t = await hunting({ a: own, b: own, c: own }, store);
  const flats = Array.from({ length: 30 }, (_, at) => ({ ...flat(10 + at), street: `${at + 1} Quay Road` }));
  for (const name of "abc") await t.lists(name, ...flats);
  for (const name of "ba") await t.lists(name, { ...flats[0], rent: 720 }, ...flats.slice(1));
  t.clock.advance(HOUR);
  await deliverPending(t.world);
  expect(t.sent).toMatchObject([{ subject: "Hourly digest: 31 changes in a, b", more: 0 }]);
});

it("compares an advert with the fields of its own page", async () => {
  const site = flatsWorld();
  await site.follow(ASKING);
  const t = await hunting({ a: {} }, site);
  const [same, larger] = [flatWithPage(6), flatWithPage(7)];
  const listed = ({ id, rent, area, title }) => ({ id, rent, area, street: title.split(" in ")[1] });
  await t.lists("a", listed(same), listed(larger));
  site.site.flats.push(
    ...[same, { ...larger, area: 99 }].map((one) => ({ ...one, title: `Bright flat in ${listed(one).street}` })),
  );
  site.publish({ "/flat/6": 503 });
  await t.check();
  site.publish();
  t.clock.advance(20 * MINUTE);
  await t.check();
  expect(t.linesTo(HOOK).slice(2)).toMatchObject([{ watch: "w", title: "Bright flat in Mill Lane" }]);
});

it("tells each advert once, under one id and content, wherever workers die and however the channel fails", async () => {
  const step = fc.record({
    name: fc.constantFrom("a", "b", "c"),
    id: fc.integer({ min: 10, max: 13 }),
    fatal: fc.integer({ min: 1, max: 30 }),
    isDown: fc.boolean(),
  });
  const property = fc.asyncProperty(
    fc.array(step, { minLength: 8, maxLength: 12 }),
    fc.boolean(),
    async (steps, isDigest) => {
      const store = testWorld();
      await addChannel(store.world, "phone", { address: HOOK, digest: isDigest ? "hourly" : undefined });
      const own = { notify: ["phone"] };
      const t = await hunting({ a: own, b: own, c: own }, store);
      const listed = { a: new Set(), b: new Set(), c: new Set() };
      for (const { name, id, fatal, isDown } of steps) {
        t.answers[HOOK] = isDown ? { ok: false, isFinal: false, reason: "Down." } : { ok: true };
        const revive = dieAtCall(t.world, fatal);
        await t.lists(name, ...[...listed[name].add(id)].map(flat)).catch(() => {});
        revive();
        t.clock.advance(HOUR);
      }
      delete t.answers[HOOK];
      for (const name of "abcabc") {
        await t.check(undefined, name);
        t.clock.advance(HOUR);
      }
      const byId = new Map(t.sent.map((message) => [message.id, message]));
      for (const message of t.sent) expect(message).toEqual(byId.get(message.id));
      const told = [...byId.values()].flatMap(({ lines }) => lines.map(({ url }) => Number(url.split("/").pop())));
      expect(told.sort()).toEqual([...new Set(steps.map(({ id }) => id))].sort());
    },
  );
  await fc.assert(property, { seed: 19, numRuns: 6, endOnFailure: true });
});
