import { deliverPending, labelOf } from "../../shared/app/alerts.ts";
import { counted, type World } from "../../shared/app/basics.ts";
import {
  type Catalog,
  ECB_RATES,
  editCatalog,
  listenersOfCatalog,
  readProducts,
  removeCatalog,
  reportScheduleOf,
  requireCatalog,
  type ScheduleRequest,
  useOwnShop,
  watchNamesOf,
} from "../../shared/app/catalog.ts";
import { InputError } from "../../shared/app/errors.ts";
import { lastingPlace } from "../../shared/app/exports.ts";
import { sendReport } from "../../shared/app/report.ts";
import { saysYes } from "../input/ask.ts";
import { type ChoiceOptions, choicesFrom } from "../input/catalog.ts";
import type { StoreOptions } from "../input/options.ts";
import { withWorld } from "../input/world.ts";
import { sayAttempt } from "../print/deliveries.ts";
import { print, say } from "../print/terminal.ts";

type Options = ChoiceOptions & StoreOptions;

export async function use(name: string, options: Options): Promise<void> {
  const choices = await choicesFrom(options);
  await withWorld(options, async (world) => {
    const catalog = await useOwnShop(world, name, choices);
    await printCatalog(world, catalog);
    await concludeEdit(world, catalog);
  });
}

export async function edit({
  pause,
  resume,
  ...options
}: Options & { pause?: boolean; resume?: boolean }): Promise<void> {
  const choices = { ...(await choicesFrom(options)), ...((pause || resume) && { paused: !!pause }) };
  if (!Object.keys(choices).length)
    throw new InputError(`Say what to change, as in "wrapwatch catalog edit --when undercut".`);
  await withWorld(options, async (world) => {
    const catalog = await editCatalog(world, choices);
    await printCatalog(world, catalog);
    await concludeEdit(world, catalog);
  });
}

/** Sends what a change of the owner's prices has raised, and says if nobody would hear of it. */
export async function concludeEdit(world: World, catalog: Catalog): Promise<void> {
  await deliverPending(world, { onAttempt: sayAttempt });
  if (catalog.when.length && !(await listenersOfCatalog(world, catalog)).length)
    say('Nobody is told when its rules fire. Give a channel with "wrapwatch catalog edit --notify CHANNEL".');
  if (catalog.notify.length && !catalog.when.length)
    say("It has no rule, so its channels hear nothing. Give one with --when undercut.");
}

export function schedule(options: ScheduleRequest & StoreOptions & { off?: boolean; now?: boolean }): Promise<void> {
  return withWorld(options, async (world) => {
    const out = options.out?.map((place) => lastingPlace(world, place));
    const old = await requireCatalog(world.table);
    const wanted = options.off ? undefined : reportScheduleOf({ ...options, out }, old.schedule);
    const catalog = await editCatalog(world, { schedule: wanted });
    await printCatalog(world, catalog);
    if (wanted && options.now) {
      const faults = await sendReport(world, catalog, wanted, world.clock.nowMs());
      for (const fault of faults) say(fault);
      if (faults.length) process.exitCode = 1;
      else for (const place of wanted.places) say(`The report was written to ${place}.`);
      await deliverPending(world, { onAttempt: sayAttempt });
    }
    if (wanted && !options.stack) say('The schedule is kept while "wrapwatch run" or "wrapwatch serve" is running.');
  });
}

export const show = (options: StoreOptions): Promise<void> =>
  withWorld({ ...options, onlyReads: true }, async (world) => printCatalog(world, await requireCatalog(world.table)));

async function printCatalog(world: World, catalog: Catalog): Promise<void> {
  const { currency, tax, rates, when, notify, schedule: report, paused } = catalog;
  const { own, shops } = await watchNamesOf(world, catalog);
  const lines = {
    Products: catalog.ownWatchId
      ? `the rows of "${own ?? "a watch that was removed"}"`
      : `${counted((await readProducts(world.table)).length, "product")} from a sheet`,
    Watches: shops.join(", "),
    Prices: [currency && `in ${currency}`, tax && `${tax} tax`].filter(Boolean).join(", "),
    Rates: typeof rates === "object" ? `your own, from ${rates.source}` : rates === ECB_RATES ? "the ECB's" : rates,
    When: when.join("; "),
    Alerts: notify.map(labelOf).join(", "),
    Report:
      report &&
      `${report.cron} (${report.timezone}), as ${report.formats.join(" and ")}, to ${[...report.channels.map(labelOf), ...report.places].join(", ")}`,
    Paused: paused && 'it sends nothing until "wrapwatch catalog edit --resume"',
  };
  for (const [label, text] of Object.entries(lines)) if (text) print(`  ${label.padEnd(10)}${text}`);
}

export function remove(options: StoreOptions & { yes?: boolean }): Promise<void> {
  return withWorld(options, async (world) => {
    await requireCatalog(world.table);
    if (!options.yes && !process.stdin.isTTY)
      throw new InputError("Add --yes to remove the catalogue without being asked.");
    if (!options.yes && !(await saysYes("Forget the catalogue, its rules and your answers on links?")))
      return say("Nothing was removed.");
    await removeCatalog(world);
    print('The catalogue is removed. Its watches go on; they have the tag "catalog".');
  });
}
