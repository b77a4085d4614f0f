import { decodeText, refusalAt } from "../../files/source.ts";
import { isMembers, type Members, parsedOrText } from "../../json.ts";
import { Fields } from "../carry/fields.ts";
import { type BackupFiles, NEW_INDEX, OLD_INDEX } from "./files.ts";

/** Either layout of a backup, in one shape. A watch or a tag whose file is damaged is undefined. */
export interface Backup {
  watches: [id: string, watch: Members | undefined][];
  tags: Map<string, Fields | undefined>;
  settings: Fields;
  application: Fields;
  requests: Fields;
  /** A file's members, or undefined if there is none or it is damaged. */
  json(path: string): Members | undefined;
  has(path: string): boolean;
  headersIn(path: string): [string, string][];
}

/** Python writes these, though JSON has no such numbers. */
const NOT_A_NUMBER = /(?<=": )(?:NaN|-?Infinity)(?=,?$)/gm;

/** The parser's own message would quote the text, which may hold a password. */
function parsed(text: string): Members | undefined {
  const value = parsedOrText(text.replace(NOT_A_NUMBER, "null"));
  return isMembers(value) ? value : undefined;
}

export function backupIn(files: BackupFiles, fileName: string): Backup {
  const textOf = (path: string): string =>
    decodeText(files.get(path) ?? Buffer.of(), files.size > 1 ? `${fileName}: ${path}` : fileName, { scraped: true });
  const json = (path: string): Members | undefined => parsed(textOf(path));
  const each = (name: string): Backup["watches"] =>
    [...files.keys()].flatMap((path) =>
      path.split("/")[1] === name ? [[path.split("/")[0] as string, json(path)]] : [],
    );
  const name = files.has(NEW_INDEX) ? NEW_INDEX : OLD_INDEX;
  const refusal = (fault: string) => refusalAt(fileName, undefined, fault);
  if (!files.has(name))
    throw refusal(`this is no backup of changedetection.io: it has no ${NEW_INDEX} or ${OLD_INDEX}.`);
  const index = json(name);
  if (!index) throw refusal(`${files.size > 1 ? `its ${name}` : "it"} is cut short, or is not JSON.`);
  const inIndex = Object.entries(new Fields(index).mapping("watching"));
  const filed = name === NEW_INDEX ? each("watch.json").sort(byAge) : [];
  const watches = filed.length
    ? filed
    : inIndex.map(([id, one]): Backup["watches"][0] => [id, isMembers(one) ? one : undefined]);
  if (!watches.length) throw refusal("there are no watches in it. Give the whole backup: its zip, or its folder.");
  const settings = new Fields(index).within("settings");
  const application = settings.within("application");
  const tags = [...Object.entries(application.mapping("tags")), ...(name === NEW_INDEX ? each("tag.json") : [])];
  return {
    ...{ watches, settings, application, json },
    requests: settings.within("requests"),
    tags: new Map(tags.map(([id, tag]) => [id, isMembers(tag) ? new Fields(tag) : undefined])),
    has: (path) => files.has(path),
    headersIn: (path) =>
      [...textOf(path).matchAll(/^[ \t]*([^#:\s][^:\n]*):(.*)$/gm)].map(([, header = "", value = ""]) => [
        header,
        value,
      ]),
  };
}

/** So that two watches with one title are numbered alike at every import. */
const byAge = ([a, one]: Backup["watches"][0], [b, other]: Backup["watches"][0]): number =>
  Number(one?.date_created ?? 0) - Number(other?.date_created ?? 0) || (a < b ? -1 : 1);
