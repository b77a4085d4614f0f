import { LRUCache } from "lru-cache";
import { once } from "../lists.ts";
import { hostOf } from "../model/address.ts";
import type { HostState } from "../model/host-state.ts";
import type { Target } from "../model/job.ts";
import { givenUrlOf, type Watch } from "../model/watch.ts";
import { isMissing } from "../ports/fetcher.ts";
import type { Table } from "../ports/storage.ts";
import type { World } from "../ports/world.ts";
import { identitiesOf } from "../rows/identity.ts";
import { rowsOf, targetAddress } from "../store/addresses.ts";
import { type StoredRow, targetIdOf } from "../store/history-records.ts";
import type { TargetRecord } from "../store/jobs.ts";
import { each, read } from "../store/table.ts";
import { comparableLink } from "../values/link.ts";
import type { Row } from "../values/value.ts";
import { finish } from "./commit/finish.ts";
import type { CheckContext } from "./read/context.ts";
import { fetchFor } from "./read/fetch.ts";

// The same product at a new address of its shop keeps its rows and its history.

/** For each search of a shop, the target that each product had before it. */
const ownersIn = once((_: Table) => new LRUCache<string, Map<string, string>>({ max: 2 }));

async function ownersOf({ table }: World, watch: Watch): Promise<Map<string, string>> {
  const name = `${watch.id} ${watch.site?.version}`;
  let owners = ownersIn(table).get(name);
  if (!owners) {
    owners = new Map();
    for await (const { id, data } of each<StoredRow>(table, rowsOf(watch.id)))
      for (const identity of data.row ? identitiesOf(data.row) : []) owners.set(identity, targetIdOf(id));
    ownersIn(table).set(name, owners);
  }
  return owners;
}

/** For a page that a finder has newly found: the target that had its product, if that has been unlisted or is gone. */
export async function predecessorOf(
  world: World,
  { watch, target, snapshot }: CheckContext,
  rows: Row[],
  hostState: HostState,
): Promise<TargetRecord | undefined> {
  if (!target.found?.isLate || snapshot || !rows.length) return undefined;
  const owners = await ownersOf(world, watch);
  const id = rows
    .flatMap(identitiesOf)
    .map((identity) => owners.get(identity))
    .find(Boolean);
  const found = id && id !== target.id ? await read<Target>(world.table, targetAddress({ ...target, id })) : undefined;
  const record = found && (await finish(world, watch, found));
  if (!record || record.data.found?.isUnlisted) return record;
  const { url } = record.data;
  if (hostOf(url) !== hostOf(target.url)) return undefined;
  // Sitemaps that lose many pages at once unlist none for days, so the old address is asked.
  const fetched = await fetchFor(world, watch, { url, givenUrl: givenUrlOf(watch, target) }, hostState);
  return (fetched.ok ? comparableLink(fetched.url) === comparableLink(target.url) : isMissing(fetched))
    ? record
    : undefined;
}
