// The watch file, and other tools' files as one.

import { z } from "zod";
import { applyPlan, planApply } from "../apply.ts";
import { importWatches as convert } from "../import-watches.ts";
import { filesIn, readWatchFile } from "../read-watch-file.ts";
import { watchFileSchema as schemaOfFile } from "../watch-file-schema.ts";
import { writeWatchFile } from "../write-watch-file.ts";
import { Address, bytesOf, Flag, GivenFile, Nothing, placeOf, Text } from "./inputs.ts";
import { Count, Note, Texts, Warnings } from "./shapes.ts";
import { useCase } from "./use-case.ts";

const Step = z.object({
  kind: z.enum(["channel", "watch", "catalog", "links", "export"]),
  name: z.string(),
  line: Count.optional(),
  action: z.enum(["create", "update", "unchanged", "remove", "leave"]).describe("leave: stored, and not in the file."),
  remarks: Texts,
});

export const apply = useCase({
  summary: "Create and update what a watch file holds: watches, channels, the catalogue and exports",
  description: "A file with a mistake changes nothing. A step that fails stops no other, so look at failed.",
  input: z.strictObject({
    file: GivenFile,
    files: z.array(GivenFile).optional().describe("The files that it names, each under its path as it is written."),
    prune: Flag.describe("Remove what is not in the file, watches with their history."),
    dryRun: Flag.describe("Give the plan, and fetch and store nothing."),
  }),
  output: z.object({
    steps: z.array(Step.extend({ details: Texts })).describe("The plan."),
    outcomes: z.array(Step.extend({ status: z.enum(["done", "failed", "skipped"]), rows: Count.optional() })),
    failed: Count,
  }),
  async run(session, { file, files = [], prune, dryRun }) {
    const { world, wording, progress } = session;
    const read = filesIn(Object.fromEntries(files.map((one) => [one.name, bytesOf(one)])));
    const place = (out: string): string => placeOf(session, out);
    const wanted = await readWatchFile({ name: file.name, bytes: bytesOf(file), wording, read, place });
    const plan = await planApply(world, wanted, { prune });
    return { steps: plan.steps, ...(dryRun ? { outcomes: [], failed: 0 } : await applyPlan(plan, progress)) };
  },
});

export const watchFile = useCase({
  summary: "Write all watches, channels, the catalogue and exports as a watch file",
  input: Nothing,
  output: z.object({ text: z.string().describe("YAML that names no other file."), warnings: Warnings }),
  async run({ world }) {
    const { text, warnings } = await writeWatchFile(world);
    return { text, warnings };
  },
});

export const watchFileSchema = useCase({
  summary: "Get the JSON Schema of a watch file, for editors",
  input: Nothing,
  output: z.record(z.string(), z.unknown()),
  run: async () => ({ ...schemaOfFile() }),
});

export const importWatches = useCase({
  summary: "Turn urlwatch's jobs or a changedetection.io backup into a watch file, to give to apply",
  description: "It adds no watch. The secrets that it finds are kept in the store, and the file refers to them.",
  input: z.strictObject({
    file: GivenFile.describe("urls.yaml, urls.txt, a backup's zip, or url-watches.json."),
    config: GivenFile.optional().describe("urlwatch.yaml, with the reporters and the jobs' defaults."),
    every: Text.optional().describe("The interval for jobs that have none."),
    apprise: Address.optional().describe("An Apprise API server, for channels of the kinds that wrapwatch lacks."),
  }),
  output: z.object({
    text: z.string().describe("The watch file."),
    ...{ tool: z.enum(["urlwatch", "changedetection.io"]), watches: Count, channels: Count },
    leftOut: z.array(
      z.object({
        ...{ watch: Note, key: z.string(), why: z.string() },
        isWhole: z.boolean().describe("The whole job is left out for it."),
      }),
    ),
    secrets: Texts.describe("The names of those that were kept."),
  }),
  async run({ world }, { file, config, every, apprise }) {
    const request = { fileName: file.name, config: config && bytesOf(config), every, apprise };
    const { secrets, ...imported } = await convert(bytesOf(file), { ...request, keeper: world.secrets?.keeper });
    return { ...imported, secrets: Object.keys(secrets) };
  },
});
