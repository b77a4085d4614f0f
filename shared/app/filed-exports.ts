import { InputError } from "../errors.ts";
import type { World } from "../ports/world.ts";
import { CATALOG } from "../store/catalog.ts";
import { eachWatch, isNameTaken } from "../store/watches.ts";
import { collect } from "../streams.ts";
import { foldedName } from "../text.ts";
import { namedKeys } from "../watch-file/keys.ts";
import type { Planner } from "../watch-file/plan.ts";
import { type Reading, Section } from "../watch-file/section.ts";
import type { Tree } from "../watch-file/yaml.ts";
import { checkWatchComing } from "./apply-watches.ts";
import { changedLines } from "./edit-lines.ts";
import type { WatchFile } from "./read-watch-file.ts";
import {
  compareExport,
  listExports,
  pauseExport,
  removeExport,
  setExport,
  TYPED_EXPORT,
  type TypedExport,
} from "./scheduled-exports.ts";

// The scheduled exports of a watch file: how they are read, planned and written.

export const EXPORT = namedKeys(TYPED_EXPORT, "export");

export interface FiledExport {
  name: string;
  line: number;
  choices: TypedExport;
  paused: boolean;
}

export async function readFiledExport(reading: Reading, tree: Tree): Promise<FiledExport | undefined> {
  const item = new Section(reading, EXPORT, tree);
  const {
    name,
    paused = false,
    ...choices
  } = item.values as Partial<TypedExport & Pick<FiledExport, "name" | "paused">>;
  item.require("export", "name", "out");
  const out = choices.out && (await item.place("out", choices.out));
  return name && out && item.isSound ? { name, line: item.line, choices: { ...choices, out }, paused } : undefined;
}

export async function planExports(world: World, file: WatchFile, planner: Planner): Promise<void> {
  if (!file.exports) return;
  const stored = new Map((await listExports(world)).map((one) => [one.name, one]));
  for (const { name, line, choices, paused } of file.exports) {
    const old = stored.get(foldedName(name));
    stored.delete(foldedName(name));
    await planner.add({ kind: "export", name, line }, async () => {
      const { wanted, change } = await compareExport(world, name, choices);
      if (choices.watch) await checkWatchComing(world, file, planner, choices.watch);
      if (change === "unchanged" && paused === old?.paused) return { action: "unchanged" };
      if (change !== "unchanged") await checkTags(world, file, planner, wanted.choices.tag ?? []);
      const now = { ...wanted.choices, cron: wanted.cron, timezone: wanted.timezone, paused };
      const run = async (): Promise<undefined> => {
        await setExport(world, name, choices);
        await pauseExport(world, name, paused);
      };
      return {
        action: old ? "update" : "create",
        details: changedLines(old && { ...old.choices, paused: old.paused }, now),
        run,
      };
    });
  }
  for (const name of stored.keys()) planner.addOther("export", name, () => removeExport(world, name));
}

/** Refuses a tag that no watch will have. */
async function checkTags(
  world: World,
  { watches = [], catalog }: WatchFile,
  planner: Planner,
  tags: string[],
): Promise<void> {
  const staying = (await collect(eachWatch(world))).filter(
    ({ name }) => (planner.actionOn("watch", name) ?? "leave") === "leave",
  );
  const ofShops =
    catalog && catalog.watch === undefined ? [CATALOG, ...(catalog.settings.tag || []).map(foldedName)] : [];
  const known = new Set([...[...watches, ...staying].flatMap(({ settings }) => settings.tags), ...ofShops]);
  const unknown = tags.find((tag) => !known.has(tag));
  if (unknown) throw new InputError(`No watch has the tag "${unknown}", in the file or stored.`);
}

export async function exportEntries(
  world: World,
  place: (stored: string) => string,
  warnings: string[],
): Promise<object[]> {
  const entries: object[] = [];
  const tags = new Set((await collect(eachWatch(world))).flatMap(({ settings }) => settings.tags));
  for (const { name, choices, paused } of await listExports(world)) {
    if (choices.watch ? !(await isNameTaken(world, choices.watch)) : choices.tag?.some((tag) => !tags.has(tag)))
      warnings.push(`The export "${name}" is left out, since a watch or a tag that it names is gone.`);
    else entries.push({ name, ...choices, out: place(choices.out), paused: paused || undefined });
  }
  return entries;
}
