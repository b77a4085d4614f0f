import { mkdtemp, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

/**
 * Gives a program that runs `path` and leaves no core dump. The packed browser often crashes as it closes, and Lambda
 * would keep each dump, of some 40 MB, on the function's small disk.
 */
export async function withoutCoreDumps(path: string): Promise<string> {
  const script = join(await mkdtemp(join(tmpdir(), "wrapwatch-")), "browser");
  await writeFile(script, `#!/bin/sh\nulimit -c 0\nexec '${path.replaceAll("'", "'\\''")}' "$@"\n`, { mode: 0o700 });
  return script;
}
