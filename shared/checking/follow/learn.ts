import { randomBytes } from "node:crypto";
import { InputError, OptionError } from "../../errors.ts";
import { parseInlineExamples } from "../../files/inline.ts";
import { formerNames } from "../../model/columns.ts";
import type { FiledWrapper } from "../../model/filed-wrapper.ts";
import type { Following } from "../../model/follow.ts";
import type { RawPage, StoredWrapper, WrapperField } from "../../model/reader.ts";
import type { Settings } from "../../model/settings.ts";
import type { Watch } from "../../model/watch.ts";
import { type FetchFailed, pageOrThrow } from "../../ports/fetcher.ts";
import type { World } from "../../ports/world.ts";
import { doesNotFit, misfitOf } from "../../readers/fit.ts";
import { IN_FILES, READERS, readerFor, readerOf } from "../../readers/readers.ts";
import { shapeOf } from "../../readers/traits.ts";
import { readerOfFile } from "../../readers/wrapper-files.ts";
import { newVersion } from "../../store/versions.ts";
import { inferType } from "../../values/infer.ts";
import { fieldFor } from "../../values/roles.ts";
import type { Example, Row } from "../../values/value.ts";
import { sharedCaptions } from "../jobs/captions.ts";
import { namesRow } from "../jobs/names-row.ts";
import { outlineOfPages } from "../jobs/outline.ts";
import { fetchNow } from "../read/fetch.ts";
import { fetchLinkedNow } from "./fetch.ts";

/** A list whose rows are to be followed, as its watch is or will be stored. */
export interface Followed extends Pick<Watch, "columns" | "id" | "reader" | "key" | "settings"> {
  wrapper: StoredWrapper;
  /** The address that its owner gave. */
  url: string;
  /** Takes the place of learning from the examples, which then only name the fields. */
  followWrapper?: FiledWrapper | undefined;
}

/** The examples must be on the first rows' pages, since each is fetched before anything is stored. */
const MOST_TAUGHT = 10;
/** Pages beyond the examples' own show which features of a page last. */
const LEAST_TAUGHT = 3;

export const followExamplesOf = ({ followExamples }: Settings): Example[] =>
  parseInlineExamples(followExamples, "followExample");

/** The fields that following would add to a list's, as far as can be told without a page. It refuses what cannot be. */
export function followedFields(list: Pick<Followed, "reader" | "settings" | "wrapper" | "columns">): WrapperField[] {
  if (!shapeOf(list, list.wrapper).isList || shapeOf(list, list.wrapper).kind === "text")
    throw new OptionError("follow", "is for a list whose rows link to pages of their own, and this is no such list.");
  const own = list.wrapper.fields;
  const taken = [...own.map(({ name }) => name), ...formerNames(list.columns)];
  const isTaken = (name: string): boolean => taken.some((one) => one.toLowerCase() === name.toLowerCase());
  const examples = followExamplesOf(list.settings);
  if (!examples.length)
    return READERS.offers
      .learn([], {})
      .fields.filter(({ name }) => !isTaken(name) && name !== "url" && !(name === "name" && fieldFor("title", own)))
      .map((field) => ({ ...field, optional: true }));
  const names = Object.keys(examples[0] as Example).filter((name) => !isTaken(name));
  if (!names.length)
    throw new OptionError("followExample", "names only fields that the list has already. Give them other names.");
  const samplesOf = (name: string): string[] => examples.flatMap((example) => example[name] || []);
  return names.map((name) => ({ name, type: inferType(name, samplesOf(name)), optional: true }));
}

/** Learns how to read the pages that a list's rows link to. Its page is fetched unless it is `given`. */
export async function learnFollowing(world: World, list: Followed, given?: RawPage): Promise<Following> {
  const names = followedFields(list).map(({ name }) => name);
  const examples = followExamplesOf(list.settings);
  const page = given ?? pageOrThrow(await fetchNow(world, list, { url: list.url, givenUrl: list.url }), list.url);
  const rows = rowsByLink(page, list);
  const byLink = await firstPagesOf(world, list, [...rows.keys()], examples);
  const pages = [...byLink.values()];
  const { reader, wrapper } = list.followWrapper ? fitted(list.followWrapper, pages) : learnedOn(pages, examples);
  const fields = wrapper.fields.filter(({ name }) => names.includes(name)).map((one) => ({ ...one, optional: true }));
  return {
    ...{ id: randomBytes(4).toString("hex"), reader, fields },
    // The list says which thing a page is about, so only its offers need telling apart.
    key: examples.length ? [] : READERS.offers.keyFor([], wrapper.fields),
    prices: shapeOf({ reader }, wrapper).prices.filter((name) => names.includes(name)),
    versions: [
      await newVersion(world, list.id, { wrapper, captions: sharedCaptions(reader, wrapper, pages) }, "added"),
    ],
    outline: examples.length ? outlineOfPages(pages) : [],
    namesRows: pages.length > 0 && [...byLink].every(([link, own]) => namesRow(own, rows.get(link) as Row)),
  };
}

type OwnPagesReader = Pick<Following, "reader"> & { wrapper: StoredWrapper };

function learnedOn(pages: RawPage[], examples: Example[]): OwnPagesReader {
  if (!examples.length) return { reader: "offers", wrapper: offersWrapper(pages) };
  const teaching = { examples, kind: "detail" } as const;
  const reader = readerFor(pages, teaching, IN_FILES);
  return { reader, wrapper: taught(() => READERS[reader].learn(pages, teaching), pages) };
}

function fitted(filed: FiledWrapper, pages: RawPage[]): OwnPagesReader {
  const { wrapper } = filed;
  const reader = readerOfFile(wrapper);
  const isBlind = pages.length > 0 && !READERS[reader].preview(wrapper, pages).rows.length;
  const misfit = isBlind ? "It finds no value there." : misfitOf(filed, pages);
  if (misfit) throw doesNotFit(filed, pages[0]?.url, misfit, "follow-wrapper");
  return { reader, wrapper };
}

function rowsByLink(page: RawPage, { wrapper, key, ...list }: Followed): Map<string, Row> {
  const reading = readerOf(list).read(page, { wrapper, key, version: { origin: "added" }, findsLinks: true });
  const notes = reading.kind === "rows" ? (reading.notes ?? []) : [];
  const links = notes.flatMap((note, at): [string, Row][] =>
    note?.link ? [[note.link, reading.rows[at] as Row]] : [],
  );
  if (reading.kind === "rows" && reading.rows.length && !links.length)
    throw new OptionError("follow", "finds no link in the rows. If they have one, add it to the examples as a column.");
  return new Map(links);
}

async function firstPagesOf(
  world: World,
  list: Followed,
  links: string[],
  examples: Example[],
): Promise<Map<string, RawPage>> {
  const byLink = new Map<string, RawPage>();
  let failure: [FetchFailed, string] | undefined;
  const isEnough = (pages: RawPage[]): boolean =>
    examples.length
      ? pages.length >= LEAST_TAUGHT &&
        (!!list.followWrapper ||
          READERS[readerFor(pages, { examples, kind: "detail" }, IN_FILES)].covers(pages, examples))
      : pages.some(hasOffer);
  for (const url of links.slice(0, MOST_TAUGHT)) {
    const fetched = await fetchLinkedNow(world, list, { url, givenUrl: list.url });
    if (fetched.ok) byLink.set(url, fetched);
    else failure ??= [fetched, url];
    if (isEnough([...byLink.values()])) break;
  }
  if (!byLink.size && failure) pageOrThrow(...failure);
  if (!byLink.size && examples.length && !list.followWrapper)
    throw new InputError("The list has no rows today, so there is no page to find the example on.", {
      remedy: { do: "learn-elsewhere" },
    });
  return byLink;
}

const hasOffer = (page: RawPage): boolean => READERS.offers.suits([page], {});

function offersWrapper(pages: RawPage[]): StoredWrapper {
  const wrapper = READERS.offers.learn(pages, {});
  if (!pages.length || pages.some(hasOffer)) return wrapper;
  throw new InputError(`The first rows' pages, such as ${pages[0]?.url}, show no offer.`, {
    remedy: { do: "give-follow-example" },
  });
}

function taught(learn: () => StoredWrapper, pages: RawPage[]): StoredWrapper {
  try {
    return learn();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`On the first ${pages.length} rows' own pages, from ${pages[0]?.url}: ${error.message}`);
  }
}
