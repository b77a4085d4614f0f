import type { z } from "zod";
import { InputError } from "../errors.ts";
import { type ReaderName, type StoredWrapper, WRAPPER_FORMAT } from "../model/reader.ts";
import type { DataWrapper } from "./data/wrapper.ts";
import { dataWrapperSchema } from "./data/wrapper-file.ts";
import type { Wrapper as PageWrapper } from "./examples/wrapper/wrapper.ts";
import { examplesWrapperSchema } from "./examples/wrapper/wrapper-file.ts";
import type { TextWrapper } from "./text/wrapper.ts";
import { textWrapperSchema } from "./text/wrapper-file.ts";

/** A wrapper that can be kept in a file. */
export type Wrapper = PageWrapper | DataWrapper | TextWrapper;

const SCHEMAS = new Map<unknown, z.ZodType<Wrapper>>([
  ["data", dataWrapperSchema],
  ["text", textWrapperSchema],
]);

export const readerOfFile = ({ reader = "examples" }: StoredWrapper): ReaderName => reader;

/** Checks a wrapper that comes from outside: a file, or a caller of the library. */
export function parseWrapper(value: unknown, source: string): Wrapper {
  const { format, reader } = (value ?? {}) as Partial<Record<"format" | "reader", unknown>>;
  if (typeof format === "number" && format > WRAPPER_FORMAT)
    throw new InputError(`${source} has format ${format}, from a newer wrapwatch. Upgrade this one to use it.`);
  const parsed = (SCHEMAS.get(reader) ?? examplesWrapperSchema).safeParse(value);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new InputError(`${source} is not a wrapper (${issue?.path.join(".") || "top"}: ${issue?.message}).`, {
    remedy: { do: "learn" },
  });
}
