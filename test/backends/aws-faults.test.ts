import { DynamoDBClient, GetItemCommand } from "@aws-sdk/client-dynamodb";
import { S3Client } from "@aws-sdk/client-s3";
import { SQSClient } from "@aws-sdk/client-sqs";
import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import { dynamoTable } from "../../shared/backends/aws/dynamo-table.ts";
import { s3Archive } from "../../shared/backends/aws/s3-archive.ts";
import { sqsQueue } from "../../shared/backends/aws/sqs-queue.ts";
import { ABSENT, type Item } from "../../shared/ports/storage.ts";
import { startStandIns } from "../support/stand-ins.ts";
import { numbered } from "./contract.ts";

// biome-ignore lint/suspicious/noExplicitAny: a fault handles the raw input and output of several commands.
type Raw = any;
type Fault = (input: Raw, send: (input: Raw) => Promise<Raw>) => Promise<Raw>;

const standIns = await startStandIns();
const { settings, clientConfig } = standIns;
afterAll(standIns.close);

const item = (partition: string, id = "a", data: unknown = {}): Item => ({ partition, id, version: 1, data });

/** Puts `fault` around each call of `command`, outside the SDK's own retries. */
function withFault<Client extends { middlewareStack: Raw; destroy(): void }>(
  client: Client,
  command = "",
  fault?: Fault,
) {
  client.middlewareStack.add(
    (next: Raw, { commandName }: Raw) =>
      async (args: Raw) => {
        if (!fault || commandName !== `${command}Command`) return next(args);
        return { output: await fault(args.input, async (input) => (await next({ ...args, input })).output) };
      },
    { step: "initialize" },
  );
  onTestFinished(() => client.destroy());
  return client;
}

function open(command?: string, fault?: Fault) {
  const dynamo = withFault(new DynamoDBClient(clientConfig), command, fault);
  const archive = s3Archive(withFault(new S3Client(clientConfig), command, fault), settings.bucket);
  const queue = sqsQueue(withFault(new SQSClient(clientConfig), command, fault), settings.checkQueue);
  return { dynamo, archive, queue, table: dynamoTable(dynamo, settings.table, archive) };
}

describe("DynamoDB", () => {
  it("reports a put as done when its answer was lost and the SDK sent it again", async () => {
    const { dynamo, table } = open();
    let attempts = 0;
    dynamo.middlewareStack.add(
      (next) => async (args) => {
        const isFirst = ++attempts === 1;
        const result = await next(args);
        if (isFirst) throw Object.assign(new Error("socket hang up"), { code: "ECONNRESET" });
        return result;
      },
      { step: "deserialize" },
    );

    expect(await table.put(item("lost"), ABSENT)).toBe(true);
    expect(attempts).toBe(2);
  });

  it("is asked again for the deletions that it left unprocessed", async () => {
    const { table } = open("BatchWriteItem", async ({ RequestItems: { records } }, send) => {
      await send({ RequestItems: { records: records.slice(0, 10) } });
      return { UnprocessedItems: { records: records.slice(10) } };
    });
    const items = numbered(30).map((id) => item("unprocessed", id));
    await table.putEach(items.map((each) => ({ item: each, condition: ABSENT })));
    await table.delete(items);

    expect((await Promise.all(items.map(table.get))).filter(Boolean)).toEqual([]);
  });

  it("is given a deletion for as long as a throttled partition takes any of it", async () => {
    let calls = 0;
    const { table } = open("BatchWriteItem", async ({ RequestItems: { records } }, send) => {
      // A batch of which nothing is taken is refused with an error.
      if (++calls % 4 === 1) throw Object.assign(new Error("Slow down."), { name: "ThrottlingException" });
      await send({ RequestItems: { records: records.slice(0, 3) } });
      return { UnprocessedItems: { records: records.slice(3) } };
    });
    const items = numbered(50).map((id) => item("busy", id));
    await table.putEach(items.map((each) => ({ item: each, condition: ABSENT })));
    await table.delete(items);

    expect((await Promise.all(items.map(table.get))).filter(Boolean)).toEqual([]);
  });

  it("is given a record of just over 1 kB packed into one write unit", async () => {
    const sizes: number[] = [];
    const { table } = open("PutItem", (input, send) => sizes.push(input.Item.data.B.length) && send(input));
    const target = item("packed", "a", Array(20).fill("https://shop.example/products/thé-vert-à-la-menthe"));
    await table.put(target, ABSENT);

    expect([await table.get(target), sizes[0] < 800]).toEqual([target, true]);
  });

  it("fails a deletion that it never processes", async () => {
    const { table } = open("BatchWriteItem", async ({ RequestItems }) => ({ UnprocessedItems: RequestItems }));

    await expect(table.delete([item("never")])).rejects.toThrow("DynamoDB did not take 1 of 1");
  });

  it("gets a bounded number of puts at once, and none once a failure is reported", async () => {
    const puts = { started: 0, running: 0, most: 0 };
    const { table } = open("PutItem", async (input, send) => {
      if (++puts.started === 30) throw new Error("throttled");
      puts.most = Math.max(puts.most, ++puts.running);
      return send(input).finally(() => puts.running--);
    });
    const writes = numbered(200).map((id) => ({ item: item("bounded", id), condition: ABSENT }));

    await expect(table.putEach(writes)).rejects.toThrow("throttled");
    expect(puts).toMatchObject({ running: 0, most: 16 });
    expect(puts.started).toBeLessThan(50);
  });

  it("is sent again those of many puts that it throttled, and fails them if it never relents", async () => {
    const refusals = new Map<string, number>();
    const { table } = open("PutItem", async (input, send) => {
      const count = refusals.set(input.Item.sk.S, (refusals.get(input.Item.sk.S) ?? 0) + 1).get(input.Item.sk.S);
      if (count > 2 && input.Item.sk.S !== "never") return send(input);
      throw Object.assign(new Error("Slow down."), { name: "ThrottlingException" });
    });
    const items = numbered(20).map((id) => item("throttled", id));
    await table.putEach(items.map((each) => ({ item: each, condition: ABSENT })));

    expect(await Promise.all(items.map(table.get))).toEqual(items);
    await expect(table.putEach([{ item: item("throttled", "never"), condition: ABSENT }])).rejects.toThrow("not take");
  });

  it.each(["GetItem", "Query"])("is asked for consistent reads in %s", async (command) => {
    const asked: boolean[] = [];
    const { table } = open(command, async ({ ConsistentRead }) => ({ Count: asked.push(ConsistentRead) }));
    await table.get(item("consistent"));
    await table.list("consistent")[Symbol.asyncIterator]().next();

    expect(asked).toEqual([true]);
  });
});

describe("data too large for an item", () => {
  const WIDE = "値".repeat(150_000);

  it("is measured in bytes, and is an error rather than an absent record if its file is lost", async () => {
    const { dynamo, table, archive } = open();
    await table.put(item("wide", "a", WIDE), ABSENT);
    const Key = { pk: { S: "wide" }, sk: { S: "a" } };
    const { Item: stored } = await dynamo.send(new GetItemCommand({ TableName: settings.table, Key }));

    expect(stored?.data).toBeUndefined();
    expect(stored?.overflow?.S).toMatch(/^overflow\/[0-9a-f]{8}-/);
    await archive.deleteFolder("overflow/");
    await expect(table.get(item("wide"))).rejects.toThrow("missing from the archive");
  });

  it("leaves no record when the archive is down", async () => {
    const { table } = open("PutObject", () => Promise.reject(new Error("down")));

    await expect(table.put(item("down", "a", WIDE), ABSENT)).rejects.toThrow("down");
    expect(await table.get(item("down"))).toBeUndefined();
  });
});

describe("S3", () => {
  it("is asked again for the files that it failed to delete", async () => {
    let calls = 0;
    const { archive } = open("DeleteObjects", async (input, send) =>
      ++calls === 1 ? { Errors: [{ Key: "stuck/a", Code: "InternalError" }] } : send(input),
    );
    await archive.put("stuck/a", Uint8Array.of(1));
    await archive.deleteFolder("stuck/");

    expect(await archive.get("stuck/a")).toBeUndefined();
  });

  it("does not have a failure taken for an absent file", async () => {
    const { archive } = open("GetObject", () => Promise.reject(new Error("denied")));

    await expect(archive.get("pages/a")).rejects.toThrow("denied");
  });
});

describe("SQS", () => {
  it("is sent again exactly the messages that failed", async () => {
    const { queue } = open("SendMessageBatch", async (input, send) => {
      await send({ ...input, Entries: input.Entries.slice(-4) });
      return { Failed: input.Entries.slice(0, -4).map(({ Id }: Raw) => ({ Id, SenderFault: false })) };
    });
    const received: string[] = [];
    await queue.send(numbered(23));
    await standIns.drain(settings.checkQueue, async ({ Records }) => {
      received.push(...Records.map(({ body }) => JSON.parse(body)));
    });

    expect(received.sort()).toEqual(numbered(23));
  });

  it("fails a send that it refuses as our fault", async () => {
    const { queue } = open("SendMessageBatch", async () => ({ Failed: [{ Id: "0", SenderFault: true, Code: "Bad" }] }));

    await expect(queue.send(["a"])).rejects.toThrow("SQS refused a message: Bad");
  });
});
