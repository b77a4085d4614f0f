import { expect, it } from "vitest";
import { namedChannels } from "../../shared/alerts/outbox/named-channels.ts";
import { addChannel } from "../../shared/app/channels.ts";
import { localSecrets } from "../../shared/app/network.ts";
import { temporaryFolder, testWorld } from "../support/world.ts";
import { describeInBrowser, onEachStore, openConsole, violationsOf } from "./harness.ts";
import { button, consoleWithSite, openAddress, saveWatch } from "./picker-support.ts";
import { EXAMPLES, listing } from "./teas.ts";

/** Sencha has fallen by a fifth, and Assam by a tenth. */
async function teas(backend?, settings = {}) {
  const t = testWorld(backend);
  t.world.defaultChannels = [];
  t.pages["/"] = listing({ Sencha: "£10.00", Assam: "£5.00" });
  await t.add(EXAMPLES, settings);
  await t.check(listing({ Sencha: "£8.00", Assam: "£4.50" }));
  return t;
}

describeInBrowser("rules", () => {
  onEachStore("are built from a watch's fields, previewed, and sent as previewed", async (backend) => {
    const t = await teas(backend);
    const page = await (await openConsole(t.world)).visit("/watches/w");
    await page.getByRole("link", { name: "Nobody is told" }).click();
    await page.getByText("Nobody is told of this watch's changes.").waitFor();
    await page.getByText("a watch without rules would have told of 2 changes").waitFor();
    await button(page, "Add a rule").click();
    await page.getByLabel("Percent").fill("15");
    await page.getByText("this rule would have told of 1 change.").waitFor();
    expect(await page.locator(".would-send li").innerText()).toMatch(/Sencha.*£10.00.*£8.00/s);
    await button(page, "Only if…").click();
    await page.getByText("Fill in the rule").waitFor();
    await page.getByLabel("Words of condition 1").fill("assam, salt and pepper");
    await page.getByText("would have told of nothing").waitFor();

    await button(page, "Add a channel").click();
    await page.getByRole("dialog").getByLabel("Name", { exact: true }).fill("phone");
    await page.getByRole("dialog").getByLabel("Address").fill("my-topic");
    await page.keyboard.press("Enter");
    await page
      .getByText("What meets the rule goes to phone as it happens. If the watch breaks, phone will hear.")
      .waitFor();
    expect([(await t.watch()).settings.when, await violationsOf(page)]).toEqual([[], []]);
    await button(page, "Save changes").click();
    await page.getByRole("link", { name: "Nobody is told" }).waitFor({ state: "detached" });

    await t.check(listing({ Sencha: "£6.00", Assam: "£3.50" }));
    const rules = ['price down 15% if name contains "assam" or "salt and pepper"'];
    expect(t.sent.flatMap(({ lines }) => lines)).toMatchObject([{ title: "Assam", rules }]);
    await page.reload();
    expect(await page.getByLabel("Words of condition 1").inputValue()).toBe("assam, salt and pepper");
    await page.getByText("this rule would have told of 1 change.").waitFor();
  });

  it("keep their owner's wording, say what is wrong, and come back when changes are discarded", async () => {
    const when = ["price drops by more than 10%", "new if name contains oolong"];
    const t = await teas(undefined, { when });
    const page = await (await openConsole(t.world)).visit("/watches/w/settings");
    const [own, built] = [1, 2].map((at) => page.getByRole("group", { name: `Rule ${at}` }));
    await own.getByText("Met 2 times").waitFor();
    expect([await own.getByRole("textbox").inputValue(), await built.getByRole("textbox").inputValue()]).toEqual([
      when[0],
      "oolong",
    ]);
    await own.getByRole("textbox").fill("price below 9 EUR");
    await page.getByRole("alert").getByText("would never fire").waitFor();
    await page.getByLabel("Remove rule 1").dblclick();
    expect(await page.locator(".rule").count()).toBe(1);
    await button(page, "Discard").click();
    await built.waitFor();
    await button(page, "Add a rule").click();
    await button(page, "Save changes").click();
    await page.getByText("Saved w.").waitFor();
    expect((await t.watch()).settings.when).toEqual([...when, "price down"]);
  });
});

describeInBrowser("the rules of a new watch", () => {
  it("are built from its columns, follow one that is renamed, and outlast a reload", async () => {
    const { console, site, world, watch } = await consoleWithSite({ "/teas": listing() });
    await addChannel(world, "phone", { address: "ntfy:my-topic" });
    const page = await console.visit("/add");
    await openAddress(page, `${site.origin}/teas`);
    await page.getByText("What meets the rule goes to phone as it happens.").waitFor();
    await page.getByLabel("Alert me when").selectOption("Build my own rules…");
    await page.getByLabel("Event").selectOption("goes below");
    await page.getByLabel("Amount").fill("5");
    await button(page, "Only if…").click();
    await page.getByLabel("Words of condition 1").fill("Sencha");
    await button(page, "price").click();
    await page.getByLabel("Name of the column").fill("cost");
    await page.keyboard.press("Enter");
    await expect
      .poll(() => page.getByLabel("Subject", { exact: true }).inputValue(), { timeout: 15_000 })
      .toBe(".cost");
    await page.reload();
    await page.getByLabel("Words of condition 1").waitFor();
    expect(await violationsOf(page)).toEqual([]);
    await saveWatch(page);
    expect((await watch()).settings).toMatchObject({
      when: ['cost below 5 if name contains "Sencha"'],
      notify: ["phone"],
    });
  });
});

describeInBrowser("a channel", () => {
  onEachStore("is given a digest and every watch, and comes back whole after its removal", async (backend) => {
    const t = await teas(backend);
    await addChannel(t.world, "phone", { address: "ntfy:my-topic priority=4", isDefault: true });
    const page = await (await openConsole(t.world)).visit("/alerts");
    await page.getByText("Nobody is told of 1 watch").waitFor();
    await page.getByLabel("Edit phone").click();
    await page.getByLabel("Make it a default").uncheck();
    await page.getByLabel("Follow every watch").check();
    await page.getByLabel("Send changes").selectOption("daily");
    await page.getByLabel("At", { exact: true }).fill("07:30");
    await page.keyboard.press("Escape");
    expect(await violationsOf(page)).toEqual([]);
    await button(page, "Save the channel").click();
    await page.getByText("Daily digest at 07:30").waitFor();
    await page.getByText("Nobody is told of 1 watch").waitFor({ state: "detached" });
    const edited = await namedChannels(t.world);
    expect(edited).toMatchObject([
      { address: "ntfy:my-topic priority=4", isDefault: false, all: true, digest: { at: "07:30" } },
    ]);

    page.once("dialog", (dialog) => dialog.accept());
    await button(page, "Remove").click();
    await button(page, "Undo").click();
    await page.getByText("Daily digest at 07:30").waitFor();
    expect(await namedChannels(t.world)).toEqual(edited);
  });

  it("takes a secret that is typed, and stores only a reference to it", async () => {
    const t = testWorld();
    const secrets = localSecrets({}, temporaryFolder());
    const page = await (await openConsole({ ...t.world, secrets })).visit("/alerts");
    await button(page, "Add a channel").click();
    await page.getByLabel("Name", { exact: true }).fill("team");
    await page.getByLabel("Service").selectOption("slack");
    await button(page, "Add the channel").click();
    expect(await page.getByRole("alert").innerText()).toContain("Fill in");
    await page.getByLabel("The webhook's address").fill("https://hooks.example/services/very-private");
    await button(page, "Add the channel").click();
    await page.getByLabel("Edit team").waitFor();
    expect((await namedChannels(t.world))[0]?.address).toBe(`slack:\${env:KEPT_TEAM_HOOK}`);
    expect(await secrets.read("env", "KEPT_TEAM_HOOK")).toContain("very-private");
  });
});
