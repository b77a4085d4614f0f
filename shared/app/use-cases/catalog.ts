// The owner's products, and the choices that go with them.

import { z } from "zod";
import { deliverPending } from "../../alerts/outbox/deliver.ts";
import { InputError } from "../../errors.ts";
import { COLUMN_ROLES } from "../../files/product-columns.ts";
import { readProductSheet } from "../../files/product-sheet.ts";
import { type Catalog, REPORT_FILES, type ReportSchedule } from "../../model/catalog.ts";
import { settingsFrom } from "../../model/typed-settings.ts";
import type { World } from "../../ports/world.ts";
import { sendReport as send } from "../../products/scheduled-report.ts";
import { reasonText } from "../../reasons.ts";
import { readCatalog, readProducts, requireCatalog } from "../../store/catalog.ts";
import * as choosing from "../catalog.ts";
import { planImport, readNewPages, importCatalog as storeSheet } from "../import-catalog.ts";
import { ratesIn, ratesText } from "../typed-rates.ts";
import { bytesOf, Channels, Flag, GivenFile, Nothing, OneWatch, placeOf, Rules, someSettings, Text } from "./inputs.ts";
import { Count, Note, Texts, Warnings } from "./shapes.ts";
import { type Session, useCase } from "./use-case.ts";

const Tax = z.enum(["with", "without"]);

export const Rates = z
  .string()
  .max(8000)
  .describe('"ecb", an address, or a line such as "USD 1.08" for each currency.');

const CHOICES = {
  currency: Text.nullish().describe("What a bare $ or a bare number means."),
  tax: Tax.nullish().describe("Whether your prices include tax."),
  rates: Rates.nullish(),
  when: Rules.optional().describe('Alert on these: "undercut", "undercut by 5%", "below map".'),
  notify: Channels.optional(),
};

const Schedule = z
  .strictObject({
    at: Text.describe("The time of day. By default 08:00."),
    cron: Text.describe("Other times instead."),
    timezone: Text,
    notify: Channels,
    out: z.array(Text).max(20).describe("s3:// addresses to write the files to. The library also takes folders."),
    format: z.array(z.enum(REPORT_FILES)).min(1),
  })
  .partial();

const Edit = z.strictObject({
  ...CHOICES,
  paused: Flag.describe("Send no alerts or reports."),
  report: Schedule.nullish().describe("When and where the report is sent. Null sends no more."),
});

export type CatalogEdit = z.output<typeof Edit>;

const ShownCatalog = z
  .object({
    source: z
      .union([z.object({ watch: Note }), z.object({ products: Count })])
      .describe("The watch whose rows are the products, or else the number of the sheet's."),
    ...{ currency: Note, tax: Tax.nullable(), rates: Note, when: Texts, notify: Texts, paused: z.boolean() },
    report: z
      .object({
        ...{ cron: z.string(), timezone: z.string(), channels: Texts, places: Texts },
        formats: z.array(z.enum(REPORT_FILES)),
      })
      .nullable(),
  })
  .meta({ id: "Catalog" });

export type ShownCatalog = z.output<typeof ShownCatalog>;

export const WithCatalog = z.object({ catalog: ShownCatalog });
export const NoCatalog = z.object({ catalog: z.null() });

export async function shownCatalog(world: World, catalog: Catalog): Promise<ShownCatalog> {
  const { ownWatchId, currency = null, tax = null, rates, when, notify, paused, schedule = null } = catalog;
  const source = ownWatchId
    ? { watch: (await choosing.watchNamesOf(world, catalog)).own ?? null }
    : { products: (await readProducts(world.table)).length };
  return { source, currency, tax, rates: rates ? ratesText(rates) : null, when, notify, paused, report: schedule };
}

/** Only what is given is a member, since one that is undefined is taken away. */
const choicesOf = async ({
  currency,
  tax,
  rates,
  when,
  notify,
  paused,
}: CatalogEdit): Promise<choosing.CatalogChoices> => ({
  ...(currency !== undefined && { currency: currency ? settingsFrom({ currency }).currency : undefined }),
  ...(tax !== undefined && { tax: tax ?? undefined }),
  ...(rates !== undefined && { rates: rates === null ? undefined : await ratesIn(rates) }),
  ...(when && { when: [...new Set(when)] }),
  ...(notify && { notify: [...new Set(notify)] }),
  ...(paused !== undefined && { paused }),
});

function scheduleOf(session: Session, given: z.output<typeof Schedule>, { schedule }: Catalog): ReportSchedule {
  const out = given.out?.map((place) => placeOf(session, place));
  return choosing.reportScheduleOf({ ...given, out }, schedule);
}

export const catalog = useCase({
  summary: "Get the catalogue's source, currency, rules and scheduled report",
  input: Nothing,
  output: z.object({ catalog: ShownCatalog.nullable() }),
  async run({ world }) {
    const stored = await readCatalog(world.table);
    return { catalog: stored ? await shownCatalog(world, stored) : null };
  },
});

export const editCatalog = useCase({
  summary: "Change the catalogue's rules, channels or currency, or schedule its report",
  input: Edit,
  output: WithCatalog,
  async run(session, edit) {
    const [{ world }, { report }] = [session, edit];
    const old = await requireCatalog(world.table);
    const timed = report !== undefined && { schedule: report ? scheduleOf(session, report, old) : undefined };
    const edited = await choosing.editCatalog(world, { ...(await choicesOf(edit)), ...timed });
    return { catalog: await shownCatalog(world, edited) };
  },
});

export const useOwnShop = useCase({
  summary: "Take the catalogue's products from a watch of your own shop",
  input: OneWatch.extend(CHOICES),
  output: WithCatalog,
  run: async ({ world }, input) => ({
    catalog: await shownCatalog(world, await choosing.useOwnShop(world, input.watch, await choicesOf(input))),
  }),
});

export const importCatalog = useCase({
  summary: "Load your products and competitors' addresses from CSV or xlsx, and read the new pages",
  input: z.strictObject({
    file: GivenFile,
    columns: z.record(Text, z.enum(COLUMN_ROLES)).optional().describe("Roles by header, where the guess is wrong."),
    ...CHOICES,
    settings: someSettings("every", "cron", "timezone", "delay", "ignoreRobots", "render", "tag", "keep")
      .optional()
      .describe("For the shops' watches."),
    dryRun: Flag.describe("Say how the sheet is read, and store nothing."),
  }),
  output: z.object({
    ...{ isStored: z.boolean(), products: Count, added: Count, repriced: Count, removed: Count },
    columns: z.array(z.object({ header: z.string(), role: z.enum(COLUMN_ROLES) })),
    shops: z.array(z.object({ shop: z.string(), pages: Count, watch: z.string().optional() })),
    left: Count.describe("The pages that are left to the schedule."),
    failed: Count.describe("The pages that gave no offer."),
    warnings: Warnings,
  }),
  async run({ world, wording, progress }, { file, columns: roles, settings = {}, dryRun, ...given }) {
    const choices = await choicesOf(given);
    const sheet = await readProductSheet(bytesOf(file), file.name, { currency: choices.currency, roles });
    const { replacesOwnShop: _, ...plan } = await planImport(world, sheet);
    const planned = { ...plan, isStored: false, columns: sheet.columns, left: 0, failed: 0, warnings: sheet.warnings };
    if (dryRun) return planned;
    const imported = await storeSheet(world, { sheet, choices, settings });
    return {
      ...{ ...planned, ...(await readNewPages(world, imported, progress)), isStored: true },
      shops: imported.shops.map(({ shop, pages, watch }) => ({ shop, pages, watch: watch.name })),
      warnings: [...sheet.warnings, ...(imported.warning ? [reasonText(wording, imported.warning)] : [])],
    };
  },
});

export const sendReport = useCase({
  summary: "Send the scheduled report now",
  input: Nothing,
  output: z.object({ faults: Texts.describe("The places that it could not be written to, and why.") }),
  async run({ world, onAttempt }) {
    const stored = await requireCatalog(world.table);
    if (!stored.schedule) throw new InputError("No report is scheduled, so it has nowhere to go. Schedule one first.");
    const faults = await send(world, stored, stored.schedule, world.clock.nowMs());
    await deliverPending(world, { onAttempt });
    return { faults };
  },
});

export const removeCatalog = useCase({
  summary: "Forget the catalogue, its rules and your answers on links, and keep its watches",
  input: Nothing,
  output: NoCatalog,
  async run({ world }) {
    await choosing.removeCatalog(world);
    return { catalog: null };
  },
});
