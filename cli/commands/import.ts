import { join } from "node:path";
import { counted, groupedBy } from "../../shared/app/basics.ts";
import { envFileKeeper, type Imported, importWatchesAt, type LeftOut } from "../../shared/app/import-watches.ts";
import { localSecrets } from "../../shared/app/network.ts";
import type { SecretKeeper } from "../../shared/app/secrets.ts";
import { cannot, readInput } from "../input/files.ts";
import type { StoreOptions } from "../input/options.ts";
import { homeFolder, withWorld } from "../input/world.ts";
import { say, write } from "../print/terminal.ts";

interface ImportOptions extends StoreOptions {
  config?: string;
  every?: string;
  apprise?: string;
  secrets?: string;
}

export async function importWatches(file: string, options: ImportOptions): Promise<void> {
  const { every, apprise, stack, secrets } = options;
  const config = options.config === undefined ? undefined : await readInput(options.config);
  const importInto = (keeper: SecretKeeper | undefined): Promise<Imported> =>
    importWatchesAt(file, readInput, { config, every, apprise, keeper }).catch((error) => {
      throw error.syscall ? cannot("use", error.path ?? secrets ?? file, error) : error;
    });
  const imported = await (stack && !secrets
    ? withWorld(options, (world) => importInto(world.secrets?.keeper))
    : importInto(secrets ? envFileKeeper(secrets) : localSecrets({}, homeFolder()).keeper));
  await write(imported.text);
  sayLeftOut(imported.leftOut);
  for (const line of summaryOf(imported, options)) say(line);
  if (!imported.watches) process.exitCode = 1;
}

function sayLeftOut(leftOut: LeftOut[]): void {
  for (const [watch, own] of groupedBy(leftOut, (one) => one.watch ?? "")) {
    say(`${watch || "Shared settings"}: ${watch && own[0]?.isWhole ? "left out" : "carried over, but for this"}`);
    for (const { key, why } of own) say(`  ${key}: ${why}`);
  }
  if (leftOut.length) say("");
}

function summaryOf({ tool, watches, channels, leftOut, secrets }: Imported, options: ImportOptions): string[] {
  const jobs = watches + leftOut.filter(({ isWhole }) => isWhole).length;
  const names = Object.keys(secrets);
  const place = options.secrets
    ? `${options.secrets}, which only you can read. Load it into the environment wherever wrapwatch runs`
    : options.stack
      ? "SSM, where the stack looks for secrets"
      : `${join(homeFolder(), "secrets")}, which only you can read. Every command looks there`;
  return [
    `Carried over ${watches} of ${counted(jobs, "job")} from ${tool}, with ${counted(channels, "channel")}. History is not carried over.`,
    !channels && `Nobody is told of changes until you add a channel, with "wrapwatch notify add NAME ADDRESS --all".`,
    tool === "urlwatch" &&
      !options.every &&
      "urlwatch has no intervals, so each has the usual one. Choose another with --every.",
    names.length && `Kept ${counted(names.length, "secret")} in ${place}.`,
    `Unlike ${tool}, wrapwatch obeys robots.txt, and reaches a private host only if it is in WRAPWATCH_ALLOW_PRIVATE.`,
  ].filter((line) => typeof line === "string");
}
