import { expect, it } from "vitest";
import { cards, TEAS } from "../support/teas.ts";
import { describeInBrowser, onEachStore, violationsOf } from "./harness.ts";
import { button, consoleWithSite, openAddress, saveWatch } from "./picker-support.ts";

async function addPhone(page, opener = "Choose where alerts go") {
  await button(page, opener).click();
  const drawer = page.getByRole("dialog");
  await drawer.getByLabel("Name", { exact: true }).fill("phone");
  await drawer.getByLabel("Address", { exact: true }).fill("my-topic");
  await button(page, "Add the channel").click();
}

async function addFirstWatch(page, url: string) {
  await page.getByLabel("Address of your first page").fill(url);
  await page.keyboard.press("Enter");
  await saveWatch(page);
}

describeInBrowser("the first minute", () => {
  onEachStore("leads to a watch, a test alert and then a true one", async (backend) => {
    const { console, site, sent, check, pages } = await consoleWithSite({ "/": cards() }, backend);
    const page = await console.visit("/");
    await page.getByText("Watch your first page").waitFor();
    expect(await violationsOf(page)).toEqual([]);
    await addFirstWatch(page, site.origin);
    await addPhone(page);
    await page.getByText("A test alert was sent to phone.").waitFor();
    expect([sent.length, await violationsOf(page)]).toEqual([1, []]);
    pages["/"] = cards({ ...TEAS, Sencha: "£6.00" });
    await check();
    expect(JSON.stringify(sent[1])).toContain("£6.00");
    await page.reload();
    await page.getByRole("link", { name: "Sencha", exact: true }).waitFor();
    expect(await page.getByLabel("Your first alert").count()).toBe(0);
  });

  it("says why a test failed, and tells the first watch's drops to a channel that was set up before it", async () => {
    const { console, site, answers, watch } = await consoleWithSite({ "/": cards() });
    answers["ntfy:my-topic"] = { ok: false, reason: "It answered 403." };
    const page = await console.visit("/");
    await addPhone(page);
    await page.getByText("The test did not reach phone. It answered 403.").waitFor();
    delete answers["ntfy:my-topic"];
    await button(page, "Send it again").click();
    await page.getByText("A test alert was sent to phone.").waitFor();
    await addFirstWatch(page, site.origin);
    expect((await watch()).settings).toMatchObject({ when: ["price down"], notify: ["phone"] });
  });

  it("adds a channel from the form that saves a watch", async () => {
    const { console, site, watch } = await consoleWithSite({ "/": cards() });
    const page = await console.visit("/add");
    await openAddress(page, site.origin);
    await page.getByLabel("Alert me when").selectOption("A row is new");
    await addPhone(page, "Add a channel");
    await page.getByRole("dialog").waitFor({ state: "detached" });
    await saveWatch(page);
    expect((await watch()).settings).toMatchObject({ when: ["new"], notify: ["phone"] });
  });

  it("has a bookmarklet that fills the address in, and fetches nothing before a click", async () => {
    const path = "/teas?sort=a&q=%22x%22";
    const { console, site } = await consoleWithSite({ [path]: cards() });
    const page = await console.visit("/");
    const script = await page.getByRole("link", { name: "Watch with wrapwatch" }).getAttribute("href");
    expect(script).not.toContain(console.token);
    await page.goto(site.origin + path);
    const [tab] = await Promise.all([
      page.context().waitForEvent("page"),
      page.evaluate(script.replace("javascript:", "")),
    ]);
    await tab.getByText("Nothing is fetched until you open it.").waitFor();
    expect(await tab.getByLabel("Address of the page").inputValue()).toBe(site.origin + path);
    const fetches = () => site.requests.filter(({ headers }) => /wrapwatch/.test(headers["user-agent"]));
    expect(await violationsOf(tab)).toEqual([]);
    expect(fetches()).toEqual([]);
    await button(tab, "Open the page").click();
    await tab.getByRole("heading", { name: "8 rows" }).waitFor();
    expect(fetches().map((request) => request.path)).toContain(path);
  });
});
