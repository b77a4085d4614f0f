import { expect, it } from "vitest";
import { capturesOf } from "../../shared/model/check.ts";
import { sweep } from "../../shared/retention/sweep.ts";
import { WatchArchive } from "../../shared/store/archive.ts";
import { targetRecordsOf } from "../../shared/store/jobs.ts";
import { collect } from "../../shared/streams.ts";
import { HOUR } from "../support/clock.ts";
import { reply } from "../support/server.ts";
import { cards, EXAMPLES, only, page, priceless, TEAS, WALL } from "../support/teas.ts";
import { testWorld } from "../support/world.ts";
import { liveWorld } from "../web/live-world.ts";

const stamped = (html: string, token: string) => html.replace("</body>", `<!-- ${token} --></body>`);

async function archiveOf(t) {
  const { id } = await t.watch();
  const archive = new WatchArchive(t.world.archive, id);
  const [{ data: head }] = await targetRecordsOf(t.world.table, id);
  const tokenOf = async (capture) => /<!-- (\w+) -->/.exec(Buffer.from(await archive.bytes(capture)).toString())?.[1];
  return {
    head,
    files: (await collect(t.world.archive.list(archive.folderOf("pages")))).length,
    last: await Promise.all(capturesOf(head.last).map(tokenOf)),
    healthy: await tokenOf(head.healthy),
  };
}

async function watched() {
  const t = testWorld();
  t.pages["/"] = stamped(cards(), "first");
  await t.add(EXAMPLES);
  return t;
}

it("stores no page whose rows are as they were, and keeps the one that they came from through sweeps", async () => {
  const t = await watched();
  for (const token of ["second", "third"]) {
    await t.check(stamped(cards(), token));
    expect(await archiveOf(t)).toMatchObject({ files: 1, head: { last: { atMs: t.clock.nowMs(), status: "ok" } } });
    t.clock.advance(24 * HOUR);
    await sweep(t.world);
  }
  expect(await archiveOf(t)).toMatchObject({ files: 1, last: ["first"], healthy: "first" });
});

it("stores the page of a change, of a failure and of a recovery", async () => {
  const t = await watched();
  const cheaper = cards({ ...TEAS, Assam: "£4.00" });

  await t.check(stamped(cheaper, "changed"));
  expect(await archiveOf(t)).toMatchObject({ last: ["changed"], healthy: "changed" });
  await t.check(stamped(WALL, "wall"));
  expect(await archiveOf(t)).toMatchObject({ last: ["wall"], healthy: "changed" });
  await t.check(stamped(priceless(), "broken"));
  expect(await archiveOf(t)).toMatchObject({ last: ["broken"], healthy: "changed" });
  await t.check(stamped(cheaper, "back"));
  expect(await archiveOf(t)).toMatchObject({ last: ["back"], healthy: "back" });
});

it("stores the page when the same rows come from another address", async () => {
  const t = await watched();
  t.pages["/teas"] = stamped(cards(), "moved");
  await t.check({ redirect: "/teas" });

  expect(await archiveOf(t)).toMatchObject({
    last: ["moved"],
    head: { healthy: { url: expect.stringMatching(/teas$/) } },
  });
});

it("stores all the pages of a list when one has changed, and else none", async () => {
  const t = testWorld();
  const names = Object.keys(TEAS);
  const [front, back] = [only(...names.slice(0, 5)), only(...names.slice(5))];
  const serve = (token: string, rest = back) => {
    t.pages["/"] = stamped(cards(front).replace("</body>", '<a rel="next" href="/2">Next</a></body>'), token);
    t.pages["/2"] = stamped(cards(rest), token);
  };
  serve("first");
  await t.add(names.slice(0, 2).map((name) => ({ name, price: TEAS[name] })));

  serve("second");
  await t.check();
  expect((await archiveOf(t)).last).toEqual(["first", "first"]);
  serve("third", { ...back, [names[5]]: "£4.44" });
  expect(await t.check()).toMatchObject({ changed: 1 });
  expect((await archiveOf(t)).last).toEqual(["third", "third"]);
});

it("does the same for offers", async () => {
  const t = testWorld();
  const offer = (price: string) => {
    const markup = { "@type": "Product", name: "Assam", offers: { "@type": "Offer", price, priceCurrency: "GBP" } };
    return page(
      `<script type="application/ld+json">${JSON.stringify(markup)}</script><h1>Assam</h1><p class="price">£${price}</p>`,
    );
  };
  t.pages["/"] = stamped(offer("4.20"), "first");
  await t.add([], { teaching: {} });
  await t.check(stamped(offer("4.20"), "second"));
  const settled = await archiveOf(t);

  await t.check(stamped(offer("4.20"), "third"));
  expect(await archiveOf(t)).toMatchObject({ files: settled.files, last: settled.last });
  expect(await t.check(stamped(offer("4.00"), "changed"))).toMatchObject({ changed: 1 });
  expect((await archiveOf(t)).last).toEqual(["changed"]);
});

it("stores a page once its tag has come twice, and asks only with the tag of a stored page", async () => {
  const pages = { "/": reply(200, { etag: '"a"' }, stamped(cards(), "a")) };
  const t = await liveWorld(pages);
  await t.watchPath();
  const asked = [];
  for (const tag of ["b", "c", "d", "d", "d"]) {
    pages["/"] = reply(200, { etag: `"${tag}"` }, stamped(cards(), tag));
    await t.check();
    asked.push(t.lastHeaders()["if-none-match"]);
  }

  expect(asked).toEqual(['"a"', '"a"', '"a"', '"a"', '"d"']);
  expect(await archiveOf(t)).toMatchObject({ files: 2, last: ["d"] });
});
