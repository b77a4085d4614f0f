import { existsSync } from "node:fs";
import { InputError } from "../../shared/errors.ts";
import type { Page } from "../../shared/html/page.ts";
import { wrapperFrom } from "../../shared/readers/examples/learn.ts";
import { extractRows } from "../../shared/readers/examples/match/extract.ts";
import { readInput, writeOutput } from "../files.ts";
import type { TeachingOptions } from "../options.ts";
import { type PageOptions, withPages } from "../pages.ts";
import { print, say } from "../print/terminal.ts";
import { preview } from "../print/wrapper.ts";
import { teachingFrom } from "../teaching.ts";

export async function learn(
  sources: string[],
  options: TeachingOptions & PageOptions & { out?: string },
): Promise<void> {
  const teaching = await teachingFrom(options);
  if (options.out) await refuseOverwrite(options.out);
  const pages: Page[] = [];
  await withPages(options, async (open) => {
    for (const source of sources) pages.push(await open(source));
  });
  const wrapper = wrapperFrom(pages, teaching);
  if (options.out) await writeOutput(options.out, `${JSON.stringify(wrapper, null, 2)}\n`);
  print(
    preview(
      wrapper,
      pages.map((page) => extractRows(wrapper, page)),
    ),
  );
  if (!teaching.examples?.length)
    say(
      "\nThese columns are a proposal: change them with --rename old=new and --drop a,b, or choose your own with --example.",
    );
  if (wrapper.fields.some(({ type }) => type === "link") && pages.some(({ base }) => !base))
    say("\nGive --url to make a file's relative links absolute.");
  say(options.out ? `\nWrote ${options.out}.` : "\nNothing was written. Give --out FILE to keep the wrapper.");
}

/** A slip of `--out` must not cost the page or the examples. */
async function refuseOverwrite(path: string): Promise<void> {
  const start =
    existsSync(path) && !path.startsWith("/dev/") ? (await readInput(path)).subarray(0, 200).toString() : "";
  if (start && !/^\{\s*"format":/.test(start))
    throw new InputError(`${path} exists and is not a wrapper, so it is left alone. Give --out another name.`);
}
