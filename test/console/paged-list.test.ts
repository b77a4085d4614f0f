import { expect, it } from "vitest";
import { cards, only } from "../support/teas.ts";
import { describeInBrowser } from "./harness.ts";
import { consoleWithSite, openAddress, saveWatch } from "./picker-support.ts";

describeInBrowser("a list of several pages", () => {
  it("says that its first check is awaited, and marks a row that one check has missed", async () => {
    const first = cards(only("Assam", "Sencha", "Oolong")).replace(
      "</main>",
      '<a rel="next" href="/2">Next</a></main>',
    );
    const test = await consoleWithSite({ "/": first, "/2": cards(only("Matcha", "Rooibos", "Earl Grey")) });
    const page = await test.console.visit("/add");
    await openAddress(page, test.site.origin);
    await saveWatch(page);
    await page.getByText("Waiting for the first check").waitFor();
    await test.runOnce();
    test.pages["/2"] = cards(only("Matcha", "Earl Grey"));
    expect(await test.check()).toMatchObject({ status: "ok", removed: 0 });
    await page.reload();
    await page.getByRole("link", { name: "Matcha", exact: true }).waitFor();
    expect(await page.getByRole("rowheader", { name: "Missing" }).allInnerTexts()).toEqual([
      expect.stringContaining("Rooibos"),
    ]);
  });
});
