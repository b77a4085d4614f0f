import { z } from "zod";
import { InputError } from "../errors.ts";
import type { Destination } from "../ports/destination.ts";

const MANIFEST_FORMAT = 1;

const Day = z.iso.date();
const Written = z.strictObject({ file: z.string(), records: z.int(), digest: z.string() });

/** What a destination holds of one watch. It is written after the files that it names. */
const Manifest = z.strictObject({
  format: z.literal(MANIFEST_FORMAT),
  watch: z.string(),
  /** Everything before this time is exported. Null until a run has finished. */
  until: z.iso.datetime().nullable(),
  /** The day that each kind of work goes on from. `audit` compares the older changes with the store. */
  next: z.strictObject({ changes: Day, snapshots: Day, audit: Day }),
  changes: z.record(Day, Written),
  snapshots: z.record(Day, Written),
});
export type Manifest = z.infer<typeof Manifest>;

const Newer = z.object({ format: z.number().gt(MANIFEST_FORMAT) });

export const FIRST_DAY = "1970-01-01";

export const emptyManifest = (watch: string, firstSnapshot: string): Manifest => ({
  format: MANIFEST_FORMAT,
  watch,
  until: null,
  next: { changes: FIRST_DAY, snapshots: firstSnapshot, audit: FIRST_DAY },
  changes: {},
  snapshots: {},
});

const nameOf = (watchId: string): string => `manifests/${watchId}.json`;

export async function readManifest(destination: Destination, watchId: string): Promise<Manifest | undefined> {
  const text = await destination.read(nameOf(watchId));
  if (text === undefined) return undefined;
  const value = await Promise.resolve(text)
    .then(JSON.parse)
    .catch(() => undefined);
  const manifest = Manifest.safeParse(value);
  if (manifest.success) return manifest.data;
  const problem = Newer.safeParse(value).success
    ? "was written by a newer wrapwatch. Upgrade this one to export there."
    : "is damaged. Delete it, and the watch's changes will be exported again.";
  throw new InputError(`${destination.locate(nameOf(watchId))} ${problem}`);
}

export async function writeManifest(destination: Destination, watchId: string, manifest: Manifest): Promise<void> {
  await destination.write(nameOf(watchId), [Buffer.from(`${JSON.stringify(manifest, null, 1)}\n`)]);
}
