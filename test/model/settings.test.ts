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
  login: "https://shop.example/login",
  loginField: ["Email=me@example.org", `Password=\${env:PASSWORD}`],
  render: true,
  step: ['click "Next"', 'click "Next"'],
  maxLoads: 3,
  maxPages: 9,
  pageTemplate: "?page={n}",
  newOnly: true,
  ignore: ["views"],
  ignoreText: ["Advert"],
  onlyText: ["/tea$/i"],
  triggerText: ["In stock"],
  blockText: ["Sold out"],
  query: ["lang=de"],
  sitemap: true,
  match: ["/p/*"],
  source: "pages",
  notify: ["ops"],
  when: ["new"],
  tag: ["tea"],
  oncePerAdvert: true,
  keep: "90d",
  currency: "CAD",
};

/** The settings that do not go with some of those. */
const OTHERS = {
  every: "1h",
  method: "POST",
  body: "q=tea",
  follow: true,
  followExample: ["area=54"],
  followEvery: "2d",
  maxFollow: 20,
};

it("gives every setting back as it was typed", () => {
  expect(Object.keys({ ...TYPED, ...OTHERS }).sort()).toEqual(SETTING_LIST.map(({ name }) => name).sort());
  for (const typed of [TYPED, OTHERS]) expect(typedOf(settingsFrom(typed))).toMatchObject(typed);
  expect(chosenSettings(settingsFrom({ delay: "1s" }))).toEqual({ every: "6h" });
});

it("tells all mistakes at once", () => {
  const { mistakes } = readSettings({ every: "soon", maxLoads: 3, keep: "1h", tag: ["a b"], delay: "2s" });
  expect([...mistakes.keys()].sort()).toEqual(["every", "keep", "maxLoads", "tag"]);
});

it("takes away what a change excludes, and what had a meaning only beside that", () => {
  const changed = typedOf(settingsAfter(settingsFrom(TYPED), { every: "1h", render: false }));
  const { cron, timezone, maxLoads, step, ...kept } = TYPED;
  expect(changed).toEqual({ ...kept, every: "1h", render: false, follow: false, followExample: [] });
});

it("turns on what a setting implies, and takes the setting away with it", () => {
  const following = settingsFrom({ followExample: ["area=54"], maxFollow: 20 });
  expect(following.follow).toBe(true);
  expect(settingsAfter(following, { follow: false })).toEqual(settingsFrom({}));
});

it("knows which changes may give other rows", () => {
  const before = settingsFrom({});
  expect(outdatedBy(before, settingsAfter(before, { render: true }))).toContain("rows");
  expect(outdatedBy(before, settingsAfter(before, { tag: ["tea"] }))).not.toContain("rows");
});
