import { Document, visit } from "yaml";
import { isHealthy, type World } from "../../shared/app/basics.ts";
import { listWatches, type Overview } from "../../shared/app/history.ts";
import { restateWatch } from "../../shared/app/restate.ts";
import { chosenSettings } from "../../shared/app/settings.ts";
import { byKey } from "../print/edit.ts";
import { FILE_FORMAT } from "./keys.ts";

/** What could drive or disguise a terminal, or would be refused as a wrong encoding. */
const UNSAFE = /[^\P{Cc}\n]|[\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff\ufffd]/gu;

/** Every stored watch as a watch file, with what would keep one of them from being created from it. */
export async function watchFileOf(world: World): Promise<{ text: string; warnings: string[] }> {
  const watches: object[] = [];
  const warnings: string[] = [];
  for await (const overview of listWatches(world)) watches.push(await entryOf(world, overview, warnings));
  return { text: yamlOf({ format: FILE_FORMAT, watches }), warnings };
}

async function entryOf(world: World, overview: Overview, warnings: string[]): Promise<object> {
  const { watch, summary } = overview;
  const { teaching, urls, key, isPartial } = await restateWatch(world, overview);
  const { kind, select, types = {}, examples } = teaching;
  const warn = (fact: string): number => warnings.push(`"${watch.name}": ${fact}`);
  if (examples && (!summary.rows || !isHealthy(summary.status)))
    warn("its last check gave no rows, so its examples may be out of date.");
  for (const name of Object.keys(types).filter((field) => !examples?.some((example) => example[field])))
    warn(
      `no example has a value for "${name}" now. To create the watch elsewhere, add one that has, or delete the field.`,
    );
  if (isPartial) warn('the file does not hold what was struck out with "teach --not".');
  return {
    name: watch.name,
    url: urls.length > 1 ? urls : urls[0],
    "learn-from": summary.rows ? undefined : watch.learnedFrom,
    kind,
    select,
    key,
    type: teaching.types,
    ...byKey(chosenSettings(watch.settings)),
    paused: watch.paused || undefined,
    examples,
  };
}

/** Text that any YAML reader would take for a number, a date or a boolean is quoted. */
function yamlOf(value: object): string {
  const document = new Document(value, { aliasDuplicateObjects: false, compat: "yaml-1.1" });
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value === "string" && (node.value.search(UNSAFE) >= 0 || /\n|^<<$/.test(node.value)))
        node.type = "QUOTE_DOUBLE";
    },
  });
  return document
    .toString({ lineWidth: 0, doubleQuotedMinMultiLineLength: Infinity })
    .replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
