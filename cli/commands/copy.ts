import { existsSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { counted, sizeText, type World } from "../../shared/app/basics.ts";
import { InputError } from "../../shared/app/errors.ts";
import {
  abandonCopies,
  alertsLeftAt,
  type Copied,
  type CopiedCatalog,
  type CopiedExports,
  type CopyOptions,
  copyCatalog,
  copyExports,
  copyWatches,
} from "../../shared/app/operations.ts";
import type { StoreOptions } from "../input/options.ts";
import { type SelectionOptions, selectionFrom } from "../input/selection.ts";
import { homeFolder, withWorld } from "../input/world.ts";
import { jsonLine, print, printProse, say, write } from "../print/terminal.ts";
import { textOfError, textOfReasons } from "../wording/command-line.ts";

interface Options extends StoreOptions, SelectionOptions {
  to?: string;
  from?: string;
  move?: boolean;
  resume?: boolean;
  renameSecrets?: boolean;
  cookies: boolean;
  force?: boolean;
  abandon?: boolean;
  json?: boolean;
}

type Store = { stack?: string; folder?: string };

const CHECKED_AT = {
  source: "Checked at the source; the copy is paused.",
  destination: "Checked at the destination; the source is paused.",
  both: "Checked on both sides, and each sends its own alerts.",
  neither: "Paused on both sides.",
};

export async function copy(name: string | undefined, options: Options): Promise<void> {
  const [source, destination] = [storeOf(options.from, options), storeOf(options.to, options)];
  if (options.abandon) return abandon(name, destination, options);
  if (JSON.stringify(source) === JSON.stringify(destination))
    throw new InputError("The source and the destination are one store. Give another with --to or --from.");
  if (source.folder && !existsSync(join(source.folder, "wrapwatch.db")))
    throw new InputError(`There is no store in ${source.folder}. For a stack, write stack:NAME.`);
  // A stack's name without its prefix would otherwise move the watches to a folder where nothing checks them.
  if (options.move && /^[A-Za-z][\w-]*$/.test(options.to ?? "") && options.to !== "local")
    throw new InputError(`Write --to stack:${options.to} for a stack, or --to ./${options.to} for a folder.`);
  await withWorld({ ...source, onlyReads: !options.move }, (from) =>
    withWorld(destination, (to) => copyAll(from, to, name, destination, options)),
  );
}

function storeOf(given: string | undefined, { stack }: StoreOptions): Store {
  if (given === undefined && stack) return { stack };
  const named = /^stack:(.+)$/i.exec(given ?? "")?.[1];
  if (named) return { stack: named };
  if (given?.trim() === "" || /^[a-z][a-z\d]+:/i.test(given ?? ""))
    throw new InputError(`"${given}" is not a store. Give a folder, stack:NAME or local.`);
  const folder = resolve(given === undefined || given === "local" ? homeFolder() : given);
  return { folder: existsSync(folder) ? realpathSync(folder) : folder };
}

async function copyAll(from: World, to: World, name: string | undefined, at: Store, options: Options): Promise<void> {
  const asked: CopyOptions = {
    move: options.move,
    resume: options.resume,
    force: options.force,
    withoutCookies: !options.cookies,
    secretsIn: options.renameSecrets ? (at.stack ? "ssm" : "env") : undefined,
    onWait: (watch) => say(`Waiting for another copy of "${watch}". One that was killed gives way within 6 minutes.`),
  };
  const copies = copyWatches(from, to, selectionFrom(name, options), asked);
  const notes = new Set<string | undefined>();
  let count = 0;
  for await (const copied of copies) {
    count++;
    if (hasFailed(copied, options)) process.exitCode = 1;
    if (options.json)
      await write(
        jsonLine(
          "refusal" in copied
            ? { ...copied, refusal: textOfError(copied.refusal) }
            : { ...copied, notes: textsOf(copied) },
        ),
      );
    else printProse(`${copied.name}: ${described(copied)}`);
    for (const note of notesOn(copied, options)) notes.add(note);
  }
  const catalog = options.all ? await copyCatalog(from, to, asked) : undefined;
  if (catalog) (options.json ? say : printProse)(catalogText(catalog));
  const exports = options.all ? await copyExports(from, to, asked) : undefined;
  if (exports?.copied) (options.json ? say : printProse)(exportsText(exports));
  for (const note of [...(catalog?.notes ?? []), ...(exports?.notes ?? [])]) notes.add(textOfReasons(note));
  const left = options.move && (await alertsLeftAt(from));
  if (left) notes.add(textOfReasons(left));
  for (const note of notes) if (note) say(note);
  if (!count) say("The source has no watches.");
}

function catalogText({ hasCatalog, answers, isPaused }: CopiedCatalog): string {
  const links = `${counted(answers, "answer")} on links`;
  return hasCatalog
    ? `The catalogue is there, with ${links}. ${isPaused ? "Its copy is paused." : "It is in use there."}`
    : `Copied ${links}.`;
}

function exportsText({ copied, started }: CopiedExports): string {
  const state = started === copied ? "in use" : started ? `${started} in use and the rest paused` : "paused";
  return `Copied ${counted(copied, "scheduled export")}, ${state} there.`;
}

function hasFailed(copied: Copied, { move, resume }: Options): boolean {
  return "refusal" in copied || copied.damaged.length > 0 || (copied.isAhead && !move && !resume);
}

function described(copied: Copied): string {
  if ("refusal" in copied) return `not copied. ${textOfError(copied.refusal)}`;
  const { records, files, bytes, isAhead, checkedAt } = copied;

  const work =
    records || files ? `copied ${counted(records, "record")} and ${counted(files, "file")} (${sizeText(bytes)})` : "";
  const ahead = "left as it is, since the destination is ahead (--force puts it back)";
  return `${isAhead ? ahead : work || "up to date"}. ${CHECKED_AT[checkedAt]}`;
}

const textsOf = (copied: Copied): string[] =>
  "refusal" in copied ? [textOfError(copied.refusal)] : copied.notes.map((note) => textOfReasons(note));

function notesOn(copied: Copied, { renameSecrets }: Options): string[] {
  const texts = textsOf(copied);
  const hint = !renameSecrets && texts.some((text) => /is for a stack|cannot be read on a stack/.test(text));
  const hints = hint ? ["--rename-secrets points references at the destination's secrets of the same names."] : [];
  if ("refusal" in copied) return hints;
  return [
    ...texts,
    ...hints,
    ...copied.damaged.map((file) => `The source's ${file} is damaged, and was not copied. Restore or delete it there.`),
    ...(copied.hasCookies ? ["Cookie jars were copied, and hold logins in the clear. --no-cookies leaves them."] : []),
  ];
}

async function abandon(name: string | undefined, store: Store, { all }: Options): Promise<void> {
  if ((name === undefined) === !all) throw new InputError("Give either a watch's name or --all.");
  const names = await withWorld(store, (world) => abandonCopies(world, name));
  for (const one of names) print(`The copy of "${one}" is no longer under way. "wrapwatch list" shows what is here.`);
  if (!names.length) say("No copy is unfinished there.");
}
