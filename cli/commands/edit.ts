import type { World } from "../../shared/app/basics.ts";
import { applyEdit, changesNothing } from "../../shared/app/edit.ts";
import { editLines } from "../../shared/app/edit-lines.ts";
import { InputError } from "../../shared/app/errors.ts";
import { overviewOf, watchNamed } from "../../shared/app/history.ts";
import type { TypedSettings } from "../../shared/app/settings.ts";
import { planTypedEdit, type TypedEdit } from "../../shared/app/typed-edit.ts";
import { addressesIn, completedAddress, cookiesFrom } from "../input/files.ts";
import type { ExampleOptions, LenderOptions, StoreOptions } from "../input/options.ts";
import { examplesFrom, renamesIn } from "../input/teaching.ts";
import { withWorld } from "../input/world.ts";
import { readWrapper } from "../input/wrapper-file.ts";
import { warnIfUnheard } from "../print/deliveries.ts";
import { localTime, print, say } from "../print/terminal.ts";

interface EditOptions extends TypedSettings, LenderOptions, ExampleOptions, StoreOptions {
  cookies?: string | false;
  name?: string;
  key?: string[];
  url?: string[];
  urls?: string;
  addUrl?: string[];
  dropUrl?: string[];
  rename?: string[];
  drop?: string[];
  restore?: string[];
}

export async function edit(name: string, options: EditOptions): Promise<void> {
  if (Object.keys(options).every((option) => option === "stack"))
    throw new InputError(
      `Say what to change, as in "wrapwatch edit ${name} --every 1h". "wrapwatch help edit" lists the options.`,
    );
  await withWorld(options, async (world) => {
    const replaced = await replaceIfAsked(world, name, options);
    const watch = await watchNamed(world.table, name);
    const plan = await planTypedEdit(world, watch, await editOf(options));
    if (changesNothing(plan) && replaced) return;
    if (changesNothing(plan)) return print(`"${watch.name}" is like that already. Nothing was changed.`);
    const edited = await applyEdit(world, plan);
    print(`Changed "${edited.name}":`);
    for (const line of editLines(plan)) print(`  ${line}`);
    await warnIfUnheard(world, edited);
    if (plan.addresses.isMove) say("Where the new address has other rows, they will be reported as changes.");
    const { nextCheckMs } = await overviewOf(world, edited);
    const isDue = (nextCheckMs ?? 0) <= world.clock.nowMs();
    say(
      edited.paused ? "It stays paused." : isDue ? "It is due now." : `Its next check is at ${localTime(nextCheckMs)}.`,
    );
  });
}

async function replaceIfAsked(world: World, name: string, options: EditOptions): Promise<boolean> {
  const { learnFrom, wrapper: file } = options;
  const teaching = { examples: await examplesFrom(options) };
  if (teaching.examples.length && !learnFrom)
    throw new InputError(`Examples go with --learn-from. For the watch's own page, use "wrapwatch teach ${name}".`);
  if (!learnFrom && file === undefined) return false;
  const { replaceWrapper } = await import("../../shared/app/borrowed.ts");
  const wrapper = file === undefined ? undefined : await readWrapper(file);
  if (wrapper && learnFrom) throw new InputError("Give --wrapper or --learn-from, not both.");
  const watch = await replaceWrapper(world, name, { wrapper, learnFrom, teaching });
  print(`"${watch.name}" now reads with wrapper version ${watch.wrapperVersion}.`);
  return true;
}

async function editOf(options: EditOptions): Promise<TypedEdit> {
  const { name, key, url, urls: file, addUrl, dropUrl, cookies, drop, restore } = options;
  return {
    ...{ name, key, settings: options, rename: renamesIn(options), drop, restore },
    urls: url || file ? [...(url ?? []).map(completedAddress), ...(await addressesIn(file))] : undefined,
    ...{ addUrls: addUrl?.map(completedAddress), dropUrls: dropUrl?.map(completedAddress) },
    cookies: cookies === false ? false : await cookiesFrom({ cookies }),
  };
}
