import { checkedAddress, type RawPage } from "../../shared/app/basics.ts";
import { InputError, PageError } from "../../shared/app/errors.ts";
import { lazyFetcher, localSecrets, systemClock } from "../../shared/app/network.ts";
import { checkedPageFile } from "../../shared/app/pages.ts";
import { settingsFrom, type TypedSettings } from "../../shared/app/settings.ts";
import { Visitor } from "../../shared/app/visitor.ts";
import { say } from "../print/terminal.ts";
import { textOfError, textOfReasons } from "../wording/command-line.ts";
import { fetchingFrom } from "./fetching.ts";
import { type CookieOptions, completedAddress, cookiesFrom, readInput } from "./files.ts";
import { homeFolder } from "./world.ts";

export type FetchOptions = TypedSettings & CookieOptions;

export interface PageOptions extends FetchOptions {
  url?: string;
}

/** A site may be given by its name alone. */
export const siteAddress = (text: string): string => checkedAddress(completedAddress(text));

/** Lends a visitor, who keeps each host's pace and each origin's cookies until the command ends. */
export async function withVisitor<Result>(
  options: FetchOptions,
  work: (visitor: Visitor) => Promise<Result>,
): Promise<Result> {
  const [settings, cookiesFor] = [fetchingFrom(options), await cookiesFrom(options)];
  const fetcher = await lazyFetcher(process.env);
  try {
    return await work(
      new Visitor(
        { fetcher, secrets: localSecrets(process.env, homeFolder()), clock: systemClock },
        settings,
        cookiesFor,
      ),
    );
  } finally {
    await fetcher.close();
  }
}

/** Lends a function that reads a PAGE argument, which is a file or an address. */
export function withPages<Result>(
  options: PageOptions,
  work: (open: (source: string) => Promise<RawPage>) => Promise<Result>,
): Promise<Result> {
  const fileUrl = options.url === undefined ? undefined : checkedAddress(options.url);
  const { currency } = settingsFrom({ currency: options.currency });
  return withVisitor(options, (visitor) =>
    work(async (source) => {
      if (!/^\w{3,}:\/\//.test(source))
        return checkedPageFile({ bytes: await readInput(source), url: fileUrl, currency }, source);
      const page = await visitor.page(checkedAddress(source));
      if (page.remark) say(textOfReasons(page.remark));
      return { ...page, currency };
    }),
  );
}

/** What `read` makes of each page in turn. One bad page does not stop the others. */
export async function* fromEachPage<Item>(
  sources: string[],
  open: (source: string) => Promise<RawPage>,
  read: (page: RawPage, source: string) => Iterable<Item>,
): AsyncIterable<Item> {
  for (const source of sources) {
    try {
      yield* read(await open(source), source);
    } catch (error) {
      if (!(error instanceof PageError || (error instanceof InputError && sources.length > 1))) throw error;
      say(textOfError(error));
      process.exitCode = 1;
    }
  }
}
