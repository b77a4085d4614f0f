import { unescape as percentDecode } from "node:querystring";
import { checkChannel } from "../alerts/channels/address.ts";
import { OptionError } from "../errors.ts";
import { refusalAt } from "../files/source.ts";
import type { SecretKeeper } from "../model/secrets.ts";
import { chosenSettings, readSettings, settingsFrom } from "../model/typed-settings.ts";
import { byKey } from "../reasons.ts";
import { watchFileText } from "../watch-file/print.ts";
import { Channels } from "./carry/channels.ts";
import { type Draft, type Loss, problemIn } from "./carry/draft.ts";
import { type Import, MOST_JOBS } from "./carry/import.ts";
import { nameFrom, uniqueIn } from "./carry/names.ts";
import { looksLikeKey } from "./carry/request.ts";
import { FoundSecrets } from "./carry/secrets.ts";

export interface ImportOptions {
  /** For messages. */
  fileName?: string | undefined;
  /** The interval of jobs that have none, as urlwatch's have not. */
  every?: string | undefined;
  /** An Apprise API's `/notify` address, for the services that have no channel here. */
  apprise?: string | undefined;
  /** Where to keep the secrets. Without one they are only handed back. */
  keeper?: SecretKeeper | undefined;
}

export interface LeftOut extends Loss {
  /** The name that the watch has, or would have had. Null for what belongs to no one watch. */
  watch: string | null;
}

export interface Imported {
  tool: Source["tool"];
  /** A watch file, with references in place of secrets. */
  text: string;
  watches: number;
  channels: number;
  leftOut: LeftOut[];
  /** The values that the references stand for, by name. */
  secrets: Record<string, string>;
}

/** Another tool's files, once they have been parsed. */
export interface Source {
  tool: "urlwatch" | "changedetection.io";
  jobs: number;
  draftsIn(shared: Import): Draft[];
}

const NO_KEEPER: SecretKeeper = { source: "env", keep: async () => true };

export async function convert({ tool, jobs, draftsIn }: Source, options: ImportOptions): Promise<Imported> {
  const { fileName = "The file", every, apprise, keeper = NO_KEEPER } = options;
  if (jobs > MOST_JOBS) throw refusalAt(fileName, undefined, `it has over ${MOST_JOBS} jobs, which is the limit.`);
  settingsFrom({ every });
  if (apprise !== undefined) checkServer(apprise);
  const secrets = new FoundSecrets();
  const channels = new Channels(tool.replace(/\..*/, ""), secrets, apprise);
  const general = new Map<string, LeftOut>();
  const note: Import["note"] = (key, why) => general.set(key + why, { watch: null, key, why, isWhole: false });
  const drafts = draftsIn({ secrets, channels, note });
  const taken = new Map<string, number>();
  const named = drafts.map((draft, at) => ({ draft, name: uniqueIn(taken, stemOf(draft) || `job-${at + 1}`) }));
  const watches = named.flatMap(({ draft, name }) => entryOf(draft, name, every) ?? []);
  const content = { channels: channels.all.length ? channels.all : undefined, watches };
  const kept = await secrets.keep(content, keeper);
  const lost = named.flatMap(({ draft, name }) =>
    draft.losses.map((loss) => ({ watch: name, ...loss, why: draft.masked(loss.why) })),
  );
  return {
    ...{ tool, text: watchFileText(kept.data), watches: watches.length, channels: channels.all.length },
    leftOut: [...lost, ...general.values()],
    secrets: kept.secrets,
  };
}

/** Under a key, a server would tell its own services, and not those that it is handed. */
function checkServer(address: string): void {
  if (!/^\S+\/notify\/?$/.test(address))
    throw new OptionError(
      "apprise",
      "takes a server's address that ends in /notify, as in https://apprise.example/notify.",
    );
  checkChannel(`apprise:${address}`);
}

/** A title may be an address, of which only the host and the path are safe to show. */
function stemOf(draft: Draft): string {
  const placeOf = (address: string): string => {
    const url = URL.canParse(address) ? new URL(address) : undefined;
    const segments =
      url?.pathname.split("/").filter((segment) => !looksLikeKey(segment) && !/[:;]/.test(segment)) ?? [];
    return url ? [url.hostname.replace(/^www\./, ""), ...segments.map((one) => percentDecode(one))].join(" ") : "";
  };
  return nameFrom(draft.masked(draft.title.replace(/\w+:\/\/\S+/g, placeOf))) || nameFrom(placeOf(draft.url));
}

/** One mistake would make `apply` refuse the whole file, so a watch that has one is left out. */
function entryOf(draft: Draft, name: string, every: string | undefined): object | undefined {
  const { url, select, exclude, paused } = draft;
  const { settings, mistakes } = readSettings({ every, ...draft.settings });
  for (const [key, error] of mistakes) draft.leaveOut(key, problemIn(error));
  if (draft.losses.some(({ isWhole }) => isWhole)) return undefined;
  // Its page may be gone, and cannot then show that it has offers.
  const kind = paused && !select ? "offers" : undefined;
  return { name, url, kind, select, exclude, ...byKey(chosenSettings(settings)), paused: paused || undefined };
}
