import { basename, dirname, extname } from "node:path";
import { REPORT_FILES, type ReportFile } from "../../shared/app/catalog.ts";
import { InputError } from "../../shared/app/errors.ts";
import { folderDestination } from "../../shared/app/exports.ts";
import {
  fileOfReport,
  headlineOf,
  notesOf,
  reportColumns,
  reportOf,
  requireCatalog,
  undercutOnly,
} from "../../shared/app/report.ts";
import { type ConversionOptions, conversionFrom } from "../input/catalog.ts";
import type { StoreOptions } from "../input/options.ts";
import { withWorld } from "../input/world.ts";
import { type Format, printRecords } from "../print/records.ts";
import { printReport } from "../print/report.ts";
import { print, say, write } from "../print/terminal.ts";
import { COMMAND_LINE } from "../wording/command-line.ts";

interface Options extends StoreOptions, ConversionOptions {
  format: Format | ReportFile;
  out?: string;
  undercut?: boolean;
}

const isFile = (format: string): format is ReportFile => (REPORT_FILES as readonly string[]).includes(format);

export async function report(options: Options): Promise<void> {
  const { out } = options;
  const format = out && options.format === "table" ? extname(out).slice(1).toLowerCase() : options.format;
  if (out && !isFile(format)) throw new InputError("--out writes a file that ends in .xlsx, .html or .csv.");
  if (format === "xlsx" && !out && process.stdout.isTTY)
    throw new InputError("A workbook needs a file. Add --out report.xlsx.");
  const conversion = await conversionFrom(options);
  const whole = await withWorld(options, async (world) =>
    reportOf(world, await requireCatalog(world.table), conversion),
  );
  const shown = options.undercut ? undercutOnly(whole) : whole;
  if (out) {
    await folderDestination(dirname(out)).write(basename(out), [
      await fileOfReport(shown, format as ReportFile, COMMAND_LINE),
    ]);
    print(`${out}: ${headlineOf(whole)}.`);
  } else if (format === "xlsx" || format === "html") await write(await fileOfReport(shown, format, COMMAND_LINE));
  else if (format === "table") printReport(shown);
  else
    await printRecords(shown.lines, format as Format, {
      table: { header: [], cells: () => [] },
      csv: reportColumns(shown),
    });
  for (const note of notesOf(whole, COMMAND_LINE)) say(note);
}
