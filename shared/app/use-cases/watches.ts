// Adding, showing, changing and removing watches.

import { z } from "zod";
import { failedDeliveries } from "../../alerts/outbox/failures.ts";
import { listenersOf } from "../../alerts/outbox/named-channels.ts";
import { worded } from "../../alerts/summary.ts";
import { overviewOf } from "../../history/overview.ts";
import { settingsFrom } from "../../model/typed-settings.ts";
import type { Watch } from "../../model/watch.ts";
import type { World } from "../../ports/world.ts";
import { parseWrapper } from "../../readers/wrapper-files.ts";
import { reasonText } from "../../reasons.ts";
import { columnsOf } from "../../store/archive.ts";
import { setPaused } from "../../store/jobs.ts";
import { isNameTaken, watchNamed } from "../../store/watches.ts";
import { addWatch } from "../add.ts";
import { applyEdit, changesNothing } from "../edit.ts";
import { removeWatch } from "../manage.ts";
import { checkName, type NewWatch, nameTaken, validated } from "../new-watch.ts";
import { detailsOf, listed, watchRecords } from "../records.ts";
import { cookiesIn, forgetUnusedSecrets } from "../secrets.ts";
import { planTypedEdit } from "../typed-edit.ts";
import {
  Address,
  addressesIn,
  Cookies,
  Flag,
  GivenFile,
  GivenSettings,
  Names,
  Nothing,
  OneWatch,
  StoredSettings,
  TEACHING,
  Text,
  teachingOf,
} from "./inputs.ts";
import {
  Count,
  Field,
  fieldsOf,
  Listed,
  Note,
  Removed,
  Row,
  ShopSource,
  Status,
  Texts,
  Warnings,
  Wrapper,
} from "./shapes.ts";
import { type Session, streaming, useCase } from "./use-case.ts";

const PREVIEWED_ROWS = 10;

const listedNow = async ({ world, wording }: Session, name: string): Promise<z.output<typeof Listed>> =>
  listed(wording, await overviewOf(world, await watchNamed(world.table, name)));

const Adding = z.strictObject({
  name: Text.describe("Up to 64 letters, digits, dots, dashes and underscores."),
  url: Address.optional().describe("The page or, with the setting sitemap, the shop."),
  urls: z.array(Address).optional().describe("Several pages that are built alike."),
  urlsFile: GivenFile.optional().describe("A list or a sheet of such addresses."),
  ...TEACHING,
  key: Names.min(1).optional().describe("The fields that tell rows apart. By default they are inferred."),
  learnFrom: Address.optional().describe("A similar page to learn from, where this one is empty today."),
  wrapper: Wrapper.optional(),
  cookies: Cookies.optional(),
  settings: GivenSettings.optional(),
});

async function newWatchOf(input: z.output<typeof Adding>): Promise<NewWatch> {
  const { name, url, urls = [], key, learnFrom, wrapper, cookies } = input;
  return validated({
    ...{ name, key, learnFrom },
    urls: [...(url === undefined ? [] : [url]), ...urls, ...(await addressesIn(input.urlsFile))],
    teaching: await teachingOf(input),
    wrapper: wrapper && parseWrapper(wrapper, "wrapper"),
    settings: settingsFrom(input.settings ?? {}),
    cookies: cookies === undefined ? undefined : cookiesIn(cookies),
  });
}

/** `addWatch` would take up a shop of that name that is still being read, and give it the new settings. */
async function checkFree(world: World, { name }: { name: string }): Promise<void> {
  checkName(name);
  if (await isNameTaken(world, name)) throw nameTaken(name);
}

async function ifUnheard({ world }: Session, watch: Watch): Promise<string[]> {
  const isHeard = (await listenersOf(world, watch, "rows")).length > 0;
  return isHeard ? [] : ["Nobody is told of its changes. Give a channel with the setting notify."];
}

export const add = useCase({
  summary: "Add a watch of a page, a list of pages or a whole shop, and read its first rows",
  description:
    "With no examples, it finds the page's product, list or text by itself. If it cannot, nothing is stored.",
  input: Adding,
  output: Listed.extend({
    key: Texts,
    fields: z.array(Field),
    preview: z.array(Row).describe(`Its first ${PREVIEWED_ROWS} rows.`),
    unread: Count.describe("The addresses that are left for the schedule to read first."),
    warnings: Warnings,
  }),
  async precheck(world, input) {
    settingsFrom(input.settings ?? {});
    await checkFree(world, input);
  },
  async run(session, input) {
    const { world, wording, progress } = session;
    const request = await newWatchOf(input);
    await checkFree(world, request);
    const { watch, summary, preview, unread, warning } = await addWatch(world, request, progress);
    const { status, reason } = worded(wording, summary);
    return {
      ...(await listedNow(session, watch.name)),
      ...{ status, reason, key: watch.key, fields: fieldsOf(await columnsOf(world, watch)) },
      ...{ preview: preview.rows.slice(0, PREVIEWED_ROWS), unread },
      warnings: [...(warning ? [reasonText(wording, warning)] : []), ...(await ifUnheard(session, watch))],
    };
  },
});

export const list = streaming({
  summary: "List the watches by name",
  input: Nothing,
  item: Listed.extend({ failedAlerts: Count }),
  async *run({ world, wording }) {
    yield* watchRecords(world, wording, await failedDeliveries(world));
  },
});

const Version = z.looseObject({ atMs: z.number(), origin: z.enum(["added", "repaired", "taught", "markup"]) });
const PastCheck = z.looseObject({
  ...{ id: z.string(), url: z.string(), atMs: z.number(), status: Status, reason: Note, wrapperVersion: Count },
  ...{ rows: Count, added: Count, removed: Count, changed: Count },
});

export const show = useCase({
  summary: "Get a watch's addresses, settings, wrapper, versions and recent checks",
  input: OneWatch,
  output: Listed.extend({
    ...{ urls: Texts, key: Texts, source: ShopSource, settings: StoredSettings },
    wrapperVersion: Count,
    pinned: z.boolean().describe("No repair replaces the version in use."),
    versions: z.array(Version).describe("The first is version 1."),
    wrapper: Wrapper,
    checks: z.array(PastCheck).describe("The last that found news or failed, newest first."),
  }),
  async run({ world, wording }, { watch }) {
    const details = await detailsOf(world, wording, await overviewOf(world, await watchNamed(world.table, watch)));
    return {
      ...details,
      versions: details.versions.map((version) => ({ ...version })),
      wrapper: details.wrapper as z.output<typeof Wrapper>,
      checks: details.checks.map((check) => ({ ...check })),
    };
  },
});

export const Editing = OneWatch.extend({
  name: Text.optional().describe("A new name."),
  paused: Flag,
  settings: GivenSettings.optional(),
  urls: z.array(Address).optional().describe("Addresses in place of those that it has."),
  addUrls: z.array(Address).optional(),
  dropUrls: z.array(Address).optional(),
  key: Names.min(1, "Choose a column that tells rows apart").optional().describe("The fields that tell rows apart."),
  rename: z.record(Text, Text).optional().describe("New names for columns, by their old ones."),
  drop: Names.optional().describe("Columns to stop reading. Their history is hidden."),
  restore: Names.optional().describe("Dropped columns to read again."),
  cookies: z
    .union([Cookies, z.literal(false)])
    .optional()
    .describe("False empties its cookie jars."),
  keepsAccess: Flag.describe("Its headers, logins and the like may go to a new origin too."),
});

export const edit = useCase({
  summary: "Change a watch's name, settings, addresses, key or columns, and keep its history",
  input: Editing,
  output: Listed,
  async run(session, { watch: name, cookies, ...changes }) {
    const { world } = session;
    const typed = { ...changes, cookies: typeof cookies === "string" ? cookiesIn(cookies) : cookies };
    const plan = await planTypedEdit(world, await watchNamed(world.table, name), typed);
    // Before the edit, so that a secret which it lets go of is still there if it is undone.
    await forgetUnusedSecrets(world, plan.after.settings);
    if (!changesNothing(plan)) await applyEdit(world, plan);
    return listedNow(session, plan.after.name);
  },
});

const pausing = (summary: string, isPaused: boolean) =>
  useCase({
    summary,
    input: OneWatch,
    output: Listed,
    async run(session, { watch }) {
      await setPaused(session.world, watch, isPaused);
      return listedNow(session, watch);
    },
  });

export const pause = pausing("Stop a watch's scheduled checks", true);
export const resume = pausing("Restart a paused watch's scheduled checks", false);

export const remove = useCase({
  summary: "Remove a watch with its history and archived pages",
  input: OneWatch,
  output: Removed,
  async run({ world }, { watch }) {
    await removeWatch(world, watch);
    await forgetUnusedSecrets(world);
    return { removed: watch };
  },
});
