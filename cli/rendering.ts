import type { Command } from "commander";
import type { Fetching } from "../shared/pipeline/records.ts";
import { wholeNumber } from "./options.ts";

export interface RenderOptions {
  render?: boolean | undefined;
  maxLoads?: number | undefined;
}

const DEFAULT_MAX_LOADS = 10;

export const withRendering = (command: Command): Command =>
  command
    .option("--render", "run the page's scripts in an installed Chromium")
    .option("--max-loads <count>", 'with --render, the most times to scroll or press "load more"', wholeNumber);

export function renderingFrom({ render, maxLoads = DEFAULT_MAX_LOADS }: RenderOptions): Fetching["render"] {
  return render ? { maxLoads } : undefined;
}

export function renderOptionsOf(render: Fetching["render"]): RenderOptions {
  return render ? { render: true, maxLoads: render.maxLoads } : {};
}
