// biome-ignore-all lint/suspicious/noTemplateCurlyInString: references to secrets are written so.
import { expect, it } from "vitest";
import { namedChannels } from "../../shared/alerts/outbox/named-channels.ts";
import { planApply } from "../../shared/app/apply.ts";
import { writeWatchFile } from "../../shared/app/write-watch-file.ts";
import { localSecrets } from "../../shared/backends/local/kept-secrets.ts";
import { cards } from "../support/teas.ts";
import { apply, fileIn, mistakesOf } from "../support/watch-files.ts";
import { ORIGIN, temporaryFolder, testWorld } from "../support/world.ts";

const PHONE = '  - {name: Phone, address: "ntfy:my-topic", default: true}\n';
const MORNING = '  - {name: morning, address: "ntfy:other", digest: daily, at: 7:30, timezone: Asia/Tokyo, tag: tea}\n';
const watch = (notify: string) => `watches:\n  - {name: w, url: "${ORIGIN}/", notify: [${notify}]}\n`;

async function applied(text: string) {
  const t = testWorld();
  t.pages["/"] = cards();
  return { ...t, actions: await apply(t, text) };
}

it("creates channels before the watches that name them, and writes them back", async () => {
  const text = `${watch("PHONE")}channels:\n${PHONE}${MORNING}`;
  const t = await applied(text);
  expect(t.actions).toEqual(["create", "create", "create"]);
  expect(await apply(t, text)).toEqual(["unchanged", "unchanged", "unchanged"]);
  const fresh = await applied((await writeWatchFile(t.world)).text);
  expect(await namedChannels(fresh.world)).toEqual(await namedChannels(t.world));
  expect(await namedChannels(t.world)).toMatchObject([{ digest: { at: "07:30" }, tags: ["tea"] }, { name: "phone" }]);
});

it("gives a key that is left out its default", async () => {
  const t = await applied(`channels:\n${PHONE}`);
  const text = 'channels: [{name: phone, address: "ntfy:new-topic"}]';
  expect((await planApply(t.world, await fileIn(text))).steps).toMatchObject([
    { kind: "channel", details: ["address: ntfy:my-topic → ntfy:new-topic", "default: on → off"] },
  ]);
  await apply(t, text);
  expect(await namedChannels(t.world)).toMatchObject([{ address: "ntfy:new-topic", isDefault: false }]);
});

it("prunes only the kinds that the file has a key for, and no channel that is still named", async () => {
  const t = await applied(`channels:\n${PHONE}${MORNING}${watch("phone")}`);
  expect(await apply(t, watch("phone"), { prune: true })).toEqual(["unchanged"]);
  expect(await apply(t, `channels:\n${PHONE}`, { prune: true })).toEqual(["unchanged", "remove"]);
  for (const text of ["channels: []", `channels: []\n${watch("phone")}`])
    await expect(apply(t, text, { prune: true })).rejects.toThrow('w names the channel "phone"');
  expect(await apply(t, "channels: []\nwatches: []", { prune: true })).toEqual(["remove", "remove"]);
  expect(await namedChannels(t.world)).toEqual([]);
});

it("tells each mistake by its line, and no secret", async () => {
  const items = ["{name: a}", '{name: b, address: "slack:https://hooks.slack.com/services/hunter2"}'];
  const told = await mistakesOf(`channels:\n${PHONE}${items.map((item) => `  - ${item}\n`).join("")}${PHONE}`);
  expect(told).toEqual(
    ['3: This channel needs an "address"', "line 4: ", "5: The channel on line 2"].map((text) =>
      expect.stringContaining(text),
    ),
  );
  expect(told.join()).not.toContain("hunter2");
  await expect(applied(watch("nobody"))).rejects.toThrow(/line 2: w: There is no channel.*under "channels:"/);
  const world = { ...testWorld().world, secrets: localSecrets({}, temporaryFolder()) };
  await expect(apply({ world }, 'channels: [{name: a, address: "slack:${env:UNSET}"}]')).rejects.toThrow("UNSET");
});
