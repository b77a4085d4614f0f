import { describe, expect, it } from "vitest";
import { checkWatches } from "../../shared/app/check.ts";
import { removeWatch } from "../../shared/app/manage.ts";
import { selectWatches } from "../../shared/history/select.ts";
import { collect } from "../../shared/streams.ts";
import { BACKENDS } from "../support/backends.ts";
import { cards, EXAMPLES } from "../support/teas.ts";
import { testWorld } from "../support/world.ts";

describe.each(BACKENDS)("checking many watches on %s", (_, open) => {
  it("has hosts go side by side, and one watch's failure stop no other", async () => {
    const t = testWorld(await open());
    for (const [name, host] of Object.entries({ a: "one", b: "one", c: "one", d: "two" })) {
      t.pages[`/${name}`] = cards();
      await t.add(EXAMPLES, { name, urls: [`https://${host}.example/${name}`] });
    }
    const watches = await selectWatches(t.world, { all: true });
    await removeWatch(t.world, "a");
    t.pages["/b"] = 500;
    const { fetchPage } = t.world.fetcher;
    let release: () => void;
    const held = new Promise<void>((resolve) => (release = resolve));
    // The first host answers only once the second has been asked.
    t.world.fetcher.fetchPage = async (request) => {
      await (request.url.includes("two") ? release() : held);
      return fetchPage(request);
    };
    const results = await collect(checkWatches(t.world, watches));

    expect(
      Object.fromEntries(results.map(({ watch, summary, error }) => [watch.name, summary?.status ?? error.message])),
    ).toEqual({
      a: 'There is no watch named "a".',
      b: "unavailable",
      c: "ok",
      d: "ok",
    });
  });
});
