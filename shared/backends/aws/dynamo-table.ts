import { randomUUID } from "node:crypto";
import {
  BatchWriteItemCommand,
  type DynamoDBClient,
  GetItemCommand,
  PutItemCommand,
  type PutItemInput,
  QueryCommand,
  type QueryInput,
  type WriteRequest,
} from "@aws-sdk/client-dynamodb";
import { inBatches } from "../../lists.ts";
import type { Address, Archive, Condition, Item, Range, Table, Write } from "../../ports/storage.ts";
import { boundsOf } from "../names/id-bounds.ts";
import { forEachConcurrently, sendUntilTaken } from "./batches.ts";
import { type Attributes, OVERFLOW, readOverflow, toAddress, toAttributes, toItem, toKey } from "./dynamo-items.ts";

interface Context {
  client: DynamoDBClient;
  TableName: string;
  overflow: Archive;
}

const MAX_BATCH_SIZE = 25;
const THROTTLED = ["ProvisionedThroughputExceededException", "ThrottlingException", "RequestLimitExceeded"];
/** `Limit` is a 32-bit integer. */
const MAX_QUERY_LIMIT = 2 ** 31 - 1;

/** The table has the keys `pk` and `sk`, and a sparse, keys-only index `due` on `lane` and `dueAt`. */
export function dynamoTable(client: DynamoDBClient, tableName: string, overflow: Archive): Table {
  const context: Context = { client, TableName: tableName, overflow };
  return {
    get: (address) => get(context, address),
    put: (item, condition) => put(context, item, condition),
    // BatchWriteItem takes no conditions.
    putEach: (writes) => putAll(context, writes),
    delete: (addresses) => deleteAll(context, addresses),
    list: (partition, range = {}) => list(context, partition, range),
    due: (lane, untilMs, limit) => due(context, lane, untilMs, limit),
    tidy: (beforeMs, after) => tidy(context, beforeMs, after),
  };
}

async function get(context: Context, address: Address): Promise<Item | undefined> {
  const attributes = await attributesAt(context, address);
  return attributes && itemOf(context, attributes);
}

async function attributesAt({ client, TableName }: Context, address: Address): Promise<Attributes | undefined> {
  return (await client.send(new GetItemCommand({ TableName, Key: toKey(address), ConsistentRead: true }))).Item;
}

/** A large record may have been replaced, and its file tidied away, since its attributes were read. */
async function itemOf(context: Context, attributes: Attributes): Promise<Item | undefined> {
  const item = await toItem(attributes, context.overflow);
  if (item) return item;
  const [name, current] = [attributes.overflow?.S, await attributesAt(context, toAddress(attributes))];
  if (current?.overflow?.S === name) throw new Error(`A record's data, ${name}, is missing from the archive.`);
  return current && itemOf(context, current);
}

async function* tidy(context: Context, beforeMs: number, after?: string): ReturnType<Required<Table>["tidy"]> {
  for await (const file of context.overflow.list(OVERFLOW, after)) {
    const owner = file.writtenAtMs < beforeMs ? await readOverflow(file.name, context.overflow) : undefined;
    const isDeleted = !!owner && (await attributesAt(context, owner))?.overflow?.S !== file.name;
    if (isDeleted) await context.overflow.delete([file.name]);
    yield { ...file, isDeleted };
  }
}

async function put({ client, TableName, overflow }: Context, item: Item, condition: Condition): Promise<boolean> {
  const writeId = randomUUID();
  const attributes = { ...(await toAttributes(item, overflow)), writeId: { S: writeId } };
  try {
    await client.send(new PutItemCommand({ TableName, Item: attributes, ...expressionFor(condition, writeId) }));
    return true;
  } catch (error) {
    if ((error as Error).name === "ConditionalCheckFailedException") return false;
    throw error;
  }
}

/** Many writes to one partition are throttled as a matter of course, and for longer than the SDK retries. */
function sendPatiently<Entry>(batches: Entry[][], send: (entries: Entry[]) => Promise<Entry[]>): Promise<void> {
  const progress = { taken: 0 };
  const unlessThrottled = (left: Entry[]): Promise<Entry[]> =>
    send(left).catch((error: Error) => (THROTTLED.includes(error.name) ? left : Promise.reject(error)));
  return forEachConcurrently(batches, (batch) => sendUntilTaken("DynamoDB", batch, unlessThrottled, progress));
}

function putAll(context: Context, writes: Write[]): Promise<void> {
  return sendPatiently(inBatches(writes, 1), async (batch) => {
    for (const { item, condition } of batch) await put(context, item, condition);
    return [];
  });
}

/** When an answer is lost the SDK sends the put again. Its `writeId` lets it recognise its own first attempt. */
function expressionFor(condition: Condition, writeId: string): Partial<PutItemInput> {
  const [operator, version, holdsIfAbsent] =
    "versionIs" in condition
      ? ["=", condition.versionIs, condition.versionIs === 0]
      : ["<", condition.versionBelow, condition.versionBelow > 0];
  const orAbsent = holdsIfAbsent ? " OR attribute_not_exists(pk)" : "";
  return {
    ConditionExpression: `#version ${operator} :version OR writeId = :writeId${orAbsent}`,
    ExpressionAttributeNames: { "#version": "version" },
    ExpressionAttributeValues: { ":version": { N: String(version) }, ":writeId": { S: writeId } },
  };
}

async function deleteAll({ client, TableName }: Context, addresses: Address[]): Promise<void> {
  // A batch that names a key twice is refused whole.
  const distinct = new Map(addresses.map((address) => [JSON.stringify([address.partition, address.id]), address]));
  const requests = [...distinct.values()].map((address): WriteRequest => ({ DeleteRequest: { Key: toKey(address) } }));
  const send = async (batch: WriteRequest[]): Promise<WriteRequest[]> => {
    const { UnprocessedItems } = await client.send(new BatchWriteItemCommand({ RequestItems: { [TableName]: batch } }));
    return UnprocessedItems?.[TableName] ?? [];
  };
  await sendPatiently(inBatches(requests, MAX_BATCH_SIZE), send);
}

async function* list(context: Context, partition: string, range: Range): AsyncIterable<Item> {
  const { after, descending = false, limit = Number.POSITIVE_INFINITY } = range;
  const [from, to] = boundsOf(range);
  // DynamoDB refuses an empty key, and bounds that are the wrong way round.
  if (from > to || !to) return;
  const input: Partial<QueryInput> = {
    KeyConditionExpression: from ? "pk = :pk AND sk BETWEEN :from AND :to" : "pk = :pk AND sk <= :to",
    ExpressionAttributeValues: { ":pk": { S: partition }, ":to": { S: to }, ...(from && { ":from": { S: from } }) },
    ScanIndexForward: !descending,
    ConsistentRead: true,
  };
  let left = limit;
  for await (const attributes of query(context, input, after === undefined ? limit : limit + 1)) {
    if (attributes.sk?.S === after || left-- <= 0) continue;
    const item = await itemOf(context, attributes);
    if (item) yield item;
  }
}

async function due(context: Context, lane: string, untilMs: number, limit: number): ReturnType<Table["due"]> {
  const until = String(Math.min(untilMs, Number.MAX_SAFE_INTEGER));
  const input: Partial<QueryInput> = {
    IndexName: "due",
    KeyConditionExpression: "lane = :lane AND dueAt <= :until",
    ExpressionAttributeValues: { ":lane": { S: lane }, ":until": { N: until } },
  };
  const found: (Address & { atMs: number })[] = [];
  for await (const keys of query(context, input, limit))
    found.push({ ...toAddress(keys), atMs: Number(keys.dueAt?.N) });
  return found;
}

/** A page ends at 1 MB, however high the limit. */
async function* query(context: Context, input: Partial<QueryInput>, limit: number): AsyncIterable<Attributes> {
  const { client, TableName } = context;
  let ExclusiveStartKey: Attributes | undefined;
  for (let left = limit; left > 0; ) {
    const Limit = left > MAX_QUERY_LIMIT ? undefined : left;
    const page = await client.send(new QueryCommand({ ...input, TableName, Limit, ExclusiveStartKey }));
    yield* page.Items ?? [];
    if (!page.LastEvaluatedKey) return;
    ExclusiveStartKey = page.LastEvaluatedKey;
    left -= page.Items?.length ?? 0;
  }
}
