import { InputError } from "../errors.ts";
import type { FiledWrapper } from "../model/filed-wrapper.ts";
import { type RawPage, SOME_LEFT_OUT } from "../model/reader.ts";
import { READERS } from "./readers.ts";
import { readerOfFile } from "./wrapper-files.ts";

/** `key` names the wrapper in a watch file, and `instead` is the key that takes its place. */
export function doesNotFit(
  url: string | undefined,
  evidence: string,
  key = "wrapper",
  instead = "examples",
): InputError {
  return new InputError(
    `Its ${key} does not fit ${url}, which may have been redesigned. ${evidence} ` +
      `Replace "${key}" with "${instead}" from the page as it is now, and apply the file again.`,
  );
}

/** Why a wrapper from a file cannot be trusted on these pages, if it cannot. */
export function misfitOf({ wrapper, notes }: FiledWrapper, pages: RawPage[]): string | undefined {
  const usual = notes ? (notes.usual ?? []) : [SOME_LEFT_OUT];
  const misfits = READERS[readerOfFile(wrapper)].misfits?.(wrapper, pages);
  return misfits?.find(({ rule }) => !usual.includes(rule))?.evidence;
}
