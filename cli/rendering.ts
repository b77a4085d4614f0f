import { type Command, InvalidArgumentError } from "commander";
import { InputError } from "../shared/errors.ts";
import type { Fetching } from "../shared/model/records.ts";

export interface RenderOptions {
  render?: boolean | undefined;
  maxLoads?: number | undefined;
}

const DEFAULT_MAX_LOADS = 10;

export const withRendering = (command: Command): Command =>
  command
    .option("--render", "run the page's scripts in an installed Chromium")
    .option(
      "--max-loads <count>",
      `with --render, the most times to scroll or press "load more" (default: ${DEFAULT_MAX_LOADS})`,
      loadCount,
    );

function loadCount(value: string): number {
  if (!/^\d{1,9}$/.test(value)) throw new InvalidArgumentError("Give a whole number from 0 up.");
  return Number(value);
}

export function renderingFrom({ render, maxLoads }: RenderOptions): Fetching["render"] {
  if (render) return { maxLoads: maxLoads ?? DEFAULT_MAX_LOADS };
  if (maxLoads !== undefined)
    throw new InputError("--max-loads goes with --render. For numbered pages, use --max-pages.");
  return undefined;
}

export function renderOptionsOf(render: Fetching["render"]): RenderOptions {
  return render ? { render: true, maxLoads: render.maxLoads } : {};
}
