import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { describe, expect, it, onTestFinished } from "vitest";
import { startConsole } from "../../console/server/start.ts";
import { setExport } from "../../shared/app/scheduled-exports.ts";
import { setPaused } from "../../shared/store/jobs.ts";
import { HOUR_MS, MINUTE_MS } from "../../shared/time.ts";
import { BACKENDS } from "../support/backends.ts";
import { cards, EXAMPLES, priceless, TEAS } from "../support/teas.ts";
import { testWorld, withWatch } from "../support/world.ts";

async function monitored(backend?) {
  const [t, faults] = [await withWatch({ name: "secret-teas" }, testWorld(backend)), []];
  const running = await startConsole(t.world, { port: 0, onFault: (error) => faults.push(error) });
  onTestFinished(running.close);
  return {
    ...{ ...t, ...running, faults },
    async health() {
      const answer = await fetch(`${running.origin}/health`);
      return [answer.status, ...((await answer.json()).failing ?? [])];
    },
    metrics: async () =>
      (await fetch(`${running.origin}/metrics`, { headers: { authorization: `Bearer ${running.token}` } })).text(),
    /** Time passes, with a scheduler that ticks. */
    pass(ms) {
      t.clock.advance(ms);
      running.monitor.tick();
    },
  };
}

describe.each(BACKENDS)("a monitor on %s", (_, open) => {
  it("is well while a site is down, and not while due work is left lying", async () => {
    const t = await monitored(await open());
    t.pages["/"] = 503;
    for (let hour = 0; hour < 3; hour++) {
      t.pass(HOUR_MS);
      await t.runOnce();
    }
    expect(await t.health()).toEqual([200]);
    expect(await t.metrics()).toContain('wrapwatch_watches{state="unavailable"} 1\n');

    t.pass(8 * HOUR_MS);
    expect(await t.health()).toEqual([503, "late"]);
    expect(await t.metrics()).toMatch(
      /^wrapwatch_healthy 0$.*^wrapwatch_backlog_pages 1$.*^wrapwatch_lag_seconds \d{5}$/ms,
    );
    await t.runOnce();
    t.pass(MINUTE_MS);
    expect(await t.health()).toEqual([200]);
  });
});

describe("/health", () => {
  it("fails when the scheduler is silent, or has been stopped", async () => {
    const t = await monitored();
    t.clock.advance(4 * MINUTE_MS);
    expect(await t.health()).toEqual([503, "scheduler"]);
    t.monitor.tick();
    expect(await t.health()).toEqual([200]);
    t.monitor.stop();
    expect(await t.health()).toEqual([503, "scheduler"]);
  });

  it.each(["get", "put"])("fails while the store's %s does, and logs the cause that it does not show", async (call) => {
    const t = await monitored();
    const { table } = t.world;
    t.world.table = { ...table, [call]: () => Promise.reject(new Error("The disk is full.")) };
    expect([await t.health(), t.faults]).toMatchObject([[503, "store"], [{ message: "The disk is full." }]]);
    const metrics = await t.metrics();
    expect([metrics.includes("wrapwatch_healthy 0"), metrics.includes("wrapwatch_watches")]).toEqual([true, false]);

    t.world.table = table;
    t.pass(MINUTE_MS);
    expect(await t.health()).toEqual([200]);
  });

  it("fails when a host's workers have kept failing for an hour", async () => {
    const t = await monitored();
    t.pages["/"] = cards({ ...TEAS, Sencha: "£6.50" });
    t.world.archive = { ...t.world.archive, put: () => Promise.reject(new Error("No room.")) };
    const after = async (ms) => {
      t.pass(ms);
      await expect(t.runOnce()).rejects.toThrow("No room.");
      return t.health();
    };

    expect([await after(HOUR_MS), await after(2 * HOUR_MS)]).toEqual([[200], [503, "late"]]);
  });

  it("gives a process that starts behind time to catch up", async () => {
    const t = await withWatch();
    t.clock.advance(48 * HOUR_MS);
    const running = await startConsole(t.world, { port: 0, onFault: expect.unreachable });
    onTestFinished(running.close);

    expect((await fetch(`${running.origin}/health`)).status).toBe(200);
  });

  it("asks the store once for many polls", async () => {
    const t = await monitored();
    const { table } = t.world;
    let writes = 0;
    t.world.table = { ...table, put: (...args) => ++writes && table.put(...args) };
    await Promise.all(Array.from({ length: 20 }, t.health));

    expect(writes).toBe(1);
  });

  it("answers whatever the Host header, which opens nothing else", async () => {
    const { port } = new URL((await monitored()).origin);
    const ask = (line, host?) => {
      const socket = connect(Number(port), "127.0.0.1");
      socket.write(`${line} HTTP/1.0\r\n${host ? `Host: ${host}\r\n` : ""}\r\n`);
      return text(socket);
    };

    for (const host of [undefined, "rebound.example", "My_Service:80"])
      expect(await ask("GET /health", host)).toMatch(/^HTTP\/1.1 200 .*\r\n\r\n\{"status":"ok"\}$/s);
    expect(await ask("HEAD /health?from=balancer")).toContain(" 200 ");
    expect(await ask("GET /metrics", "rebound.example")).toContain(" 401 ");
    expect(await ask("GET /health/../api/watches", "rebound.example")).toContain(" 403 ");
  });
});

describe("/metrics", () => {
  it("counts watches, checks, alerts and exports, and names no watch or host", async () => {
    const t = await monitored();
    await t.add(EXAMPLES, { name: "secret-paused" });
    await setPaused(t.world, "secret-paused", true);
    await setExport(t.world, "nightly", { all: true, out: "/exports" });
    await t.check(priceless(), "secret-teas");
    t.monitor.count({ level: "WARN", event: "check", status: "broken" });
    const metrics = await t.metrics();

    expect(metrics.split("\n")).toEqual(
      expect.arrayContaining([
        'wrapwatch_watches{state="broken"} 1',
        'wrapwatch_watches{state="paused"} 1',
        'wrapwatch_checks_total{status="broken"} 1',
        'wrapwatch_checks_total{status="ok"} 0',
        "wrapwatch_alerts_given_up 0",
        'wrapwatch_export_failing{export="nightly"} 0',
        expect.stringMatching(/^process_resident_memory_bytes \d+$/),
      ]),
    );
    expect(metrics).not.toMatch(/secret|shop\.example/);
  });

  it("reads no target and no row", async () => {
    const t = await monitored();
    const [{ table }, listed] = [t.world, []];
    t.world.table = { ...table, list: (partition, range) => listed.push(partition) && table.list(partition, range) };
    await t.metrics();

    expect([...new Set(listed)].sort()).toEqual(["exports", "failures", "names", "outlets"]);
  });
});
