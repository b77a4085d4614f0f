import { expect, it } from "vitest";
import { currentRows } from "../../shared/history/rows.ts";
import { collect } from "../../shared/streams.ts";
import { DAY_MS, HOUR_MS } from "../../shared/time.ts";
import { textOf } from "../../shared/values/value.ts";
import { generatedShop } from "../readers/examples/health/generated-shop.ts";
import { flat, flatsWorld, pageOfFlat, redesignedFlat } from "../support/flats.ts";

const [FIRST, LAST] = (process.env.SEEDS ?? "1-10").split("-").map(Number);

const LAYOUTS = [
  pageOfFlat,
  redesignedFlat,
  (one) => pageOfFlat(one).replaceAll(/class="(\w+)"/g, 'class="v2-$1"'),
  // The same classes and places, with the two facts the other way round.
  (one) => pageOfFlat(one).replace(/(<dt>Area.*?<\/dd>)(<dt>Heating.*?<\/dd>)/, "$2$1"),
];
const FAULTS = [500, 404, { redirect: "/" }, "<html><body><h1>Back soon</h1></body></html>"];

/** Lets a list and its rows' pages change, and notes each sure value that its page never showed, and each false alert. */
async function life(seed) {
  const { chance, between, pick } = generatedShop(seed).dice;
  const t = flatsWorld(between(4, 9));
  await t.follow({ maxFollow: pick([3, 200]), when: ["new"] });
  const [faults, came] = [[], []];
  const shown = new Map(t.site.flats.map(({ title, area, heating }) => [title, new Set([`${area} m²|${heating}`])]));
  const wrongRows = async (isFresh) => {
    const rows = await collect(currentRows(t.world, await t.watch()));
    return rows.flatMap(({ row: { title, area, heating }, unsure }) => {
      const values = `${textOf(area)}|${textOf(heating)}`;
      const now = t.site.flats.find((one) => one.title === title);
      const isRight = isFresh
        ? values === `${now.area} m²|${now.heating}`
        : values === "|" || shown.get(title).has(values);
      return isRight || (unsure && isFresh) ? [] : `seed ${seed}: ${title} has ${values}`;
    });
  };
  for (let step = 0; step < 12; step++) {
    if (chance(0.4)) came.push(t.site.flats[t.site.flats.push(flat(20 + step)) - 1].title);
    if (chance(0.3)) pick(t.site.flats).rent += 5;
    if (chance(0.3)) pick(t.site.flats).area += 1;
    if (chance(0.2)) t.site.render = pick(LAYOUTS);
    for (const { title, area, heating } of t.site.flats)
      shown.set(title, (shown.get(title) ?? new Set()).add(`${area} m²|${heating}`));
    const down = chance(0.3) ? t.site.flats.filter(() => chance(0.5)) : [];
    t.publish(Object.fromEntries(down.map(({ id }) => [`/flat/${id}`, pick(FAULTS)])));
    t.clock.advance(pick([HOUR_MS, DAY_MS, 8 * DAY_MS]));
    await t.check();
    faults.push(...(await wrongRows(false)));
  }
  t.publish();
  t.clock.advance(8 * DAY_MS);
  for (let round = 0; round < 7; round++) await t.check();
  const last = await t.check();
  faults.push(...(await wrongRows(true)));
  const told = t.sent.flatMap(({ lines }) => lines.map(({ title }) => title));
  if (String(told.sort()) !== String(came.sort())) faults.push(`seed ${seed}: told of ${told}, not ${came}`);
  return { faults, isFlagged: last.status !== "ok" };
}

it("adds only values that a row's own page has shown, and tells of each new row once", async () => {
  const lives = [];
  for (let seed = FIRST; seed <= LAST; seed++) lives.push(await life(seed));
  expect(lives.flatMap(({ faults }) => faults)).toEqual([]);
  expect(lives.filter(({ isFlagged }) => isFlagged).length / lives.length).toBeLessThan(0.1);
}, 900_000);
