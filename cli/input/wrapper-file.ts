import type { Wrapper } from "../../shared/app/pages.ts";
import { readInput } from "./files.ts";

/** `advice` is for a file that is no wrapper at all. */
export async function readWrapper(file: string, advice?: string): Promise<Wrapper> {
  const { readWrapperFile } = await import("../../shared/app/wrapper-file.ts");
  return readWrapperFile(await readInput(file), file, advice);
}
