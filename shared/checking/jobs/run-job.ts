import { PageError } from "../../errors.ts";
import type { RawPage, Repair } from "../../model/reader.ts";
import type { KnownPage } from "../../model/reading.ts";
import type { World } from "../../ports/world.ts";
import type { JobResult, Jobs } from "./jobs.ts";

let jobs: Promise<typeof import("./jobs.ts")> | undefined;

/** A thread that has a pool may never need the readers. */
const loadJobs = (): NonNullable<typeof jobs> => (jobs ??= import("./jobs.ts"));

/** Does a job in the pool, or else here. Throws a `PageError` for pages past a limit. */
export async function runJob<Name extends keyof Jobs>(
  { pool }: Pick<World, "pool">,
  name: Name,
  input: Parameters<Jobs[Name]>[0],
): Promise<ReturnType<Jobs[Name]>> {
  const pooled = pool?.run({ name, input, learns: name === "repair" || name === "learn" });
  const result = pooled ? ((await pooled) as JobResult) : (await loadJobs()).doJob({ name, input });
  if ("refusal" in result) throw new PageError(result.refusal.message, result.refusal);
  return result.output as ReturnType<Jobs[Name]>;
}

export interface FailedPage {
  page: RawPage;
  known: KnownPage<unknown>;
}

/** A pool looks for a job's pages under `pages`, so what was known of them travels beside that. */
export const runRepair = (
  world: Pick<World, "pool">,
  broken: Omit<Parameters<Jobs["repair"]>[0], "pages" | "known">,
  failed: FailedPage[],
): Promise<Repair> =>
  runJob(world, "repair", {
    ...broken,
    pages: failed.map(({ page }) => page),
    known: failed.map(({ known }) => known),
  });
