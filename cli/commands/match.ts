import { resolve } from "node:path";
import { counted } from "../../shared/app/basics.ts";
import { column } from "../../shared/app/columns.ts";
import { type ItemTable, matchItems, readItems } from "../../shared/app/match.ts";
import { readInput } from "../input/files.ts";
import type { FormatOptions } from "../input/options.ts";
import { type Columns, printRecords } from "../print/records.ts";
import { say } from "../print/terminal.ts";

type Item = ItemTable["items"][number];
type Link = { left: Item; right: Item; score: number; sure: boolean };

const COLUMNS: Columns<Link> = {
  table: {
    header: ["left", "name", "right", "name", "score", "link"],
    cells: ({ left, right, score, sure }) => [
      ...[left, right].flatMap(({ id, name }) => [String(id), name]),
      score.toFixed(2),
      sure ? "sure" : "likely",
    ],
  },
  csv: [
    column("left", ({ left }) => String(left.id)),
    column("right", ({ right }) => String(right.id)),
    column("score", ({ score }) => String(score)),
    column("sure", ({ sure }) => String(sure)),
    column("left_name", ({ left }) => left.name),
    column("right_name", ({ right }) => right.name),
  ],
};

async function itemsIn(file: string): Promise<Item[]> {
  const { items, warnings } = await readItems(await readInput(file), file);
  for (const warning of warnings) say(warning);
  return items;
}

export async function match(leftFile: string, rightFile: string, { format }: FormatOptions): Promise<void> {
  const lefts = await itemsIn(leftFile);
  const rights = resolve(leftFile) === resolve(rightFile) ? lefts : await itemsIn(rightFile);
  const links = matchItems(lefts, rights).map(
    (link): Link => ({ ...link, left: lefts[link.left] as Item, right: rights[link.right] as Item }),
  );
  if (format === "table" || format === "csv") await printRecords(links, format, COLUMNS);
  else
    await printRecords(
      links.map((link) => ({ ...link, left: link.left.id, right: link.right.id })),
      format,
    );
  if (format !== "table") return;
  const sure = links.filter((link) => link.sure).length;
  const linked = new Set(links.flatMap(({ left, right }) => [left, right]));
  const alone = lefts.filter((item) => !linked.has(item)).length;
  say(
    `${counted(sure, "sure link")}, ${links.length - sure} likely. No link for ${alone} of ${counted(lefts.length, "row")} on the left.`,
  );
}
