import type { z } from "zod";
import { InputError } from "../errors.ts";
import { type ReaderName, type StoredWrapper, WRAPPER_FORMAT } from "../model/reader.ts";
import type { DataWrapper } from "./data/wrapper.ts";
import { dataWrapperSchema } from "./data/wrapper-file.ts";
import type { Wrapper as PageWrapper } from "./examples/wrapper/wrapper.ts";
import { examplesWrapperSchema } from "./examples/wrapper/wrapper-file.ts";
import { offersWrapperSchema } from "./offers/wrapper/wrapper-file.ts";
import type { TextWrapper } from "./text/wrapper.ts";
import { textWrapperSchema } from "./text/wrapper-file.ts";

/** A wrapper that can be kept in a file. */
export type Wrapper = PageWrapper | DataWrapper | TextWrapper;

const SCHEMAS = new Map<unknown, z.ZodType<StoredWrapper>>([
  ["offers", offersWrapperSchema],
  ["data", dataWrapperSchema],
  ["text", textWrapperSchema],
]);

export const readerOfFile = ({ reader = "examples" }: StoredWrapper): ReaderName => reader;

/** Checks a wrapper that comes from outside: a file, or a caller of the library. */
export function parseWrapper(value: unknown, source: string): Wrapper {
  const wrapper = parseAnyWrapper(value, source);
  if (wrapper.reader !== "offers") return wrapper as Wrapper;
  throw new InputError(`${source} holds what a watch of offers was taught, and is only for a watch file.`);
}

/** Also one of offers, which reads no page by itself. What a watch has noted beside it is passed over. */
export function parseAnyWrapper(value: unknown, source: string): StoredWrapper {
  const { watch, ...rest } = (value ?? {}) as Partial<Record<"format" | "reader" | "watch", unknown>>;
  const { format, reader } = rest;
  if (typeof format === "number" && format > WRAPPER_FORMAT)
    throw new InputError(`${source} has format ${format}, from a newer wrapwatch. Upgrade this one to use it.`);
  const parsed = (SCHEMAS.get(reader) ?? examplesWrapperSchema).safeParse(watch ? rest : value);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new InputError(`${source} is not a wrapper (${issue?.path.join(".") || "top"}: ${issue?.message}).`, {
    remedy: { do: "learn" },
  });
}
