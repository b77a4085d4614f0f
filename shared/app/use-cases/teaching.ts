// Correcting a watch's wrapper, and its history.

import { z } from "zod";
import { InputError } from "../../errors.ts";
import { parseWrapper } from "../../readers/wrapper-files.ts";
import type { Example } from "../../values/value.ts";
import { replaceWrapper as replaceWith } from "../borrowed.ts";
import { unpin as allowRepairs, rollBack } from "../manage.ts";
import { replay as replayGaps } from "../replay.ts";
import { applyTeaching, proposeTeaching } from "../teach.ts";
import { Address, completed, EXAMPLES, Examples, Excluded, examplesOf, Flag, OneWatch } from "./inputs.ts";
import { Count, Difference, Row, Wrapper } from "./shapes.ts";
import { useCase } from "./use-case.ts";

const Version = z.int().min(1);
const InUse = z.object({ version: Version.describe("The version of the wrapper that is now in use.") });

/** Each is read alone, since a field that one leaves out is not thereby empty. */
const eachAlone = (examples: Example[] = [], option: string): Example[] =>
  examples.flatMap((example) => completed([example], option));

const Teaching = OneWatch.extend({
  ...EXAMPLES,
  notRows: Examples.optional().describe("Records that are no rows, each by values that single it out."),
  empty: Flag.describe("Accept that the list is truly empty."),
  accept: Flag.describe("Take unsure values as they are read, and new terms as they are."),
  select: z.string().max(2000).optional().describe("The part that a text watch reads. Empty for the main text."),
  exclude: Excluded,
  page: Address.optional().describe("Which of the watch's addresses is meant. By default the first that fails."),
  dryRun: Flag.describe("Show what would differ, and store nothing."),
});

export const teach = useCase({
  summary: "Correct a watch with a missed or misread row, or accept its page as it is",
  input: Teaching,
  output: InUse.extend({
    isStored: z.boolean(),
    rows: z.array(Row).describe("What the page then gives."),
    differences: z.array(Difference).describe("How those differ from the rows that stood."),
  }),
  async run({ world }, { watch, examplesFile, empty, accept, select, exclude, page: url, dryRun, ...given }) {
    const examples = [...(await examplesOf({ examplesFile })), ...eachAlone(given.examples, "examples")];
    const notRows = eachAlone(given.notRows, "notRows");
    if (
      [examples.length || notRows.length, empty, accept, (select ?? exclude) !== undefined].filter(Boolean).length !== 1
    )
      throw new InputError("Say what to learn in one way: with examples and notRows, or empty, accept or select.");
    const proposal = await proposeTeaching(world, watch, { examples, notRows, empty, accept, select, exclude, url });
    const { wrapperVersion: version } = dryRun ? proposal.context.watch : await applyTeaching(world, proposal);
    const differences = proposal.differences.map(({ kind, rowId, before, after }) => ({ kind, rowId, before, after }));
    return { version, isStored: !dryRun, rows: proposal.preview.rows, differences };
  },
});

export const replaceWrapper = useCase({
  summary: "Give a watch another wrapper: one that is given, or one learned from a similar page",
  input: OneWatch.extend({
    wrapper: Wrapper.optional(),
    learnFrom: Address.optional().describe("A page that is built like the watch's own, and has the examples."),
    ...EXAMPLES,
  }),
  output: InUse,
  async run({ world }, { watch, wrapper, learnFrom, ...given }) {
    const teaching = { examples: await examplesOf(given) };
    if (!wrapper === !learnFrom || (wrapper && teaching.examples.length))
      throw new InputError("Give either a wrapper, or learnFrom with any examples.");
    const lender = { wrapper: wrapper && parseWrapper(wrapper, "wrapper"), learnFrom };
    return { version: (await replaceWith(world, watch, { ...lender, teaching })).wrapperVersion };
  },
});

export const rollback = useCase({
  summary: "Return to an earlier wrapper, and keep repairs from replacing it",
  input: OneWatch.extend({ version: Version.optional().describe("By default the one before that in use.") }),
  output: InUse,
  run: async ({ world }, { watch, version }) => ({ version: await rollBack(world, watch, version) }),
});

export const unpin = useCase({
  summary: "Let repairs replace the wrapper in use again",
  input: OneWatch,
  output: z.object({ pinned: z.literal(false) }),
  async run({ world }, { watch }) {
    await allowRepairs(world, watch);
    return { pinned: false as const };
  },
});

export const replay = useCase({
  summary: "Fill in the history from the pages that were archived while a watch was broken",
  input: OneWatch.extend({ version: Version.optional().describe("The wrapper to use. By default the one in use.") }),
  output: z.object({
    pages: Count.describe("The archived pages of failed checks."),
    read: Count,
    changes: Count.describe("The changes that the history now has for those gaps."),
    waiting: Count.describe("The pages of a gap that has not ended, which cannot be filled yet."),
    unread: z.array(z.object({ pages: Count, why: z.string() })),
  }),
  run: ({ world }, { watch, version }) => replayGaps(world, watch, version),
});
