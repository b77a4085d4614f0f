import { describe, expect, it } from "vitest";
import { extract, learn } from "../../shared/app/library.ts";
import { applyTeaching, proposeTeaching } from "../../shared/app/teach.ts";
import { DAY_MS } from "../../shared/time.ts";
import { closedAfterTest, courierFor, KINDS_FOR_PEOPLE } from "../alerts/channels/samples.ts";
import { startService } from "../alerts/channels/services.ts";
import { BACKENDS } from "../support/backends.ts";
import { paragraphs, sitePage, TERMS } from "../support/prose.ts";
import { WALL } from "../support/teas.ts";
import { lines, refusalOf, testWorld } from "../support/world.ts";

const NOTIFY = ["webhook:https://hooks.example/terms"];
const withNote = (...notes) => sitePage(paragraphs([...TERMS, ...notes]));

async function watched(page = sitePage(), options = {}, t = testWorld()) {
  t.pages["/"] = page;
  await t.add([], { teaching: {}, notify: NOTIFY, ...options });
  return t;
}

describe.each(BACKENDS)("a text watch on %s", (_, open) => {
  it("tells the changed words once, and nothing of walls and outages", async () => {
    const t = await watched(sitePage(), {}, testWorld(await open()));
    for (const page of [503, WALL]) expect(await t.check(page)).toMatchObject({ status: "unavailable" });
    expect(await t.check(sitePage().replace("30 days", "14 days"))).toMatchObject({ added: 0, removed: 0, changed: 1 });
    expect(await t.check()).toMatchObject({ status: "ok", changed: 0 });
    expect(t.sent.map(({ subject }) => subject)).toEqual([
      'w: "…unopened item within 30 days of delivery,…" → "…unopened item within 14 days of delivery,…"',
    ]);
    expect(await t.changes()).toMatchObject([{ kind: "changed", before: { text: TERMS[0] } }]);
  });
});

describe("a text watch", () => {
  const [A, B, C, D] = TERMS;
  const section = (heading, ...texts) => `<h2>${heading}</h2>${paragraphs(texts)}`;
  const stock = sitePage(section("Available", A, B, C) + section("Sold", D));

  it.each([
    ["first", section("Available", B, C) + section("Sold", D, A), A],
    ["last", section("Available", A, B) + section("Sold", C, D), C],
  ])("tells that a section's %s block has gone under another heading", async (_, next, text) => {
    const t = await watched(stock);
    const reason = expect.stringContaining('under "Sold", not "Available"');
    expect(await t.check(sitePage(next))).toMatchObject({ status: "ok", added: 1, removed: 1, changed: 0, reason });
    expect((await t.changes()).map(({ before, after }) => (before ?? after).text)).toEqual([text, text]);
    expect(await t.check()).toMatchObject({ added: 0, removed: 0 });
  });

  it.each([
    ["blocks that move within a section", section("Available", C, A, B) + section("Sold", D), 0],
    ["sections that change places", section("Sold", D) + section("Available", A, B, C), 0],
    ["the blocks under a new heading", section("Available", A) + section("Also", B, C) + section("Sold", D), 1],
  ])("says nothing of %s", async (_, next, added) => {
    const t = await watched(stock);
    expect(await t.check(sitePage(next))).toMatchObject({ status: "ok", added, removed: 0, changed: 0 });
  });

  it("believes a rewritten page only if a second fetch agrees", async () => {
    const t = await watched();
    const other = sitePage(paragraphs(TERMS.map((text) => [...text].reverse().join(""))));
    expect(await t.check([other, sitePage()])).toMatchObject({ changed: 0 });
    expect(await t.check(other)).toMatchObject({ status: "ok", changed: 4 });
  });

  it("believes after three days that the text is gone, but never a notice of maintenance", async () => {
    const after = async (page) => {
      const t = await watched();
      for (let day = 0; day < 4; day++) {
        await t.check(page);
        t.clock.advance(DAY_MS);
      }
      return lines(await t.rows());
    };
    expect(await after(sitePage(""))).toEqual(["Terms of sale"]);
    expect(await after(sitePage("<p>Down for maintenance.</p>"))).toEqual(["Terms of sale", ...TERMS]);
  });

  it("is broken when its selector is lost, and goes on with another", async () => {
    const page = (id, text) => sitePage(`${paragraphs()}<p id="${id}">${text}</p>`);
    const t = await watched(page("fee", "£5"), { teaching: { select: "#fee" } });
    expect(await t.check(page("cost", "£5"))).toMatchObject({ status: "broken" });
    await applyTeaching(t.world, await proposeTeaching(t.world, "w", { examples: [], notRows: [], select: "#cost" }));
    expect(await t.check(page("cost", "£6"))).toMatchObject({ status: "ok", changed: 1 });
    expect(lines(await t.rows())).toEqual(["£6"]);
  });

  it("takes a page that it doubts on its owner's word", async () => {
    const t = await watched();
    expect(await t.check(sitePage("<p>Down for maintenance.</p>"))).toMatchObject({ status: "unavailable" });
    await applyTeaching(t.world, await proposeTeaching(t.world, "w", { examples: [], notRows: [], accept: true }));
    expect(await t.check()).toMatchObject({ status: "ok", rows: 2 });
  });

  it("is learned and used by the library", () => {
    const wrapper = JSON.parse(JSON.stringify(learn(sitePage(), [], { select: "main p" })));
    expect(extract(wrapper, withNote("More."))).toEqual([...TERMS, "More."].map((text) => ({ text })));
  });

  it.each(KINDS_FOR_PEOPLE)("shows the changed words in %s, as text", async (kind) => {
    const t = await watched();
    await t.check(sitePage().replace("30 days", "*14* &lt;b&gt; [x](y) days"));
    const service = closedAfterTest(await startService(kind));
    expect(await courierFor(service).deliver(service.address, t.sent[0])).toEqual({ ok: true });
    expect(service.received[0].text.replaceAll("\u200b", "")).toMatch(
      /within 30 days of delivery,… → …unopened item within \*14\* <b> \[x\]\(y\) days/,
    );
  });
});

describe("a rule for a phrase", () => {
  /** The checks at which it fires. */
  async function firings(rule, first, ...pages) {
    const t = await watched(first, { when: [rule] });
    const fired = [];
    for (const [at, page] of pages.entries()) {
      await t.check(page);
      if (t.sent.splice(0).some(({ event }) => event === "changes")) fired.push(at);
    }
    return fired;
  }
  const [OPEN, SHUT] = [withNote("Booking is now OPEN."), withNote("We are sold out.")];

  it("fires when it appears, and again only after it has gone", async () => {
    const moved = sitePage(paragraphs(["Hurry: booking is now open!", ...TERMS]));
    expect(await firings('"now open" appears', SHUT, sitePage(), OPEN, moved, SHUT, OPEN)).toEqual([1, 4]);
  });

  it("fires when its last copy goes, and not for a wall", async () => {
    const twice = withNote("We are sold out.", "Sold out until May.");
    expect(await firings('"sold out" disappears', twice, SHUT, WALL, 503, SHUT, OPEN)).toEqual([4]);
  });

  it("takes either of two, and finds one across a line break", async () => {
    expect(await firings('"on sale" or "now open" appears', SHUT, withNote("Booking is now<br>open."))).toEqual([0]);
  });

  it("does not take words without quotes for a phrase", async () => {
    expect(await refusalOf(watched(SHUT, { when: ["new row appears"] }))).toContain('"a phrase" appears');
  });
});

describe("a figure in a sentence", () => {
  const course = (places, lead = []) =>
    sitePage(
      paragraphs([...lead, "It runs for 8 weeks.", `There are ${places} places left.`, "We have 2 tutors at hand."]),
    );

  it("is one row, whatever figures the other paragraphs have", async () => {
    const t = await watched(course(14), { teaching: { examples: [{ places: "14" }] } });
    expect(await t.check(course(13, ["It starts on 3 May."]))).toMatchObject({ status: "ok", rows: 1, changed: 1 });
    expect(lines(await t.rows())).toEqual(["13"]);
  });

  it("is a list where several sentences say the same of theirs", async () => {
    const page = sitePage(paragraphs([14, 9, 3].map((places) => `There are ${places} places left.`)));
    const t = await watched(page, { teaching: { examples: [{ places: "14" }] } });
    expect(lines(await t.rows())).toEqual(["14", "9", "3"]);
  });
});
