import { expect, it } from "vitest";
import { reply } from "../../support/server.ts";
import { describeInBrowser, ON_SCROLL, openSite, rowPages, rowsIn, shop, TALL_END } from "./browser.ts";

const BUTTON = '<p>3 / 9</p><div><button id="next" onclick="load()">もっと見る</button></div>';
const limit = (maxLoads: number) => ({ render: { maxLoads, awaited: [] } });

describeInBrowser("a list built by scripts", () => {
  it("is awaited, and comes as UTF-8 whatever the page's encoding, without a purchase or a submission", async () => {
    const traps = `<button onclick="fetch('/bought')">In den Warenkorb</button>
      <form action="/sent"><button>Weiter</button></form><a href="/elsewhere">Mehr</a>`;
    const page = Buffer.from(shop(traps, "setTimeout(load, 700)"), "latin1");
    const site = await openSite({
      "/": reply(200, { "content-type": "text/html; charset=latin1" }, page),
      ...rowPages(1),
    });

    const fetched = await site.render({ render: { maxLoads: 3, awaited: ["Thé 2"] } });

    expect(fetched).toMatchObject({ ok: true, charset: "utf-8", remark: undefined });
    expect(fetched.ok && Buffer.from(fetched.bytes).toString()).toContain("<b>Thé 3</b> <i>£3.50</i>");
    expect(site.paths()).toEqual(["/robots.txt", "/", "/rows?page=1"]);
  });

  it("is scrolled to its end, and is not cut by a limit that it just meets", async () => {
    const site = await openSite({ "/": shop(TALL_END, ON_SCROLL), ...rowPages(2) });
    const fetched = await site.render(limit(1));

    expect(rowsIn(fetched)).toBe(6);
    expect(fetched).toMatchObject({ remark: undefined });
  });

  it("has its button pressed, in any language, until the limit, which is remarked on", async () => {
    const site = await openSite({ "/": shop(BUTTON), ...rowPages(4) });
    const fetched = await site.render(limit(2));

    expect(rowsIn(fetched)).toBe(9);
    expect(fetched).toMatchObject({ remark: { rule: "most-loads", remedy: { do: "raise", option: "maxLoads" } } });
  });

  it.each([503, 403])("fails when its second part answers %i", async (status) => {
    const site = await openSite({ "/": shop(BUTTON), ...rowPages(3), "/rows?page=2": reply(status) });

    expect(rowsIn(await site.render())).toMatch(new RegExp(`may be incomplete.*/rows answered HTTP ${status}`));
  });

  it("is refused if it recycles its rows", async () => {
    const recycle = `load(); addEventListener("scroll", () => load().then(() => {
      while (list.children.length > 4) list.firstChild.remove();
    }))`;
    const site = await openSite({ "/": shop("", recycle), ...rowPages(2) });

    expect(rowsIn(await site.render())).toContain("drops rows as it shows others");
  });

  it("does not send what an unknown button would change", async () => {
    const button = `<button onclick="fetch('/x', { method: 'POST', body: 'sku=1' }).catch(() => this.after('Virhe'))">Tilaa</button>`;
    const site = await openSite({ "/": shop(button), ...rowPages(1) });

    expect(await site.render()).toMatchObject({
      reason: expect.stringContaining("asks for POST"),
      remedy: { do: "load-nothing" },
    });
    expect(site.paths()).not.toContain("/x");
  });

  it("is remarked on when one of the site's own scripts is refused", async () => {
    const site = await openSite({ "/": shop('<script src="/more.js"></script>', "load()"), ...rowPages(1) });
    expect(await site.render()).toMatchObject({
      ok: true,
      remark: { evidence: expect.stringMatching(/may be incomplete.*more.js/) },
    });
  });

  it("fails in bounded time when its scripts hang", async () => {
    const site = await openSite({ "/": shop("", "for (;;);") }, { timeoutMs: 2500 });

    expect(await site.render()).toMatchObject({ failure: "limit", reason: expect.stringContaining("2.5 s") });
  });
});
