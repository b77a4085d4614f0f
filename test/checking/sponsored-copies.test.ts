import { expect, it } from "vitest";
import { DAY_MS } from "../../shared/time.ts";
import { testWorld } from "../support/world.ts";

const KINDS = ["Altbau", "Loft", "Maisonette", "Studio", "Dachwohnung", "Neubau", "Gartenwohnung"];
const PLACES = ["Nord", "West", "Hafen", "Mitte", "Altstadt"];

/** Two flats come each day and one goes. Each page begins with a sponsored copy, and its links name the visit. */
function portalOn(day: number) {
  const ids = Array.from({ length: 14 + day }, (_, at) => 13 + 2 * day - at);
  const count = Math.ceil(ids.length / 5);
  const pages = Array.from({ length: count }, (_, at) => {
    const card = (id, ref) =>
      `<article><h2><a href="/flat/${1000 + id}?ref=${ref}&sid=${day}x${at}">${KINDS[id % 7]} in ${PLACES[id % 5]}</a></h2><b>${520 + ((id * 137) % 400)} €</b></article>`;
    const cards = [
      card(ids[(2 * day + 3 * at + 7) % 12], "top"),
      ...ids.slice(5 * at, 5 * at + 5).map((id) => card(id, "list")),
    ];
    const pager = at + 1 < count ? `<a rel="next" href="/page/${at + 2}">Weiter</a>` : "";
    return [
      at ? `/page/${at + 1}` : "/",
      `<html lang="de"><h1>Wohnungen</h1><div>${cards.join("")}</div>${pager}</html>`,
    ];
  });
  return Object.fromEntries(pages);
}

it("tells only the flats that came and went, where sponsored copies rotate under other links", async () => {
  const t = testWorld();
  Object.assign(t.pages, portalOn(0));
  await t.add([]);
  const checks = [];

  for (let day = 1; day <= 5; day++) {
    Object.assign(t.pages, portalOn(day));
    t.clock.advance(DAY_MS);
    const { status, added, removed, changed, reason } = await t.check();
    checks.push([status, added, removed, changed, reason].join());
  }

  // A row of a paged list is removed when the second check misses it.
  expect(checks).toEqual(["ok,2,0,0,", ...Array(4).fill("ok,2,1,0,")]);
});
