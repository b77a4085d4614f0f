import { posix } from "node:path";
import { InputError } from "../errors.ts";
import { type OptionName, optionKey, type Wording } from "../reasons.ts";

/** A watch file, and all that it may reach. The core opens nothing by itself. */
export interface WatchFileSource {
  /** For messages. "-" is standard input. */
  name: string;
  bytes: Uint8Array;
  wording: Wording;
  /** A file that it names, by its path as it is written. Throws an `InputError` if there is none. */
  read(path: string): Promise<Uint8Array>;
  /** What to store for a place that reports or exports are written to. Throws an `InputError` to refuse it. */
  place?(out: string): string;
}

type Read = WatchFileSource["read"];

const notGiven: Read = (path) =>
  Promise.reject(new InputError(`Cannot read ${path}: it was not given with the watch file.`));

/** Named files that come with the watch file, by their paths. */
export function filesIn(files: Record<string, string | Uint8Array>, otherwise = notGiven): Read {
  const byPath = new Map(Object.entries(files).map(([path, content]) => [posix.normalize(path), content]));
  return async (path) => {
    const content = byPath.get(posix.normalize(path));
    if (content === undefined) return otherwise(path);
    return typeof content === "string" ? Buffer.from(content) : content;
  };
}

const key = (option: OptionName): string => `"${optionKey(option)}"`;

/** A face's words, but for the remedies that are carried out in the file. */
export const inFileTerms = ({ remedies }: Wording): Wording => ({
  option: optionKey,
  remedies: {
    ...remedies,
    set: ({ option }) => `It goes with ${key(option)}.`,
    raise: ({ option }) => `To read the rest, raise ${key(option)}.`,
    check: ({ option }) => `Check ${key(option)}.`,
    lower: ({ options }) => `Lower ${options.map(key).join(" or ")}.`,
    "use-reference": ({ option, example }) =>
      `Put it in an environment variable and give a reference, as in ${optionKey(option)}: '${example}'. ` +
      `On a stack, use \${ssm:/wrapwatch/secrets/NAME}.`,
    "give-addresses": () => 'Give the page to watch as "url", or a file of addresses as "urls".',
    "split-shop": () => 'Split it over several watches with "match".',
    "add-channel": ({ channel }) => `Add it under "channels:", as in "- {name: ${channel}, address: ADDRESS}".`,
  },
});
