import { decodeBuffer } from "encoding-sniffer";
import { InputError } from "../errors.ts";
import { parseWrapper, type Wrapper } from "../readers/wrapper-files.ts";

/** `advice` is for a file that is no wrapper at all. */
export function readWrapperFile(bytes: Buffer, file: string, advice?: string): Wrapper {
  let json: unknown;
  try {
    json = JSON.parse(decodeBuffer(bytes, { defaultEncoding: "utf-8", maxBytes: 3 }));
  } catch {
    const message = `${file} is not a wrapper, since it is not JSON.`;
    throw advice ? new InputError(`${message} ${advice}`) : new InputError(message, { remedy: { do: "learn" } });
  }
  return parseWrapper(json, file);
}
