// Exports that run on a schedule.
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { listenersOf } from "../alerts/outbox/named-channels.ts";
import { InputError, OptionError } from "../errors.ts";
import { lastingPlace, PIPE, planOf } from "../exports/plan.ts";
import { exportable } from "../exports/stream.ts";
import { selectWatches } from "../history/select.ts";
import {
  CSV_DIALECTS,
  EXPORT_FORMATS,
  type ExportChoices,
  SCHEDULED_EXPORT_FORMAT,
  type ScheduledExport,
} from "../model/export.ts";
import type { TypedTimes } from "../model/schedule.ts";
import { checkedTag } from "../model/settings.ts";
import { settingsFrom, timesOf } from "../model/typed-settings.ts";
import type { World } from "../ports/world.ts";
import { currentChoices, exportAddress, exportNamed, exportRecords, readExport, saveExport } from "../store/exports.ts";
import { foldedName, NAME_FORM } from "../text.ts";

export interface TypedExport extends ExportChoices, TypedTimes {}

export const TYPED_EXPORT = z.strictObject({
  watch: z.string().optional().describe("The watch to export."),
  tag: z.array(z.string()).optional().describe("Export the watches with one of these tags."),
  all: z.boolean().optional().describe("Export every watch."),
  changes: z.boolean().optional().describe("The changes, instead of the current rows."),
  prices: z.boolean().optional().describe("Every price that each row has had, instead of the current rows."),
  format: z.enum(EXPORT_FORMATS).optional().describe("By default that of the file's name, or else csv."),
  dialect: z.enum(CSV_DIALECTS).optional().describe("Who reads the CSV. By default excel."),
  out: z
    .string()
    .describe("A folder for a file each, or one file for all; either may be in S3. {date} is the day of the run."),
  since: z.string().optional().describe("The start of the period, counted at each run, such as 7d or yesterday."),
  until: z.string().optional().describe("The end of the period, counted at each run. A day is included."),
  partitioned: z.boolean().optional().describe("Keep Parquet tables of each day's changes and rows up to date."),
  force: z.boolean().optional().describe("Replace a file that is not as wrapwatch left it."),
  at: z.string().optional().describe("The time of day at which it runs. By default 08:00."),
  cron: z.string().optional().describe("Other times instead, such as 30 7 * * 1-5."),
  timezone: z.string().optional().describe("The time zone of its times and days. By default this machine's."),
}) satisfies z.ZodType<TypedExport>;

export type ExportChange = "added" | "changed" | "unchanged";

export interface ListedExport {
  name: string;
  /** As they would be typed to set it again. */
  choices: TypedExport;
  paused: boolean;
  nextMs: number | null;
  lastWrittenMs: number | null;
  /** The failures since it was last written, and the last one's cause. */
  failures: number;
  error: string | null;
}

type Wanted = Pick<ScheduledExport, "name" | "choices" | "cron" | "timezone">;

const MOST_EXPORTS = 100;

/** Adds an export, or replaces all its choices. A pause stays, and so does its time zone unless one is given. */
export async function setExport(world: World, name: string, typed: TypedExport): Promise<ExportChange> {
  const { wanted, change } = await compareExport(world, name, typed);
  if (change === "unchanged") return change;
  const plan = planOf(wanted.choices, world.clock.nowMs(), wanted.timezone);
  const watches = await exportable(world, await selectWatches(world, plan.selection), plan);
  const watchId = wanted.choices.watch === undefined ? undefined : watches[0]?.id;
  await saveExport(world, name, (old) => ({
    ...{ format: SCHEDULED_EXPORT_FORMAT, state: "active" as const, ...old },
    ...{ ...wanted, watchId, begun: undefined },
    // New choices may be the remedy, so one that was failing is tried again soon.
    failing: old?.failing && { ...old.failing, count: 1 },
  }));
  return change;
}

/** What `setExport` would store and do. The watch or tag need not exist yet. */
export async function compareExport(
  world: World,
  name: string,
  typed: TypedExport,
): Promise<{ wanted: Wanted; change: ExportChange }> {
  if (!NAME_FORM.test(name))
    throw new InputError(
      `"${name}" cannot name an export. Use up to 64 letters, digits, dots, dashes and underscores.`,
    );
  const old = await readExport(world.table, name);
  if (!old && (await exportRecords(world.table)).length >= MOST_EXPORTS)
    throw new InputError(`A store takes at most ${MOST_EXPORTS} scheduled exports. One can hold many watches.`);
  const times = timesOf(typed, old && { timezone: old.timezone });
  const choices = checkedChoices(world, typed);
  planOf(choices, world.clock.nowMs(), times.timezone);
  const wanted = { name: foldedName(name), choices, ...times };
  if (!old) return { wanted, change: "added" };
  const folded = (one: TypedExport): TypedExport => ({ ...one, watch: one.watch && foldedName(one.watch) });
  const isSame = isDeepStrictEqual(folded(await typedOf(world, old)), folded({ ...choices, ...times }));
  return { wanted, change: isSame ? "unchanged" : "changed" };
}

/** With only what is chosen, so that two ways of typing the same are equal. */
function checkedChoices(world: World, typed: TypedExport): ExportChoices {
  const { watch, all, changes, prices, format, dialect, since, until, partitioned, force } = typed;
  const tag = typed.tag?.length ? [...new Set(typed.tag.map(checkedTag))] : undefined;
  if ([watch !== undefined, tag, all].filter(Boolean).length !== 1)
    throw new InputError("An export is of one watch, of those with a tag, or of all. Choose one of the three.");
  if (typed.out === PIPE)
    throw new OptionError("out", "needs a folder or a file, since nobody reads a schedule's output.");
  const given = { watch, tag, all, changes, prices, format, dialect, since, until, partitioned, force };
  const chosen = Object.entries(given).filter(([, value]) => value !== undefined && value !== false);
  return { ...Object.fromEntries(chosen), out: lastingPlace(world, typed.out) };
}

async function typedOf({ table }: World, scheduled: ScheduledExport): Promise<TypedExport> {
  return { ...(await currentChoices(table, scheduled)), cron: scheduled.cron, timezone: scheduled.timezone };
}

export async function listExports(world: World): Promise<ListedExport[]> {
  const listed = (await exportRecords(world.table)).map(async ({ data, due }) => ({
    name: data.name,
    choices: await typedOf(world, data),
    paused: data.state !== "active",
    nextMs: due?.atMs ?? null,
    lastWrittenMs: data.lastWrittenMs ?? null,
    failures: data.failing?.count ?? 0,
    error: data.failing?.error ?? null,
  }));
  return Promise.all(listed);
}

/** Its files stay. */
export async function removeExport({ table }: World, name: string): Promise<void> {
  await exportNamed(table, name);
  await table.delete([exportAddress(name)]);
}

export async function pauseExport(world: World, name: string, paused: boolean): Promise<void> {
  const { choices } = await exportNamed(world.table, name);
  if (!paused) lastingPlace(world, choices.out);
  const state = paused ? "paused" : "active";
  await saveExport(world, name, (old) => (old && old.state !== state ? { ...old, state } : undefined));
}

/** Whether anyone would hear that an export has failed. */
export const isFailureHeard = async (world: World): Promise<boolean> =>
  (await listenersOf(world, { settings: settingsFrom({}) }, "health")).length > 0;

export { type ExportOutcome, runExport } from "../scheduling/exports.ts";
