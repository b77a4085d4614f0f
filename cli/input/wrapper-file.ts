import { InputError } from "../../shared/app/errors.ts";
import type { Wrapper } from "../../shared/app/pages.ts";
import { readInput } from "./files.ts";

/** `advice` is for a file that is no wrapper at all. */
export async function readWrapper(file: string, advice = '"wrapwatch learn" makes one.'): Promise<Wrapper> {
  const [{ decodeBuffer }, { parseWrapper }] = await Promise.all([
    import("encoding-sniffer"),
    import("../../shared/app/pages.ts"),
  ]);
  const text = decodeBuffer(await readInput(file), { defaultEncoding: "utf-8", maxBytes: 3 });
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw new InputError(`${file} is not a wrapper, since it is not JSON. ${advice}`);
  }
  return parseWrapper(json, file);
}
