import { PageError } from "../../errors.ts";
import type { RawPage } from "../../model/reader.ts";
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
  const bytes = input.pages.reduce((sum, page) => sum + page.bytes.length, 0);
  const learns = name === "repair" || name === "learn";
  const pooled = pool?.run({ name, input: { ...input, pages: input.pages.map(forPosting) }, bytes, learns });
  const result = pooled ? ((await pooled) as JobResult) : (await loadJobs()).doJob({ name, input });
  if ("refusal" in result) throw new PageError(result.refusal.message, result.refusal);
  return result.output as ReturnType<Jobs[Name]>;
}

/** Bytes are posted with all of the memory that they are a view of, which may be many times their size. */
function forPosting({ bytes, url, charset, currency, next, atMs }: RawPage): RawPage {
  const isWhole = bytes.length === bytes.buffer.byteLength;
  return { bytes: isWhole ? bytes : new Uint8Array(bytes), url, charset, currency, next, atMs };
}
