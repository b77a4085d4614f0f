import {
  type Cell,
  changesSheet,
  headlineOf,
  productsSheet,
  type Report,
  type Sheet,
  shopsSheet,
} from "../../shared/app/report.ts";
import { table } from "./table.ts";
import { print } from "./terminal.ts";

const MOST_CHANGES = 20;

const textOf = ({ text, note }: Cell): string => (text && note ? `${text} (${note})` : text || (note ?? ""));

const tableOf = ({ header, rows }: Sheet): string =>
  table(
    header,
    rows.map((cells) => cells.map(textOf)),
  );

export function printReport(shown: Report): void {
  const { lines, shops, changes } = shown;
  if (lines.length) print(`${tableOf(productsSheet(shown))}\n`);
  if (shops.length) print(`${tableOf(shopsSheet(shown))}\n`);
  if (changes.length)
    print(`Since yesterday:\n${tableOf(changesSheet({ ...shown, changes: changes.slice(0, MOST_CHANGES) }))}`);
  if (changes.length > MOST_CHANGES)
    print(`and ${changes.length - MOST_CHANGES} more, which the xlsx and html formats list`);
  print(`${changes.length ? "\n" : ""}${headlineOf(shown)}.`);
}
