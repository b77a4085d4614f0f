import { generatedShop } from "./generated-shop.ts";

const describeItem = ({ name, cents, brand, id }) => `${name.toLowerCase()}|${cents}|${brand ?? ""}|${id}`;

function describeRow({ name, price, brand, link }) {
  const cents = price?.currency === "EUR" ? Math.round(Number(price.amount) * 100) : JSON.stringify(price);
  return `${name?.toLowerCase()}|${cents}|${brand ?? ""}|${/\d{4}/.exec(link)}`;
}

function countsBetween(before, after) {
  const olds = new Map(before.map((item) => [item.id, item]));
  const kept = after.filter(({ id }) => olds.has(id));
  return {
    added: after.length - kept.length,
    removed: before.length - kept.length,
    changed: kept.filter((item) => olds.get(item.id).cents !== item.cents).length,
  };
}

/**
 * Takes a watch through a generated history of news, redesigns and outages. Each step ends `right`, `flagged`
 * with its rows untouched, or `wrong`. After a flagged step the watch is added anew, as its owner would teach it.
 */
export async function liveThrough(seed, steps, kit, key?) {
  const shop = generatedShop(seed);
  const results = [];
  let [name, standing] = ["", []];
  const held = async () => (await kit.rows(name)).map(describeRow).sort().join("\n");
  const truthOf = (stock) => stock.map(describeItem).sort().join("\n");
  const teach = async () => {
    name = `w${seed}-${results.length}`;
    kit.pages["/"] = shop.render();
    standing = shop.stock();
    const [examples, picked] = [shop.examples(), shop.dice.pick(["name", "link"])];
    const added = await kit.add(examples, { name, key: [key ?? picked] }).catch((error) => error);
    const isTaught = !(added instanceof Error) && (await held()) === truthOf(standing);
    if (!isTaught)
      results.push({
        seed,
        step: "teach",
        end: "untaught",
        design: shop.design(),
        reason: added.message,
        page: kit.pages["/"],
        got: added.message ? "" : await held(),
        truth: truthOf(standing),
      });
    return isTaught;
  };
  let isTaught = await teach();
  while (isTaught && results.length < steps) {
    const step = shop.dice.pick(["news", "news", "redesign", "redesign", "outage"]);
    const outage = step === "outage" ? shop.outage() : undefined;
    const what = outage?.kind ?? `${shop.changeStock()} ${step === "redesign" ? shop.redesign() : ""}`;
    const { status, added, removed, changed, reason } = await kit.check(outage?.answer ?? shop.render(), name);
    const isHealthy = status === "ok" || status === "repaired";
    const stock = isHealthy && !outage ? shop.stock() : standing;
    const [counts, got] = [{ added, removed, changed }, await held()];
    const isTrue =
      got === truthOf(stock) &&
      JSON.stringify(counts) === JSON.stringify(countsBetween(standing, stock)) &&
      !(outage && isHealthy);
    const end = !isTrue ? "wrong" : isHealthy ? "right" : "flagged";
    results.push({
      seed,
      step,
      what,
      end,
      status,
      reason,
      counts,
      expected: countsBetween(standing, stock),
      design: shop.design(),
      page: kit.pages["/"],
      got,
      truth: truthOf(stock),
    });
    standing = stock;
    if (end === "wrong" || (end === "flagged" && !outage)) isTaught = await teach();
  }
  return results;
}
