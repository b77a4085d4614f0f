// Files of rows, changes and prices.

import { z } from "zod";
import { MEDIA_TYPES } from "../../exports/formats/formats.ts";
import { exportAcross, exportable, exportOf, fileNameOf } from "../../exports/stream.ts";
import { someWatches } from "../../history/select.ts";
import { CSV_DIALECTS, EXPORT_FORMATS } from "../../model/export.ts";
import { watchNamed } from "../../store/watches.ts";
import { isoOf } from "../../time.ts";
import * as scheduled from "../scheduled-exports.ts";
import { Flag, Nothing, OneWatch, PERIOD, placeOf, SOME_WATCHES, Text } from "./inputs.ts";
import { periodOf } from "./reading.ts";
import { Count, Note, Removed, Texts, Time } from "./shapes.ts";
import { downloading, useCase } from "./use-case.ts";

export const ExportFormat = z.enum(EXPORT_FORMATS).default("csv");

const EXPORT = {
  data: z.enum(["rows", "changes", "prices"]).default("rows").describe("prices: every price that each row has had."),
  format: ExportFormat,
  dialect: z.enum(CSV_DIALECTS).optional().describe("Who reads the CSV. By default excel."),
  ...PERIOD,
};

export const exportWatch = downloading({
  summary: "Download a watch's rows, changes or price history",
  input: OneWatch.extend(EXPORT),
  mediaTypes: Object.values(MEDIA_TYPES),
  async run({ world }, input) {
    const [watch, request] = [await watchNamed(world.table, input.watch), { ...input, period: periodOf(world, input) }];
    await exportable(world, [watch], request);
    const { bytes } = await exportOf(world, watch, request);
    return { name: fileNameOf(watch, request), mediaType: MEDIA_TYPES[request.format], bytes };
  },
});

export const exportWatches = downloading({
  summary: "Download the rows, changes or price history of several watches as one file",
  input: z.strictObject({ ...SOME_WATCHES, ...EXPORT }),
  mediaTypes: Object.values(MEDIA_TYPES),
  async run({ world }, input) {
    const request = { ...input, period: periodOf(world, input) };
    const watches = await exportable(world, await someWatches(world, input), request);
    const { bytes } = await exportAcross(world, watches, request);
    return { name: `${request.data}.${request.format}`, mediaType: MEDIA_TYPES[request.format], bytes };
  },
});

const OneExport = z.strictObject({ export: Text.describe("The scheduled export's name.") });

const timeOf = (ms: number | null): string | null => (ms === null ? null : isoOf(ms));

export const listExports = useCase({
  summary: "List the scheduled exports, and how each last went",
  input: Nothing,
  output: z.object({
    exports: z.array(
      z.object({
        ...{ name: z.string(), choices: scheduled.TYPED_EXPORT, paused: z.boolean() },
        ...{ next: Time.nullable(), lastWritten: Time.nullable() },
        failures: Count.describe("Since it was last written."),
        error: Note,
      }),
    ),
  }),
  run: async ({ world }) => ({
    exports: (await scheduled.listExports(world)).map(({ nextMs, lastWrittenMs, ...listed }) => ({
      ...listed,
      next: timeOf(nextMs),
      lastWritten: timeOf(lastWrittenMs),
    })),
  }),
});

export const setExport = useCase({
  summary: "Schedule an export, or replace all the choices of one",
  description: "Over the API, out must be an s3:// address.",
  input: OneExport.extend(scheduled.TYPED_EXPORT.shape),
  output: z.object({ change: z.enum(["added", "changed", "unchanged"]) }),
  run: async (session, { export: name, ...typed }) => ({
    change: await scheduled.setExport(session.world, name, { ...typed, out: placeOf(session, typed.out) }),
  }),
});

export const pauseExport = useCase({
  summary: "Pause or resume a scheduled export",
  input: OneExport.extend({ paused: z.boolean() }),
  output: z.object({ paused: z.boolean() }),
  async run({ world }, { export: name, paused }) {
    await scheduled.pauseExport(world, name, paused);
    return { paused };
  },
});

export const runExport = useCase({
  summary: "Run a scheduled export now",
  description: "An export that fails is an answer like any other: look at its error.",
  input: OneExport.extend({ force: Flag.describe("Replace a file that is not as wrapwatch left it.") }),
  output: z.object({
    ...{ at: Time, place: z.string(), files: Count, records: Count },
    stale: Texts.describe("The watches whose rows may be out of date."),
    error: Note,
  }),
  async run({ world, signal }, { export: name, force }) {
    const { atMs, place, files, records, stale, error } = await scheduled.runExport(world, name, { force, signal });
    return { at: isoOf(atMs), place, files, records, stale, error };
  },
});

export const removeExport = useCase({
  summary: "Stop an export for good, and leave its files",
  input: OneExport,
  output: Removed,
  async run({ world }, { export: name }) {
    await scheduled.removeExport(world, name);
    return { removed: name };
  },
});
