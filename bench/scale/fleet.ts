import { BatchWriteItemCommand, DynamoDBClient } from "@aws-sdk/client-dynamodb";
import { addWatch } from "../../shared/app/add.ts";
import { toAttributes } from "../../shared/backends/aws/dynamo-items.ts";
import { inBatches } from "../../shared/lists.ts";
import type { Capture, Check } from "../../shared/model/check.ts";
import type { Target } from "../../shared/model/job.ts";
import { settingsFrom } from "../../shared/model/typed-settings.ts";
import { wakeHostsOf } from "../../shared/store/hosts.ts";
import { jobRecord, type TargetRecord, targetRecordsOf } from "../../shared/store/jobs.ts";
import { updateWatch } from "../../shared/store/watches.ts";
import { type DeployedStack, deploy } from "../../test/support/stack/deploy.ts";
import type { Assembly } from "../../test/support/stack/synth.ts";
import { times } from "../tools/pages.ts";
import { Meter } from "./meter.ts";
import type { Noise } from "./noise.ts";
import { KINDS } from "./shop-pages.ts";
import { type Site, startSite } from "./site.ts";

export const EVERY_MS = 6 * 3_600_000;
const PRODUCTS = 3;
const ANSWER_MS = 200;
/** A record holds its address four times, and is billed by its size. */
const FOLDER = "products/home-and-garden";
/** Sixty rules in 2 kB, as a hosted shop has. */
const ROBOTS = `User-agent: *\n${times(60, (n) => `Disallow: /collections/*filter_${n}*\n`)}`;
const { delayMs: DELAY_MS } = settingsFrom({});

export interface Fleet {
  stack: DeployedStack;
  site: Site;
  meter: Meter;
}

export interface Shape {
  targets: number;
  hosts: number;
  everyMs: number;
  noise?: Noise;
  hostOf?: (n: number) => number;
}

/** A stack on stand-ins with one watch, whose pages have all been read once and come due in `everyMs`. */
export async function withFleet<Result>(
  assembly: Assembly,
  shape: Shape,
  work: (fleet: Fleet) => Promise<Result>,
): Promise<Result> {
  const site = await startSite({
    hosts: shape.hosts,
    kinds: [KINDS.product],
    noise: shape.noise ?? "adverts",
    products: PRODUCTS,
    answerMs: ANSWER_MS,
    folder: FOLDER,
    robots: ROBOTS,
  });
  const stack = await deploy(assembly);
  const fleet = { stack, site, meter: new Meter(stack, () => takeWaitsMs(site)) };
  try {
    await fill(
      fleet,
      Array.from({ length: shape.targets }, (_, n) => site.urlOf(n, shape.hostOf?.(n))),
      shape.everyMs,
    );
    return await work(fleet);
  } finally {
    await Promise.all([stack.close(), site.close()]);
  }
}

/** The answers and pauses of the host that has had most requests since this was last asked. Hosts wait side by side. */
function takeWaitsMs({ requests }: Site): number {
  const most = Math.max(0, ...requests.values());
  requests.clear();
  return most && most * ANSWER_MS + (most - 1) * DELAY_MS;
}

/** The stand-ins are slow, so the first pages are really added and the other records are copied from theirs. */
async function fill(fleet: Fleet, urls: string[], everyMs: number): Promise<void> {
  const { world } = fleet.stack;
  const teaching = { examples: KINDS.product.examples };
  const { watch } = await addWatch(world, {
    name: "shops",
    urls: urls.slice(0, PRODUCTS),
    teaching,
    settings: { ...settingsFrom({}), everyMs },
  });
  const models = await targetRecordsOf(world.table, watch.id);
  const records = urls.map((url, n) => copyOf(models[n % PRODUCTS] as TargetRecord, String(n).padStart(6, "0"), url));
  await store(fleet, records);
  await updateWatch(world.table, watch.id, (stored) => ({ ...stored, targetCount: urls.length }));
  await wakeHostsOf(world, records);
  fleet.site.requests.clear();
}

function copyOf({ data, version }: TargetRecord, id: string, url: string): TargetRecord {
  const capture = { ...(data.healthy as Capture), url };
  const last = { ...(data.last as Check), targetId: id, url, capture };
  return jobRecord({ ...data, id, url, last, healthy: capture } satisfies Target, version);
}

async function store({ stack, meter }: Fleet, records: TargetRecord[]): Promise<void> {
  const client = new DynamoDBClient(stack.clientConfig);
  const table = stack.template.one("DynamoDB::Table").Ref;
  const items = await Promise.all(records.map((record) => toAttributes(record, stack.world.archive)));
  for (const item of items) meter.know(item);
  for (const batch of inBatches(items, 25))
    await client.send(
      new BatchWriteItemCommand({ RequestItems: { [table]: batch.map((Item) => ({ PutRequest: { Item } })) } }),
    );
  client.destroy();
}
