// Rows, changes, and where they came from.

import { z } from "zod";
import { InputError } from "../../errors.ts";
import { rowHistory, withdrawnOf } from "../../history/history.ts";
import type { Period } from "../../history/period.ts";
import { parsePeriod } from "../../history/period.ts";
import { pickRow } from "../../history/pick.ts";
import { someWatches } from "../../history/select.ts";
import { type Provenance, provenanceOfChange } from "../../history/source.ts";
import type { Watch } from "../../model/watch.ts";
import type { World } from "../../ports/world.ts";
import { watchNamed } from "../../store/watches.ts";
import { changeRecords, checkRow, entriesOf, rowRecords } from "../records.ts";
import { provenanceOfWords, sourceBytes, sourceRecord } from "../source.ts";
import { inOnePiece } from "./download.ts";
import { Flag, OneWatch, PERIOD, TAGS, Text } from "./inputs.ts";
import { ChangeKind, Count, Difference, Note, ObservationKind, Row, Texts, Time, Value } from "./shapes.ts";
import { downloading, streaming, useCase } from "./use-case.ts";

const Selection = z.strictObject({
  watch: Text.optional().describe("One watch's name. With neither this nor tags, all."),
  ...TAGS,
});

const selected = (world: World, { watch, tags }: z.output<typeof Selection>): Promise<Watch[]> =>
  someWatches(world, { watches: watch === undefined ? undefined : [watch], tags });

export const periodOf = ({ clock }: World, { since, until }: z.output<z.ZodObject<typeof PERIOD>>): Period =>
  parsePeriod(since, until, clock.nowMs());

const RowWords = Text.optional().describe("A row's key or id, or words of its name.");

export const rows = streaming({
  summary: "Stream every current row of a watch, of those with a tag, or of all",
  input: Selection,
  item: z
    .record(z.string(), z.union([Value, Texts, z.literal(true)]))
    .describe(
      "A row's values. It also has _watch unless one watch was named, _page if a watch has several, _unsure with the " +
        "fields that stand as last known, and _stale if its page's last check failed.",
    ),
  async *run({ world }, input) {
    yield* rowRecords(world, await selected(world, input), { namesWatch: input.watch === undefined, marksStale: true });
  },
});

export const CHANGE_FILTER = {
  ...PERIOD,
  kind: z.array(ChangeKind).min(1).optional().describe("Only changes of these kinds."),
  row: RowWords,
};

export const changes = streaming({
  summary: "Stream the rows that came, went or changed, oldest first",
  input: Selection.extend(CHANGE_FILTER),
  item: Difference.extend({
    watch: z.string().optional().describe("Unless one watch was named."),
    ...{ id: z.string(), at: Time, key: z.string(), url: z.string() },
  }),
  async *run({ world }, { kind: kinds, row, ...input }) {
    const [period, watches] = [periodOf(world, input), await selected(world, input)];
    await checkRow(world, watches, row);
    yield* changeRecords(world, watches, { ...period, kinds, row }, input.watch === undefined);
  },
});

const Entry = z.object({
  at: Time,
  kind: z.enum([...ObservationKind.options, "unsure", "new-terms", "gap", "withdrawn"]),
  row: Row.nullable(),
  unsure: Texts.optional().describe("The fields that stand as last known from here on."),
  changeId: Note,
  gap: z
    .object({ until: Time.nullable(), status: z.string(), reason: Note, checks: Count })
    .optional()
    .describe("A time in which its page could not be read."),
});

export const history = useCase({
  summary: "Get the values that a row has had, found by its key or name",
  input: OneWatch.extend({
    row: RowWords,
    ...PERIOD,
    withdrawn: Flag.describe("Also the values that a mistaken wrapper read, and a correction withdrew."),
  }),
  output: z.object({ ref: z.string(), title: z.string(), url: z.string(), entries: z.array(Entry) }),
  async run({ world, wording }, input) {
    const [period, watch] = [periodOf(world, input), await watchNamed(world.table, input.watch)];
    const { ref, title, url } = await pickRow(world, watch, input.row);
    const withdrawn = input.withdrawn ? await withdrawnOf(world, watch, ref, period) : [];
    return { ref, title, url, entries: entriesOf(wording, await rowHistory(world, watch, ref, period), withdrawn) };
  },
});

const Subject = z.strictObject({
  change: Text.optional().describe("A change's id. Give this, or a watch."),
  watch: Text.optional(),
  row: RowWords,
  at: Text.optional().describe("For a row, the values that it had then. By default now."),
});

function provenanceOf(world: World, { change, watch, row, at }: z.output<typeof Subject>): Promise<Provenance> {
  if (change === undefined && watch !== undefined) return provenanceOfWords(world, watch, { row, at });
  if (change !== undefined && (watch ?? row ?? at) === undefined) return provenanceOfChange(world, change);
  throw new InputError("Give either a change's id alone, or a watch with a row.");
}

const Page = z
  .object({
    ...{ url: z.string(), at: Time, sha256: z.string(), charset: Note },
    bytes: Count.nullable().describe("Its size, or null if it is no longer kept."),
    fromCatalogue: z.boolean().optional(),
  })
  .nullable();

export const source = useCase({
  summary: "Find the archived page that a change or a row was read from, and the one before",
  input: Subject,
  output: z.object({
    watch: z.string(),
    changeId: Note,
    at: Time,
    kind: ObservationKind,
    key: z.string(),
    page: Page,
    before: Page,
  }),
  run: async ({ world }, input) => sourceRecord(world, await provenanceOf(world, input)),
});

/** A site's page must never be shown as one of the console's own. */
const BYTES = "application/octet-stream";

export const sourcePage = downloading({
  summary: "Download the exact bytes of the archived page that a change or a row was read from",
  input: Subject.extend({ before: Flag.describe("The page of the values before.") }),
  mediaTypes: [BYTES],
  async run({ world }, input) {
    const { capture, bytes } = await sourceBytes(world, await provenanceOf(world, input), input.before);
    return { name: capture.hash, mediaType: BYTES, bytes: inOnePiece(bytes) };
  },
});
