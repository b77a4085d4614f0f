import { type Period, parsePeriod, type Watch, type World } from "../../shared/app/basics.ts";
import { InputError } from "../../shared/app/errors.ts";
import { type Selection, someWatches } from "../../shared/app/history.ts";

export interface SelectionOptions {
  tag?: string[] | undefined;
  all?: boolean | undefined;
}

export interface PeriodOptions {
  since?: string | undefined;
  until?: string | undefined;
}

export function selectionFrom(name: string | undefined, { tag: tags = [], all }: SelectionOptions): Selection {
  const ways = [name !== undefined, tags.length > 0, all].filter(Boolean).length;
  if (ways !== 1) throw new InputError(`Give ${ways ? "only one of " : ""}a watch's name, --tag or --all.`);
  return { name, tags, all };
}

export const periodFrom = ({ since, until }: PeriodOptions): Period => parsePeriod(since, until, Date.now());

/** For a command that takes several names. */
export async function watchesNamed(world: World, names: string[], options: SelectionOptions): Promise<Watch[]> {
  const { tags, all } = selectionFrom(names[0], options);
  return someWatches(world, names.length ? { watches: names } : all ? {} : { tags });
}
