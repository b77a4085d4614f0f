import { expect } from "vitest";
import { paragraphs, sitePage, TERMS } from "../support/prose.ts";
import { describeInBrowser, onEachStore, violationsOf } from "./harness.ts";
import { consoleWithSite } from "./picker-support.ts";

describeInBrowser("a text watch in the console", () => {
  onEachStore("lists the changed words of a block, as text", async (backend) => {
    const { console, site, pages, add, check } = await consoleWithSite({ "/": sitePage() }, backend);
    await add([], { urls: [`${site.origin}/`], teaching: {} });
    pages["/"] = sitePage(
      paragraphs([...TERMS, "Dogs are welcome in all of our shops, if they are on a lead. ".repeat(3)]),
    )
      .replace("30 days", "&lt;b&gt;14 days")
      .replace("paid with", "named");
    await check();
    const page = await console.visit("/");
    await page.locator(".words").first().waitFor();
    expect(await page.locator(".words del").allTextContents()).toEqual(["30", "paid with."]);
    const added = await page.locator(".words ins").allTextContents();
    expect(added.toSorted()).toEqual(["<b>14", expect.stringMatching(/^Dogs are .* lead\.$/), "named."]);
    expect(await violationsOf(page)).toEqual([]);
  });
});
