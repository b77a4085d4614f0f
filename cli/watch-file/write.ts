import { Document, visit } from "yaml";
import { freshExamples } from "../../shared/app/fresh-examples.ts";
import { listWatches, type Overview } from "../../shared/history/overview.ts";
import { isHealthy } from "../../shared/model/records.ts";
import type { World } from "../../shared/ports/world.ts";
import { typesOf } from "../../shared/readers/examples/learn.ts";
import { isDetail } from "../../shared/readers/examples/wrapper/wrapper.ts";
import { wrapperOf } from "../../shared/store/archive.ts";
import { chosenSettings } from "../settings.ts";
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

async function entryOf(world: World, { watch, targets, summary }: Overview, warnings: string[]): Promise<object> {
  if (watch.readsOffers) {
    const urls = watch.shop ? [watch.shop.url] : targets.map(({ url }) => url);
    return {
      name: watch.name,
      url: urls.length > 1 ? urls : urls[0],
      ...chosenSettings(watch),
      paused: watch.paused || undefined,
    };
  }
  const wrapper = await wrapperOf(world, watch);
  const { examples, urls } = await freshExamples(world, watch, wrapper, targets);
  const warn = (fact: string): number => warnings.push(`"${watch.name}": ${fact}`);
  if (!summary.rows || !isHealthy(summary.status))
    warn("its last check gave no rows, so its examples may be out of date.");
  for (const { name } of wrapper.fields.filter((field) => !examples.some((example) => example[field.name])))
    warn(
      `no example has a value for "${name}" now. To create the watch elsewhere, add one that has, or delete the field.`,
    );
  if (wrapper.notRows.length) warn('the file does not hold what was struck out with "teach --not".');
  return {
    name: watch.name,
    url: urls.length > 1 ? urls : urls[0],
    kind: isDetail(wrapper) ? "detail" : "listing",
    key: watch.key,
    type: typesOf(wrapper),
    ...chosenSettings(watch),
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
