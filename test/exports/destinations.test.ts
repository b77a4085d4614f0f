import { randomBytes } from "node:crypto";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CreateBucketCommand, GetObjectCommand, S3Client } from "@aws-sdk/client-s3";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { stackWorld } from "../../lambdas/context.ts";
import { handler } from "../../lambdas/export.ts";
import { openAws } from "../../shared/backends/aws/open.ts";
import { s3Destination } from "../../shared/backends/aws/s3-destination.ts";
import { folderDestination } from "../../shared/backends/local/folder-destination.ts";
import { systemClock } from "../../shared/ports/system-clock.ts";
import { DAY_MS } from "../../shared/time.ts";
import { commandLine } from "../support/command.ts";
import { reply, startServer } from "../support/server.ts";
import { startStandIns } from "../support/stand-ins.ts";
import { cards, EXAMPLES, TEAS } from "../support/teas.ts";
import { temporaryFolder, testWorld } from "../support/world.ts";
import { duck } from "./duck.ts";

const standIns = await startStandIns();
const s3 = new S3Client(standIns.clientConfig);
const MIB = 1 << 20;

beforeAll(() => s3.send(new CreateBucketCommand({ Bucket: "exports" })));
afterAll(async () => {
  s3.destroy();
  await standIns.close();
});

function inS3(address, signal?, config = standIns.clientConfig) {
  const destination = s3Destination(address, signal, config);
  onTestFinished(destination.close);
  return destination;
}

const bytesOf = async (Key) =>
  Buffer.from(await (await s3.send(new GetObjectCommand({ Bucket: "exports", Key }))).Body.transformToByteArray());

/** More than one part of an upload, and then `end`. */
async function* longThen(end) {
  for (let at = 0; at < 6; at++) yield Buffer.alloc(MIB, "x");
  end();
  yield Buffer.from("x");
}

describe.each([
  ["a folder", (signal?) => folderDestination(temporaryFolder(), signal)],
  ["S3", (signal?) => inS3(`s3://exports/${randomBytes(4).toString("hex")}/`, signal)],
])("%s", (_, open) => {
  it("writes, stamps, reads and deletes", async () => {
    const [destination, name] = [open(), "a/day=1/thé.csv"];
    expect([await destination.read(name), await destination.stamp(name)]).toEqual([undefined, undefined]);

    const first = await destination.write(name, [Buffer.alloc(0), Buffer.alloc(0)]);
    expect(await destination.read(name)).toBe("");
    const second = await destination.write(name, [Buffer.alloc(0), Buffer.from("a"), Buffer.from("b")]);
    expect([await destination.read(name), await destination.stamp(name), first === second]).toEqual([
      "ab",
      second,
      false,
    ]);

    await destination.delete(name);
    expect(await destination.read(name)).toBeUndefined();
  });

  it("keeps the old file when a write fails or is stopped", async () => {
    const stopping = new AbortController();
    const destination = open(stopping.signal);
    await destination.write("f", [Buffer.from("old")]);
    const fail = () => {
      throw new Error("the store failed");
    };

    await expect(destination.write("f", longThen(fail))).rejects.toThrow("the store failed");
    await expect(
      destination.write(
        "f",
        longThen(() => stopping.abort()),
      ),
    ).rejects.toThrow(/abort/i);
    expect(await destination.read("f")).toBe("old");
  });
});

it("leaves no draft in a folder, and names a path that it cannot write", async () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, "file"), "");
  const stopping = new AbortController();

  await expect(
    folderDestination(folder, stopping.signal).write(
      "f",
      longThen(() => stopping.abort()),
    ),
  ).rejects.toThrow();
  await expect(folderDestination(join(folder, "file")).write("f", [])).rejects.toThrow("a part of that path is a file");
  expect(readdirSync(folder)).toEqual(["file"]);
});

it("uploads a large file in parts", async () => {
  const content = randomBytes(11 * MIB);
  const destination = inS3("s3://exports");
  const stamp = await destination.write("large", [content]);

  expect([stamp, (await bytesOf("large")).equals(content)]).toEqual([expect.stringMatching(/-3"$/), true]);
  expect(await destination.stamp("large")).toBe(stamp);
});

it("says what is wrong with a bucket", async () => {
  const denying = await startServer(reply(403));
  onTestFinished(() => denying.close());
  const denied = inS3("s3://exports", undefined, { ...standIns.clientConfig, endpoint: denying.origin });

  expect(() => s3Destination("s3:///x")).toThrow("names no bucket");
  await expect(inS3("s3://absent/x").write("f", [Buffer.from("x")])).rejects.toThrow(
    "s3://absent/x/f: there is no such bucket",
  );
  await expect(denied.stamp("f")).rejects.toThrow("s3:ListBucket");
});

it("has a function that exports a stack's day to S3 and then sweeps, once", async () => {
  for (const [name, value] of Object.entries({ ...standIns.env, WRAPWATCH_EXPORTS: "s3://exports" }))
    vi.stubEnv(name, value);
  const t = testWorld(stackWorld());
  vi.spyOn(systemClock, "nowMs").mockImplementation(t.clock.nowMs);
  t.pages["/"] = cards();
  const { watch } = await t.add(EXAMPLES);
  await t.check(cards({ ...TEAS, Sencha: "£5.95" }));
  t.clock.advance(DAY_MS);
  const run = () => handler({}, { getRemainingTimeInMillis: () => 900_000 });
  const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  await run();
  await run();
  const lines = write.mock.calls.map(([line]) => JSON.parse(line));
  write.mockRestore();
  expect(lines).toMatchObject([
    { event: "sweep", isDone: true },
    { event: "export", exported: 1 },
    { event: "export", exported: 0 },
  ]);

  const folder = temporaryFolder();
  const manifest = JSON.parse((await bytesOf(`manifests/${watch.id}.json`)).toString());
  for (const table of ["changes", "snapshots"])
    writeFileSync(join(folder, `${table}.parquet`), await bytesOf(manifest[table]["2030-01-01"].file));
  const sql = await duck(folder);
  expect(await sql("SELECT title, after_price::DOUBLE, epoch_ms(changed_at)::DOUBLE FROM 'changes.parquet'")).toEqual([
    ["Sencha", 5.95, Date.UTC(2030, 0, 1, 0, 1)],
  ]);
  expect(await sql("SELECT count(*)::INT, sum(price)::DOUBLE FROM 'snapshots.parquet'")).toEqual([[8, 64.1]]);
});

it("exports from a stack to S3 on the command line, and replaces only its own object", async () => {
  const backend = openAws(standIns.settings, standIns.clientConfig);
  onTestFinished(backend.close);
  const t = testWorld(backend);
  t.pages["/"] = cards();
  await t.add(EXAMPLES, { name: "teas" });
  const cli = commandLine(standIns.env);
  const run = () => cli.run("export", "teas", "--stack", standIns.stackName, "--out", "s3://exports/flat");

  expect(await run()).toEqual({ status: 0, out: "s3://exports/flat/teas-rows.csv: 8 rows\n", err: "" });
  expect((await bytesOf("flat/teas-rows.csv")).toString()).toContain("Sencha,7.50,GBP");
  await inS3("s3://exports/flat").write("teas-rows.csv", [Buffer.from("mine")]);
  expect(await run()).toMatchObject({ status: 2, err: expect.stringContaining("changed since it was exported") });
});
