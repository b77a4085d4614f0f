import { expect, it } from "vitest";
import { SETTING_LIST } from "../../shared/model/settings.ts";
import {
  chosenSettings,
  outdatedBy,
  readSettings,
  settingsAfter,
  settingsFrom,
  typedOf,
} from "../../shared/model/typed-settings.ts";

const TYPED = {
  cron: "30 7 * * 1-5",
  timezone: "Europe/Oslo",
  delay: "5s",
  ignoreRobots: true,
  header: ["X-Store: north"],
  basicAuth: `me:\${env:PASSWORD}`,
  proxy: "http://proxy.example:3128",
  render: true,
  maxLoads: 3,
  maxPages: 9,
  pageTemplate: "?page={n}",
  newOnly: true,
  ignore: ["views"],
  sitemap: true,
  match: ["/p/*"],
  notify: ["ops"],
  when: ["new"],
  tag: ["tea"],
  keep: "90d",
  currency: "CAD",
};

it("gives every setting back as it was typed", () => {
  expect([...Object.keys(TYPED), "every"].sort()).toEqual(SETTING_LIST.map(({ name }) => name).sort());
  expect(typedOf(settingsFrom(TYPED))).toEqual(TYPED);
  expect(chosenSettings(settingsFrom({ delay: "1s" }))).toEqual({ every: "6h" });
});

it("tells all mistakes at once", () => {
  const { mistakes } = readSettings({ every: "soon", maxLoads: 3, keep: "1h", tag: ["a b"], delay: "2s" });
  expect([...mistakes.keys()].sort()).toEqual(["every", "keep", "maxLoads", "tag"]);
});

it("takes away what a change excludes, and what had a meaning only beside that", () => {
  const changed = typedOf(settingsAfter(settingsFrom(TYPED), { every: "1h", render: false }));
  const { cron, timezone, maxLoads, ...kept } = TYPED;
  expect(changed).toEqual({ ...kept, every: "1h", render: false });
});

it("knows which changes may give other rows", () => {
  const before = settingsFrom({});
  expect(outdatedBy(before, settingsAfter(before, { render: true }))).toContain("rows");
  expect(outdatedBy(before, settingsAfter(before, { tag: ["tea"] }))).not.toContain("rows");
});
