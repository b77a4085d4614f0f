import { existsSync } from "node:fs";
import type { RawPage } from "../../shared/app/basics.ts";
import { InputError } from "../../shared/app/errors.ts";
import { learnPages } from "../../shared/app/pages.ts";
import { readInput, writeOutput } from "../input/files.ts";
import type { TeachingOptions } from "../input/options.ts";
import { type PageOptions, withPages } from "../input/pages.ts";
import { teachingFrom } from "../input/teaching.ts";
import { print, say } from "../print/terminal.ts";
import { previewText } from "../print/wrapper.ts";

export async function learn(
  sources: string[],
  options: TeachingOptions & PageOptions & { out?: string },
): Promise<void> {
  const teaching = await teachingFrom(options);
  if (options.out) await refuseOverwrite(options.out);
  const pages: RawPage[] = [];
  await withPages(options, async (open) => {
    for (const source of sources) pages.push(await open(source));
  });
  const { wrapper, preview, lacksBase } = learnPages(pages, teaching);
  if (options.out) await writeOutput(options.out, `${JSON.stringify(wrapper, null, 2)}\n`);
  print(
    previewText(preview, { fields: wrapper.fields, where: pages.length > 1 ? `${pages.length} pages` : undefined }),
  );
  if (!teaching.examples?.length)
    say(
      "\nThese columns are a proposal: change them with --rename old=new and --drop a,b, or choose your own with --example.",
    );
  if (lacksBase) say("\nGive --url to make a file's relative links absolute.");
  say(options.out ? `\nWrote ${options.out}.` : "\nNothing was written. Give --out FILE to keep the wrapper.");
}

/** A slip of `--out` must not cost the page or the examples. */
async function refuseOverwrite(path: string): Promise<void> {
  const start =
    existsSync(path) && !path.startsWith("/dev/") ? (await readInput(path)).subarray(0, 200).toString() : "";
  if (start && !/^\{\s*"format":/.test(start))
    throw new InputError(`${path} exists and is not a wrapper, so it is left alone. Give --out another name.`);
}
