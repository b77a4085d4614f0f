import { z } from "zod";
import { InputError } from "../errors.ts";
import type { FiledWrapper } from "../model/filed-wrapper.ts";
import type { StoredWrapper } from "../model/reader.ts";
import { parseAnyWrapper, parseWrapper, type Wrapper } from "../readers/wrapper-files.ts";
import { jsonIn } from "./json.ts";

const NOTES = z.strictObject({
  usual: z.array(z.string()).optional(),
  empty: z
    .union([z.boolean(), z.strictObject({ texts: z.array(z.string()), outline: z.array(z.number()) })])
    .optional(),
  pinned: z.boolean().optional(),
  formerColumns: z.array(z.string()).optional(),
});

function wrapperJsonIn(bytes: Buffer, file: string, advice?: string): unknown {
  const json = jsonIn(bytes);
  if (json !== undefined) return json;
  const message = `${file} is not a wrapper, since it is not JSON.`;
  throw advice ? new InputError(`${message} ${advice}`) : new InputError(message, { remedy: { do: "learn" } });
}

/** `advice` is for a file that is no wrapper at all. */
export const readWrapperFile = (bytes: Buffer, file: string, advice?: string): Wrapper =>
  parseWrapper(wrapperJsonIn(bytes, file, advice), file);

export function readFiledWrapper(bytes: Buffer, file: string): FiledWrapper {
  const json = wrapperJsonIn(bytes, file);
  const wrapper = parseAnyWrapper(json, file);
  const notes = NOTES.optional().safeParse((json as { watch?: unknown }).watch);
  if (notes.success) return { wrapper, notes: notes.data };
  throw new InputError(`${file} is damaged, or from a newer wrapwatch: its "watch" cannot be read.`);
}

/** A wrapper as a file has it. Equal wrappers have their members in one order, whichever way they came. */
export function filedForm(wrapper: StoredWrapper): object {
  const withoutFixed = (one: StoredWrapper): object =>
    JSON.parse(JSON.stringify(one.reader === "offers" ? { ...one, fields: undefined } : one));
  return withoutFixed(parseAnyWrapper(withoutFixed(wrapper), "Its wrapper"));
}
