import type { Command } from "commander";
import { InputError, type Period, parsePeriod } from "../../shared/app/basics.ts";
import type { Selection } from "../../shared/app/history.ts";
import { commaSeparated } from "./options.ts";

export interface SelectionOptions {
  tag?: string[] | undefined;
  all?: boolean | undefined;
}

export interface PeriodOptions {
  since?: string | undefined;
  until?: string | undefined;
}

/** For a command that is defined with `[name]`. */
export const withSelection = (command: Command): Command =>
  command
    .option("--tag <tag>", "the watches with this tag (repeatable)", commaSeparated)
    .option("--all", "every watch");

export function selectionFrom(name: string | undefined, { tag: tags = [], all }: SelectionOptions): Selection {
  const ways = [name !== undefined, tags.length > 0, all].filter(Boolean).length;
  if (ways !== 1) throw new InputError(`Give ${ways ? "only one of " : ""}a watch's name, --tag or --all.`);
  return { name, tags, all };
}

export const withPeriod = (command: Command): Command =>
  command
    .option("--since <time>", "from then on: 7d, yesterday, 2026-12-01, 2026-12-01T08:30Z")
    .option("--until <time>", "up to then; a day is included");

export const periodFrom = ({ since, until }: PeriodOptions, nowMs = Date.now()): Period =>
  parsePeriod(since, until, nowMs);
