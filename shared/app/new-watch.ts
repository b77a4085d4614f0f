import { randomBytes } from "node:crypto";
import { InputError } from "../errors.ts";
import { checkedAddress } from "../model/address.ts";
import {
  hostOf,
  type Settings,
  STORE_FORMAT,
  type Target,
  type Watch,
  type WrapperVersion,
  watchAddress,
} from "../model/records.ts";
import { checkSettings, checkTemplate } from "../model/settings.ts";
import { ABSENT } from "../ports/storage.ts";
import type { World } from "../ports/world.ts";
import type { Teaching } from "../readers/examples/learn.ts";
import type { Wrapper } from "../readers/examples/wrapper/wrapper.ts";
import { OFFER_FIELDS, OFFER_KEY } from "../readers/offers/wrapper/rows.ts";
import { UNTAUGHT } from "../readers/offers/wrapper/wrapper.ts";
import { layoutOf } from "../rows/key.ts";
import { WatchArchive } from "../store/archive.ts";
import { wakeHost } from "../store/hosts.ts";
import { nameAddress, type TargetRecord, targetRecord } from "../store/table.ts";
import { NAME_FORM } from "../text.ts";
import { discard } from "./manage.ts";

export interface NewWatch {
  name: string;
  urls: string[];
  teaching: Teaching;
  key?: string[] | undefined;
  settings: Settings;
  /** Runs before the first fetch, with the id that the watch will have. What it stores goes if learning fails. */
  prepare?: ((world: World, watchId: string, urls: string[]) => Promise<void>) | undefined;
}

const MOST_TARGETS = 100_000;

export const newWatchId = (): string => randomBytes(8).toString("hex");

export function checkName(name: string): void {
  if (NAME_FORM.test(name)) return;
  throw new InputError(
    `"${name}" cannot name a watch. Use up to 64 letters, digits, dots, dashes and underscores, as in "wrapwatch add shoes URL".`,
  );
}

/** Refuses what can be refused without a page or a store, and drops repeated addresses. */
export function validated(request: NewWatch): NewWatch {
  checkName(request.name);
  const urls = [...new Set(request.urls.map(checkedAddress))];
  if (!urls.length) throw new InputError("Give the address of the page to watch, or a file of addresses with --urls.");
  if (urls.length > MOST_TARGETS)
    throw new InputError(`A watch takes at most ${MOST_TARGETS} addresses. Split them over several.`);
  if (request.settings.sitemap && urls.length > 1)
    throw new InputError(
      "--sitemap takes one address: the shop's. Add a watch for each shop, and group them with --tag.",
    );
  checkTemplate(request.settings, urls);
  return { ...request, urls };
}

export const nameTaken = (name: string): InputError =>
  new InputError(
    `There is already a watch named "${name}". Choose another name, or change it with "wrapwatch edit ${name}". "wrapwatch remove ${name}" deletes it with its history.`,
  );

export function checkedOfferKey({ key = OFFER_KEY, settings }: NewWatch): string[] {
  const names = layoutOf(OFFER_FIELDS, key).key.map(({ name }) => name);
  checkSettings(settings, UNTAUGHT, names);
  return names;
}

export async function storeWatch(
  world: World,
  id: string,
  { name, urls, settings }: NewWatch,
  wrapper: Wrapper,
  { lessons, ...traits }: Pick<Watch, "key" | "readsOffers" | "shop"> & Pick<WrapperVersion, "lessons">,
): Promise<{ watch: Watch; heads: TargetRecord[] }> {
  const atMs = world.clock.nowMs();
  const hash = await new WatchArchive(world.archive, id).putWrapper(wrapper);
  const versions: Watch["versions"] = [{ hash, atMs, origin: "added", lessons }];
  const watch: Watch = {
    format: STORE_FORMAT,
    id,
    name,
    createdAtMs: atMs,
    ...traits,
    ...settings,
    paused: false,
    targetCount: urls.length,
    versions,
    wrapperVersion: 1,
    pinned: false,
  };
  await world.table.put({ ...watchAddress(id), version: 1, data: watch }, ABSENT);
  if (await world.table.put({ ...nameAddress(name), version: 1, data: id }, ABSENT))
    return { watch, heads: await storeTargets(world, watch, urls) };
  await discard(world, id);
  throw nameTaken(name);
}

/** Targets are stored due, so that the scheduler reads whichever of them this process does not live to read. */
async function storeTargets(world: World, watch: Watch, urls: string[]): Promise<TargetRecord[]> {
  const nowMs = world.clock.nowMs();
  const heads = urls.map((url, index) => {
    const target: Target = {
      watchId: watch.id,
      id: String(index).padStart(6, "0"),
      url,
      last: null,
      healthy: null,
      failures: 0,
      nextCheckMs: nowMs,
    };
    return targetRecord(target, 1);
  });
  await world.table.putEach(heads.map((item) => ({ item, condition: ABSENT })));
  for (const host of new Set(urls.map(hostOf))) await wakeHost(world, host, nowMs);
  return heads;
}
