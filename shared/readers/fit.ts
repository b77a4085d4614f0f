import { InputError } from "../errors.ts";
import type { FiledWrapper } from "../model/filed-wrapper.ts";
import { type RawPage, SOME_LEFT_OUT } from "../model/reader.ts";
import { READERS } from "./readers.ts";
import { readerOfFile } from "./wrapper-files.ts";

/** `key` names the wrapper in its watch file. */
export function doesNotFit(
  { wrapper }: FiledWrapper,
  url: string | undefined,
  evidence: string,
  key: "wrapper" | "follow-wrapper" = "wrapper",
): InputError {
  const fields = wrapper.fields.map(({ name }) => name).join(", ");
  const instead =
    wrapper.reader === "offers"
      ? '"kind: offers", apply the file again, and teach the price if it is misread'
      : `"${key === "wrapper" ? "examples" : "follow-example"}" of ${fields} from the page as it is now, and apply the file again`;
  return new InputError(
    `Its ${key} does not fit ${url}, which may have been redesigned. ${evidence} Replace "${key}" with ${instead}.`,
  );
}

/** Why a wrapper from a file cannot be trusted on these pages, if it cannot. */
export function misfitOf({ wrapper, notes }: FiledWrapper, pages: RawPage[]): string | undefined {
  const usual = notes ? (notes.usual ?? []) : [SOME_LEFT_OUT];
  const misfits = READERS[readerOfFile(wrapper)].misfits?.(wrapper, pages);
  return misfits?.find(({ rule }) => !usual.includes(rule))?.evidence;
}
