import { expect, it } from "vitest";
import { TEAS } from "../support/teas.ts";
import { describeInBrowser, violationsOf } from "./harness.ts";
import { button, consoleWithSite, openAddress, saveWatch, stepping } from "./picker-support.ts";

const answer = (first: number) =>
  JSON.stringify({ items: Object.keys(TEAS).map((name, at) => ({ name, downloads: at ? 1000 + at : first })) });

async function adding() {
  const test = await consoleWithSite({ "/": answer(100) });
  const page = await test.console.visit("/add");
  await openAddress(page, test.site.origin);
  async function report(): Promise<void> {
    await page.locator(".preview").getByRole("button", { name: "downloads not reported" }).click();
    await stepping(page, () => button(page, "Report its changes").click());
  }
  async function changesAt(count: number): Promise<number> {
    test.pages["/"] = answer(count);
    return (await test.check()).changed;
  }
  return { ...test, page, report, changesAt };
}

describeInBrowser("a column that is taken for a running count", () => {
  it("is said to go unreported before it is saved, and can be reported", async () => {
    const { page, report, changesAt } = await adding();
    expect(await page.getByLabel("What will be watched").innerText()).toMatch(/Will not see.*Changes of downloads/s);
    await report();
    await saveWatch(page);
    expect(await changesAt(150)).toBe(1);
  });

  it("is not charted as steady or shown as reported, and can be reported later", async () => {
    const { page, report, changesAt } = await adding();
    await saveWatch(page);
    expect(await changesAt(150)).toBe(0);
    await page.getByRole("link", { name: "Assam", exact: true }).click();
    await page.getByText("its changes are not recorded").waitFor();
    expect(await page.getByText(/Downloads over time|Last move/).count()).toBe(0);
    await page.keyboard.press("Escape");
    await page.getByRole("link", { name: "Settings" }).click();
    expect(await page.getByRole("group", { name: "Column downloads" }).innerText()).toContain("Not reported");
    expect(await violationsOf(page)).toEqual([]);
    await page.getByRole("link", { name: "teach it by clicking" }).click();
    await page.getByRole("button", { name: /by clicking/ }).click();
    await report();
    await button(page, "Save as a new version").click();
    await page.getByText("Version 2 is in use.").waitFor();
    expect(await changesAt(200)).toBe(1);
  });
});
