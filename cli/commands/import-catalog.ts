import { counted } from "../../shared/app/basics.ts";
import { InputError } from "../../shared/app/errors.ts";
import {
  COLUMN_MEANINGS,
  COLUMN_ROLES,
  type ColumnRole,
  type Imported,
  importCatalog,
  type ProductSheet,
  readNewPages,
  readProductSheet,
} from "../../shared/app/import-catalog.ts";
import type { TypedSettings } from "../../shared/app/settings.ts";
import { type ChoiceOptions, choicesFrom } from "../input/catalog.ts";
import { readInput } from "../input/files.ts";
import type { StoreOptions } from "../input/options.ts";
import { withWorld } from "../input/world.ts";
import { pageProgress } from "../print/progress.ts";
import { table } from "../print/table.ts";
import { print, printProse, say } from "../print/terminal.ts";
import { textOfReasons } from "../wording/command-line.ts";
import { concludeEdit } from "./catalog.ts";

type Options = ChoiceOptions &
  Omit<TypedSettings, keyof ChoiceOptions> &
  StoreOptions & { column?: string[]; dryRun?: boolean };

const MOST_WARNINGS = 20;

export async function importSheet(file: string, options: Options): Promise<void> {
  const choices = await choicesFrom(options);
  const sheet = await readProductSheet(await readInput(file), file, {
    currency: choices.currency,
    roles: rolesFrom(options.column),
  });
  printSheet(sheet);
  if (options.dryRun) return say("Nothing was stored.");
  const { every, cron, timezone, delay, ignoreRobots, render, tag, keep } = options;
  const settings = { every, cron, timezone, delay, ignoreRobots, render, tag, keep };
  await withWorld(options, async (world) => {
    const imported = await importCatalog(world, { sheet, choices, settings });
    printImported(imported);
    if (imported.shops.some(({ added }) => added))
      say('Reading the new pages. Ctrl-C loses nothing: "wrapwatch run" carries on.');
    const { left, failed } = await readNewPages(world, imported, pageProgress());
    if (failed) say(`${counted(failed, "page")} gave no offer. "wrapwatch show WATCH" says why.`);
    if (left) say(`The other ${counted(left, "page")} will be read on the schedule.`);
    if (imported.warning) say(textOfReasons(imported.warning));
    await concludeEdit(world, imported.catalog);
  });
  say('"wrapwatch report" shows where you stand.');
}

function rolesFrom(given: string[] = []): Record<string, ColumnRole> {
  const entries = given.map((text) => {
    const [, header, role = ""] = /^(.+)=\s*(\w+)\s*$/.exec(text) ?? [];
    if (header && (COLUMN_ROLES as readonly string[]).includes(role.toLowerCase())) return [header, role.toLowerCase()];
    throw new InputError(`--column takes HEADER=ROLE, not "${text}". The roles are ${COLUMN_ROLES.join(", ")}.`);
  });
  return Object.fromEntries(entries);
}

function printSheet({ products, columns, warnings }: ProductSheet): void {
  print(`Found ${counted(products.length, "product")}:\n`);
  print(
    table(
      ["column", "taken for"],
      columns.map(({ header, role }) => [header, COLUMN_MEANINGS[role]]),
      { indent: "  " },
    ),
  );
  const has = (role: ColumnRole): boolean => columns.some((column) => column.role === role);
  if (!has("price")) say("No column was taken for your price. Name one with --column 'HEADER=price'.");
  for (const warning of warnings.slice(0, MOST_WARNINGS)) say(warning);
  if (warnings.length > MOST_WARNINGS) say(`And ${counted(warnings.length - MOST_WARNINGS, "more such cell")}.`);
}

function printImported({ products, added, repriced, removed, shops }: Imported): void {
  const counts = [added && `${added} new`, repriced && `${repriced} repriced`, removed && `${removed} removed`].filter(
    Boolean,
  );
  printProse(`\nThe catalogue has ${counted(products, "product")}: ${counts.join(", ") || "no price has changed"}.`);
  const lines = shops.map(({ shop, watch, pages, added: fresh, dropped }) => [
    ...[shop, watch.name, String(pages)],
    [fresh && `${fresh} new`, dropped && `${dropped} dropped`, watch.paused && "paused"].filter(Boolean).join(", "),
  ]);
  if (lines.length) print(`\n${table(["shop", "watch", "pages", ""], lines, { indent: "  " })}`);
}
