import type { Following } from "../../model/follow.ts";
import type { RawPage, ReaderName, StoredWrapper } from "../../model/reader.ts";
import { READERS } from "../../readers/readers.ts";
import { type Reason, reason } from "../../reasons.ts";
import { quoted } from "../../text.ts";

// A page that is read for the first time has no earlier reading to be tested against. The labels of its like must do.

type Captions = Record<string, string[]>;

/** By field, the label that it has on all of these pages. */
export function sharedCaptions(reader: ReaderName, wrapper: StoredWrapper, pages: RawPage[]): Captions {
  const [first = {}, ...others] = pages.map((page) => READERS[reader].captionsOn?.(wrapper, page));
  const isShared = ([name, [caption]]: [string, string[]]): boolean =>
    others.length > 0 && others.every((other) => other?.[name]?.[0] === caption);
  return Object.fromEntries(Object.entries(first).filter(isShared));
}

/** By field, why a page's value may be something else. Prices have their own tests, and many labels. */
export function mislabelledOn(
  page: RawPage,
  wrapper: StoredWrapper,
  follow: Following,
  watch: string,
): Map<string, Reason> {
  const usualOf = (name: string): string[] => follow.versions.flatMap(({ captions }) => captions?.[name] ?? []);
  const labelled = follow.fields.filter(({ name, type }) => type !== "money" && usualOf(name).length);
  const found = labelled.length ? READERS[follow.reader].captionsOn?.(wrapper, page) : undefined;
  const entries = labelled.flatMap(({ name }): [string, Reason][] => {
    const [caption] = found?.[name] ?? [];
    const usual = usualOf(name);
    // One may be the other's plural.
    if (!caption || usual.some((one) => caption.startsWith(one) || one.startsWith(caption))) return [];
    const evidence = `"${name}" would be read from under ${quoted(caption)}, where other pages have ${quoted(usual.at(-1) as string)}.`;
    return [[name, reason("new-caption", evidence, { do: "teach-follow", watch })]];
  });
  return new Map(entries);
}
