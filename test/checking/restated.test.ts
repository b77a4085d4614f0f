import { expect, it } from "vitest";
import { testWorld } from "../support/world.ts";

const NAMES = ["Mill Lane", "Quay Road", "Abbey Walk", "Kiln Close", "Orchard Row"];
const SIZES = [42, 54, 67, 88, 120];
const pageOf = (values) =>
  `<html lang="en"><body><h1>Flats</h1><ul>${NAMES.map(
    (name, at) => `<li class="flat"><h2>${name}</h2><span class="fact">${values[at]}</span></li>`,
  ).join("")}</ul></body></html>`;
const feet = (size) => Math.round(size * 10.7639).toLocaleString("en");
const day = (size) => (size % 19) + 10;

async function after(before, values) {
  const t = testWorld();
  t.pages["/"] = pageOf(before);
  await t.add([1, 2].map((at) => ({ name: NAMES[at], fact: before[at] })));
  return t.check(pageOf(values));
}

it.each([
  ["square feet", (size) => `2 rooms, ${size} m²`, (size) => `2 rooms, ${feet(size)} sq ft`],
  ["another name of its unit", (size) => `${size} m²`, (size) => `${size} qm`],
  ["miles", (size) => `${size},000 km`, (size) => `${Math.round(size * 621.371).toLocaleString("en")} miles`],
  ["bare square feet", String, feet],
  ["thousands", (size) => `£${size},000 - £150,000`, (size) => `£${size}k–£150k`],
  ["ISO dates", (size) => `${day(size)}/02/2027`, (size) => `2027-02-${day(size)}`],
  ["named months", (size) => `2027-02-${day(size)}`, (size) => `${day(size)} Feb 2027`],
])("tells only the real change in a column that goes over to %s", async (_, old, now) => {
  const values = SIZES.with(3, 90).map(now);
  expect(await after(SIZES.map(old), values)).toMatchObject({ status: "ok", added: 0, removed: 0, changed: 1 });
});

it.each([
  ["sizes", (size) => `${size} m²`, (size) => `${size + 1} m²`],
  ["units alone", (size) => `${size} GB`, (size) => `${size} TB`],
  ["bare numbers", String, (size) => `${size * 2}`],
  ["days and months", (size) => `0${(size % 7) + 1}/09/2027`, (size) => `09/0${(size % 7) + 1}/2027`],
])("tells %s that all change", async (_, old, now) => {
  expect(await after(SIZES.map(old), SIZES.map(now))).toMatchObject({ changed: 5 });
});
