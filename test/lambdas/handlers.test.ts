import { createHash } from "node:crypto";
import { gunzipSync } from "node:zlib";
import { ListObjectsV2Command, S3Client } from "@aws-sdk/client-s3";
import { afterAll, afterEach, expect, it, onTestFinished } from "vitest";
import { CHANNEL_STATES } from "../../shared/alerts/outbox/outbox.ts";
import { addWatch } from "../../shared/app/add.ts";
import { removeWatch } from "../../shared/app/manage.ts";
import { removeExport, setExport } from "../../shared/app/scheduled-exports.ts";
import { overviewOf } from "../../shared/history/overview.ts";
import { changesOf, checksOf, NAMES, rowsOf } from "../../shared/store/addresses.ts";
import { lastBeat } from "../../shared/store/heartbeat.ts";
import { heldLane, hostAddress, SHARDS, sleepingLane, wakeHost } from "../../shared/store/hosts.ts";
import { all } from "../../shared/store/table.ts";
import { updateWatch, watchNamed } from "../../shared/store/watches.ts";
import { HOUR, MINUTE } from "../support/clock.ts";
import { commandLine, EXAMPLE_FLAGS } from "../support/command.ts";
import { reply, startServer } from "../support/server.ts";
import { startShop } from "../support/shop.ts";
import { deploy } from "../support/stack/deploy.ts";
import { denial } from "../support/stack/gateway.ts";
import { synthesise } from "../support/stack/synth.ts";
import { cards, EXAMPLES, linesOf, priceless, TEAS, table, told, WALL } from "../support/teas.ts";
import { lines, SETTINGS } from "../support/world.ts";
import { CHROMIUM } from "../web/render/browser.ts";

const assembly = await synthesise({ stack: "trial", allowPrivate: "127.0.0.1", render: "true" });
const stack = await deploy(assembly, { env: { WRAPWATCH_CHROMIUM: CHROMIUM ?? "" } });
const { world, template, hooks } = stack;
const { maxReceiveCount } = template.one("SQS::Queue", "CheckQueue").RedrivePolicy;
const log = [];
hooks.onInvocation = (invocation) => log.push(...invocation.lines.map((line) => JSON.parse(line)));

afterEach(async () => {
  hooks.intercept = undefined;
  log.length = 0;
  for (const { id } of await all(world.table, NAMES)) await removeWatch(world, id);
  const lanes = Array.from({ length: SHARDS }, (_, shard) => [sleepingLane(shard), heldLane(shard)]).flat();
  const hosts = await Promise.all(lanes.map((lane) => world.table.due(lane, Number.MAX_SAFE_INTEGER, 100)));
  await world.table.delete([...(await all(world.table, CHANNEL_STATES)), ...hosts.flat(), hostAddress("127.0.0.1")]);
  expect(stack.denied.splice(0)).toEqual([]);
});
afterAll(async () => {
  await stack.close();
  assembly.remove();
});

async function run(part: string) {
  const { result, error } = await stack.invoke(part);
  expect(error).toBeUndefined();
  return result;
}

const dispatch = () => run("Dispatch");
const workChecks = () => stack.work("Check");
const workRepairs = () => stack.work("Repair");
const logged = (event: string) => log.filter((line) => line.event === event);

const listed = (part: string, Prefix: string) =>
  new S3Client(stack.clientConfig).send(
    new ListObjectsV2Command({ Bucket: template.one("S3::Bucket", part).Ref, Prefix }),
  );

/** The values in the log of the custom metric that an alarm reads, as CloudWatch would extract them. */
function seenBy(alarmId: string): number[] {
  const alarm = template.one("CloudWatch::Alarm", `Monitoring${alarmId}`);
  const metrics = alarm.Metrics?.map(({ MetricStat }) => MetricStat?.Metric) ?? [alarm];
  const { Namespace, MetricName, Dimensions } = metrics.find(
    (metric) => metric && !metric.Namespace.startsWith("AWS/"),
  );
  const isIt = (line) => (set) =>
    set.Namespace === Namespace &&
    set.Metrics.some(({ Name }) => Name === MetricName) &&
    set.Dimensions.some((names) => `${names.map((name) => [name, line[name]])}` === `${Dimensions.map(Object.values)}`);
  return log.filter((line) => line._aws?.CloudWatchMetrics.some(isIt(line))).map((line) => line[MetricName]);
}

/** A channel that was woken a moment ago gets a second turn, in case the index lagged. */
async function deliver() {
  for (let turn = 0; turn < 2; turn++) {
    await dispatch();
    await workChecks();
  }
}

async function heardOf(name: string) {
  await deliver();
  const notices = (await stack.notices()).filter(({ attributes }) => attributes.watch === name);
  return notices.map(({ attributes }) => attributes.event);
}

async function watchedShop(name: string, settings = {}) {
  const shop = await startShop();
  const { watch } = await addWatch(world, {
    name,
    urls: [shop.url],
    teaching: { examples: EXAMPLES },
    settings: { ...SETTINGS, ...settings },
  });
  const stored = async (partition) => (await all(world.table, partition)).map(({ data }) => data);
  return {
    ...shop,
    id: watch.id,
    /** An hour later, the schedule ticks and the check function does its work. */
    async tick(page) {
      shop.pages["/teas"] = page;
      stack.advance(HOUR);
      const [visits, { queued }] = [shop.visits(), await dispatch()];
      expect([await workChecks(), shop.visits()]).toEqual([queued, visits + 1]);
    },
    status: async () => (await overviewOf(world, await watchNamed(world.table, name))).summary.status,
    rows: async () => lines((await stored(rowsOf(watch.id))).flatMap(({ row }) => row ?? [])).sort(),
    changes: async () => told(await stored(changesOf(watch.id))),
  };
}

// First, since the command has the real time and later tests move the clock.
it("serves the command line with --stack", async () => {
  const [shop, cli] = [await startShop(), commandLine(stack.env)];
  const there = ["--stack", "trial"];
  const added = await cli.run("add", "teas", shop.url, ...EXAMPLE_FLAGS, "--delay", "0", ...there);
  expect(added).toMatchObject({
    status: 0,
    err: expect.stringMatching(
      /Nobody is told of its changes[\s\S]*The stack will check it|The stack will check it[\s\S]*Nobody is told/,
    ),
  });

  shop.pages["/teas"] = table({ ...TEAS, Sencha: "£5.95" });
  await cli.run("resume", "teas", ...there);
  expect((await cli.run("run", "--once", ...there)).out).toContain("teas: repaired, 8 rows, 1 changed");
  expect(await cli.records("check", "teas", ...there)).toMatchObject([{ status: "ok", rows: 8 }]);
  expect(told(await cli.records("changes", "teas", ...there))).toEqual(["changed Sencha £7.50 £5.95"]);
  expect([await heardOf("teas"), await cli.records("list")]).toEqual([["repaired"], []]);
  expect(await cli.run("status", "--redrive", ...there)).toMatchObject({ status: 0 });
  expect(await cli.run("copy", "teas", "--from", "stack:trial", "--to", "local")).toMatchObject({ status: 0 });
  await removeWatch(world, "teas");
  expect(await cli.run("copy", "teas", "--to", "stack:trial")).toMatchObject({ status: 0 });
  expect(await cli.run("list", "--stack", "other")).toMatchObject({
    status: 2,
    err: expect.stringContaining("need ssm:GetParameter on /wrapwatch/other/settings"),
  });
  expect(stack.denied.splice(0)).toEqual([expect.stringMatching(/^command-line ssm:GetParameter .*other/)]);
});

it("goes from a schedule tick through a price change, a bot wall and a redesign to the repaired rows", async () => {
  const shop = await watchedShop("story");
  const cut = { ...TEAS, Sencha: "£5.95" };
  await shop.tick(cards(cut));
  expect(await shop.changes()).toEqual(["changed Sencha £7.50 £5.95"]);
  const hash = createHash("sha256").update(cards(cut)).digest("hex");
  expect(gunzipSync(await world.archive.get(`pages/${shop.id}/${hash}.gz`)).toString()).toBe(cards(cut));

  await shop.tick(WALL);
  expect([await shop.status(), await shop.rows(), await workRepairs()]).toEqual([
    "unavailable",
    linesOf(cut).sort(),
    0,
  ]);

  const later = { ...cut, Oolong: "£8.90" };
  await shop.tick(table(later));
  expect([await shop.status(), await shop.rows(), await heardOf("story")]).toEqual(["broken", linesOf(cut).sort(), []]);
  const visits = shop.visits();
  expect(await workRepairs()).toBe(1);

  expect([await shop.status(), await shop.rows(), shop.visits()]).toEqual(["repaired", linesOf(later).sort(), visits]);
  expect(await shop.changes()).toEqual(["changed Sencha £7.50 £5.95", "changed Oolong £9.60 £8.90"]);
  expect([await heardOf("story"), await stack.deadLetters()]).toEqual([["repaired"], []]);

  const checks = await all(world.table, checksOf(shop.id));
  const ids = { watch: "story", watchId: shop.id, requestId: expect.any(String), Checks: 1 };
  expect(logged("check")).toMatchObject([
    { ...ids, level: "INFO", status: "ok", changed: 1, checkId: checks[1].data.id },
    { ...ids, level: "WARN", status: "unavailable", reason: expect.any(String), FailedChecks: 1 },
    { ...ids, level: "INFO", status: "repaired", checkId: checks.at(-1).data.id },
  ]);
  expect(logged("alert")).toMatchObject([{ kind: "repaired", watches: ["story"], result: "sent" }]);
  expect(JSON.stringify(logged("check")[0]).length).toBeLessThan(600);
});

it("announces breakage once, after its repair has failed, and then the recovery", async () => {
  const shop = await watchedShop("broken");
  await shop.tick(priceless());
  expect(await heardOf("broken")).toEqual([]);
  await workRepairs();
  expect(await heardOf("broken")).toEqual(["broken"]);
  expect((await stack.notices()).at(-1).message).toContain("wrapwatch teach broken --example");

  await shop.tick(priceless());
  await workRepairs();
  await shop.tick(cards());
  expect([await heardOf("broken"), await shop.changes()]).toEqual([["broken", "recovered"], []]);
});

it("keeps an alert through its channel's outage, and sends it again under the same id", async () => {
  const statuses = [503, 204];
  const hook = await startServer((_request, response) => response.writeHead(statuses.shift()).end());
  onTestFinished(() => hook.close());
  const shop = await watchedShop("alerts", { notify: [`webhook:${hook.origin}/`], when: ["price down 10%"] });
  await shop.tick(cards({ ...TEAS, Sencha: "£5.95" }));
  for (const [minutes, attempts] of [
    [0, 1],
    [0, 1],
    [2, 2],
    [10, 2],
  ]) {
    stack.advance(minutes * MINUTE);
    await deliver();
    expect(hook.requests).toHaveLength(attempts);
  }
  const id = expect.stringContaining(shop.id);
  expect([...new Set(hook.requests.map(({ headers }) => headers["webhook-id"]))]).toEqual([id]);
});

it("fails a malformed message alone, and a site's failure not at all", async () => {
  const shop = await watchedShop("partial");
  shop.pages["/teas"] = reply(503);
  stack.advance(HOUR);
  await world.checks.send([{ host: 7 }]);
  await world.repairs.send(["nonsense"]);
  await dispatch();

  expect([await workChecks(), await workRepairs()]).toEqual([maxReceiveCount + 1, maxReceiveCount]);
  expect(await world.queues.redrive()).toEqual({ sentBack: 2, dropped: 0 });
  expect((await world.queues.depths()).map(({ waiting }) => waiting)).toEqual([1, 1, null, null]);
  await Promise.all([workChecks(), workRepairs()]);
  expect(await stack.deadLetters()).toEqual(['{"host":7}', '"nonsense"']);
  expect([await shop.status(), shop.visits()]).toEqual(["unavailable", 2]);
});

it("drops stale and repeated messages", async () => {
  const shop = await watchedShop("repeats");
  shop.pages["/teas"] = table();
  stack.advance(HOUR);
  expect([await dispatch(), await dispatch()]).toEqual([{ queued: 1 }, { queued: 0 }]);
  stack.advance(HOUR);
  expect(await dispatch()).toEqual({ queued: 1 });

  expect(await stack.work("Check", { copies: 2 })).toBe(2);
  await world.repairs.send([shop.id, "removed"].map((watchId) => ({ watchId, wrapperVersion: 1 })));
  expect(await stack.work("Repair", { copies: 2 })).toBe(3);

  expect([shop.visits(), await heardOf("repeats")]).toEqual([2, ["repaired"]]);
  expect((await watchNamed(world.table, "repeats")).versions).toHaveLength(2);
});

it("shows status that it runs while idle, and writes no log and no metric", async () => {
  stack.advance(HOUR);
  await dispatch();
  expect([log, await lastBeat(world)]).toMatchObject([[], { isRunning: true }]);
});

it("tells the alarm how late the checks are", async () => {
  await watchedShop("late");
  await wakeHost(world, "127.0.0.2", 0);
  stack.advance(3 * HOUR);
  await deliver();

  expect(seenBy("Behind")[0]).toBeGreaterThan(HOUR / 1000);
  expect(seenBy("Behind")[0]).toBeLessThanOrEqual((3 * HOUR) / 1000 + 60);
});

it("tells the alarm of a fault that persists and makes no dead letter", async () => {
  const shop = await watchedShop("faulty");
  shop.pages["/teas"] = cards({ ...TEAS, Sencha: "£5.95" });
  hooks.intercept = (call) => (call.operation === "PutObject" ? denial(call) : undefined);
  stack.advance(HOUR);
  for (let tick = 0; tick < 4; tick++) {
    stack.advance(2 * MINUTE);
    await dispatch();
    await workChecks();
  }

  const { DatapointsToAlarm } = template.one("CloudWatch::Alarm", "MonitoringFaults");
  expect(seenBy("Faults").length).toBeGreaterThanOrEqual(DatapointsToAlarm);
  expect(logged("fault")[0]).toMatchObject({
    body: expect.stringContaining("127.0.0.1"),
    error: expect.stringContaining("s3:PutObject"),
  });
  expect(await stack.deadLetters()).toEqual([]);
});

it("tells the alarm of an alert that is given up, and keeps the channel's secret out of the log", async () => {
  const hook = await startServer(reply(410));
  onTestFinished(() => hook.close());
  stack.parameters.set("/wrapwatch/secrets/HOOK", "s3cret");
  const shop = await watchedShop("lost", { notify: [`webhook:${hook.origin}/\${ssm:/wrapwatch/secrets/HOOK}`] });
  await shop.tick(cards({ ...TEAS, Sencha: "£5.95" }));
  await deliver();

  expect([hook.requests[0].path, seenBy("UndeliveredAlerts")]).toEqual(["/s3cret", [1]]);
  expect(JSON.stringify(log)).not.toContain("s3cret");
});

it("refuses a call that the function's policy lacks", async () => {
  const topic = "arn:aws:sns:us-east-1:000000000000:not-granted";
  const shop = await watchedShop("ungranted", { notify: [`sns:${topic}`] });
  await shop.tick(cards({ ...TEAS, Sencha: "£5.95" }));
  await deliver();

  expect(stack.denied.splice(0)).toEqual([`${template.one("Lambda::Function", "Check").id} sns:Publish ${topic}`]);
});

it.each(["Check", "Repair"])("lets %s clear up after a watch that was removed under it", async (part) => {
  const shop = await watchedShop("removed");
  if (part === "Repair") await shop.tick(table());
  else shop.pages["/teas"] = cards({ ...TEAS, Sencha: "£5.95" });
  const removals = [() => removeWatch(world, "removed")];
  hooks.intercept = async ({ caller, operation }) => {
    if (caller.startsWith(part) && operation === "PutObject") await removals.shift()?.();
  };
  stack.advance(HOUR);
  if (part === "Check") await dispatch();
  await stack.work(part);

  const { Contents } = await listed("Storage", "");
  expect([removals, (Contents ?? []).filter(({ Key }) => Key.includes(shop.id))]).toEqual([[], []]);
});

it("claims and checks a host whose record is too large for the table", async () => {
  const shop = await watchedShop("large");
  const host = await world.table.get(hostAddress("127.0.0.1"));
  const data = { ...host.data, padding: "x".repeat(500_000) };
  await world.table.put({ ...host, data, version: host.version + 1 }, { versionIs: host.version });

  await shop.tick(cards({ ...TEAS, Sencha: "£5.95" }));
  expect(await shop.changes()).toHaveLength(1);
});

it("exports and sweeps, and tells the alarm of a watch that the sweep passed over", async () => {
  const shop = await watchedShop("daily");
  await shop.tick(cards({ ...TEAS, Sencha: "£5.95" }));
  await world.archive.put(`pages/${shop.id}/${"0".repeat(64)}.gz`, Buffer.from("unneeded"));
  for (let day = 0; day < 2; day++) {
    stack.advance(24 * HOUR);
    expect(await run("Export")).toEqual({ exported: 1, left: 0 });
  }
  const { Contents } = await listed("Export", "changes/");
  expect(Contents).toMatchObject([
    { Key: expect.stringMatching(`^changes/day=[\\d-]+/watch_id=${shop.id}/data.parquet$`) },
  ]);
  expect(logged("sweep")).toMatchObject([{ setAside: { files: 1 } }, { faults: [] }]);
  expect([await world.archive.get(`aside/pages/${shop.id}/${"0".repeat(64)}.gz`), seenBy("SweepFaults")]).toEqual([
    undefined,
    [],
  ]);

  const faults = ["ListObjectsV2"];
  hooks.intercept = (call) => (call.operation === faults[0] && faults.shift() ? denial(call) : undefined);
  stack.advance(24 * HOUR);
  await run("Export");
  expect(seenBy("SweepFaults")).toEqual([1]);
});

it("writes scheduled exports below reports/, and tells of one that its policy does not allow", async () => {
  await watchedShop("exported");
  const bucket = `s3://${template.one("S3::Bucket", "Export").Ref}`;
  const exports = {
    book: { out: `${bucket}/reports/all.xlsx` },
    lake: { out: `${bucket}/reports/lake`, partitioned: true },
  };
  for (const [name, choices] of Object.entries(exports)) {
    await setExport(world, name, { all: true, cron: "0 * * * *", ...choices });
    onTestFinished(() => removeExport(world, name));
  }
  for (let hour = 0; hour < 2; hour++) {
    stack.advance(HOUR);
    await deliver();
  }

  expect(logged("scheduled-export").map(({ result }) => result)).toEqual(Array(4).fill("written"));
  expect((await listed("Export", "reports/")).Contents.map(({ Key }) => Key)).toContain("reports/all.xlsx");

  await setExport(world, "book", { all: true, cron: "0 * * * *", out: `${bucket}/elsewhere.csv` });
  stack.advance(HOUR);
  await deliver();
  expect([await heardOf("exports"), stack.denied.splice(0).length]).toEqual([["unavailable"], 1]);
});

it.skipIf(!CHROMIUM)("has a page rendered by the render function's bundle", async () => {
  const shop = await watchedShop("scripted");
  await updateWatch(world.table, shop.id, (watch) => ({
    ...watch,
    settings: { ...watch.settings, render: true, maxLoads: 0 },
  }));
  const page = JSON.stringify(cards({ ...TEAS, Sencha: "£5.95" }));
  await shop.tick(`<script>document.write(${page})</script>`);

  expect(await shop.changes()).toEqual(["changed Sencha £7.50 £5.95"]);
});
