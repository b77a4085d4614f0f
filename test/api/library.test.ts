import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { InputError, NameTakenError, NotFoundError, openStore, PageError } from "../../shared/app/use-cases/store.ts";
import { collect } from "../../shared/streams.ts";
import { reply, routes, startServer } from "../support/server.ts";
import { startStandIns } from "../support/stand-ins.ts";
import { cards, EXAMPLES, TEAS, told } from "../support/teas.ts";
import { lines, temporaryFolder } from "../support/world.ts";

const env = { WRAPWATCH_ALLOW_PRIVATE: "127.0.0.1", SHOP_KEY: "sesame" };

const PLACES = {
  "a folder": async () => ({ folder: temporaryFolder() }),
  async "a stack"() {
    const standIns = await startStandIns();
    for (const [name, value] of Object.entries(standIns.env)) vi.stubEnv(name, value);
    onTestFinished(() => standIns.close().finally(vi.unstubAllEnvs));
    return { stack: standIns.stackName };
  },
};

async function opened(place: object = { folder: temporaryFolder() }) {
  const store = await openStore({ ...place, env });
  onTestFinished(store.close);
  return store;
}

async function teaShop() {
  const pages = { "/": cards(), "/hook": reply(204) };
  const server = await startServer(routes(pages));
  onTestFinished(server.close);
  const teas = { name: "teas", url: `${server.origin}/`, examples: EXAMPLES, settings: { delay: "0s" } };
  return { ...server, pages, teas };
}

describe.each(Object.entries(PLACES))("the library on %s", (_, placeOf) => {
  it("adds, checks, alerts, reads, exports, and rebuilds elsewhere from a watch file", async () => {
    const [{ pages, teas, origin, requests }, store] = [await teaShop(), await opened(await placeOf())];
    const watch = "teas";
    await store.addChannel({ name: "home", address: `webhook:${origin}/hook`, all: true });
    expect(await store.add(teas)).toMatchObject({ status: "ok", rows: 8, warnings: [] });
    pages["/"] = cards({ ...TEAS, Sencha: "£6.00" });
    expect(await store.check({ watch })).toMatchObject({ status: "ok", changed: 1, reason: null });
    expect(requests.map(({ path }) => path)).toContain("/hook");
    expect(lines(await collect(store.rows({ watch })))).toContain("Sencha|£6.00");
    expect(told(await collect(store.changes({ since: "1h" })))).toEqual(["changed Sencha £7.50 £6.00"]);
    expect((await store.history({ watch, row: "sencha" })).entries).toHaveLength(2);
    await store.edit({ watch, name: "tea", settings: { every: "1d" } });
    expect(await collect(store.list())).toMatchObject([{ name: "tea", schedule: "every 1d" }]);
    const { name, bytes } = await store.exportWatch({ watch: "tea", data: "changes" });
    expect([name, String(Buffer.concat(await collect(bytes)))]).toEqual([
      "tea-changes.csv",
      expect.stringContaining("Sencha"),
    ]);

    const other = await opened();
    const file = { name: "watches.yaml", content: Buffer.from((await store.watchFile()).text) };
    expect(await other.apply({ file })).toMatchObject({ failed: 0 });
    await store.remove({ watch: "tea" });
    expect([(await collect(store.rows())).length, (await collect(other.rows())).length]).toEqual([0, 8]);
  });

  it("runs what is due, once or until its signal", async () => {
    const [{ teas }, store] = [await teaShop(), await opened(await placeOf())];
    await store.add(teas);
    const heard = [];
    const makeDue = () => store.pause({ watch: "teas" }).then(() => store.resume({ watch: "teas" }));
    await makeDue();
    await store.run({ once: true, onCheck: (check) => heard.push(check) });
    expect(heard).toMatchObject([{ watch: "teas", status: "ok", rows: 8, reason: null }]);
    await makeDue();
    const stopping = new AbortController();
    await store.run({ signal: stopping.signal, onCheck: (check) => heard.push(check) && stopping.abort() });
    expect(heard).toHaveLength(2);
  });

  it("throws errors by kind, whose remedies are in its own terms", async () => {
    const [{ teas }, store] = [await teaShop(), await opened(await placeOf())];
    await store.add(teas);
    await expect(store.add(teas)).rejects.toThrow(NameTakenError);
    await expect(store.show({ watch: "x".repeat(5000) })).rejects.toThrow(NotFoundError);
    await expect(collect(store.rows({ watch: "coffee" }))).rejects.toThrow(NotFoundError);
    await expect(store.add({ ...teas, name: "gone", url: `${teas.url}gone` })).rejects.toThrow(PageError);
    await expect(store.remove({ watch: "teas" }, { signal: AbortSignal.abort() })).rejects.toThrow(/aborted/);
    await expect(store.check("teas")).rejects.toThrow(InputError);
    await expect(store.edit({ watch: "teas", settings: { maxLoads: 3 } })).rejects.toThrow(
      /^maxLoads is .* It goes with render\.$/,
    );
  });
});

describe("the library", () => {
  it("takes secrets from the environment that it is given, and folders for exports", async () => {
    const [{ teas, requests }, store, out] = [await teaShop(), await opened(), temporaryFolder()];
    await store.add({ ...teas, settings: { delay: "0s", header: [`X-Key: \${env:SHOP_KEY}`] } });
    expect(requests.at(-1).headers["x-key"]).toBe("sesame");
    await store.setExport({ export: "nightly", watch: "teas", out });
    await store.runExport({ export: "nightly" });
    expect(readdirSync(out)).toEqual(["teas-rows.csv"]);
  });

  it("ends a run when it is closed, and then refuses calls and the rest of a stream", async () => {
    const [{ teas }, store] = [await teaShop(), await opened()];
    await store.add(teas);
    const rows = store.rows()[Symbol.asyncIterator]();
    await rows.next();
    const running = store.run();
    await store.close();
    await running;
    for (const refused of [rows.next(), store.status(), store.run()])
      await expect(refused).rejects.toThrow(/^The store is closed\.$/);
  });

  it("ends a run with what its listener throws, after the check is stored", async () => {
    const [{ teas, pages }, store] = [await teaShop(), await opened()];
    await store.add(teas);
    pages["/"] = cards({ ...TEAS, Sencha: "£6.00" });
    await store.resume({ watch: "teas" });
    await expect(store.run({ onCheck: () => JSON.parse("{") })).rejects.toThrow(SyntaxError);
    expect(await collect(store.changes())).toHaveLength(1);
  });

  it.each([[{ folder: "a", stack: "b" }], [{ home: "a" }], [{ folder: "" }], ["a"]])("refuses to open %j", (options) =>
    expect(openStore(options)).rejects.toThrow(InputError),
  );

  const ROOT = join(import.meta.dirname, "../..");
  const BUNDLING = { bundle: true, write: false, format: "esm", platform: "node", packages: "external" } as const;

  it("prints nothing, leaves the process as it was, and lets it end", () => {
    const contents = `
      import { openStore } from "./shared/app/use-cases/store.ts";
      const state = () => JSON.stringify([process.env, process.eventNames().map(String), process.exitCode]);
      const before = state();
      const store = await openStore({ folder: ${JSON.stringify(temporaryFolder())} });
      await store.run({ once: true });
      await store.show({ watch: "none" }).catch(() => {});
      await store.close();
      console.log(state() === before);`;
    const [{ text: input }] = buildSync({ ...BUNDLING, stdin: { contents, resolveDir: ROOT } }).outputFiles;
    const output = execFileSync("sh", ["-c", '"$0" --input-type=module 2>&1', process.execPath], {
      cwd: ROOT,
      input,
      env: {},
    });
    expect(String(output)).toBe("true\n");
  });

  it("has a main entry that can reach no store, browser or server", () => {
    const { metafile } = buildSync({ ...BUNDLING, entryPoints: [join(ROOT, "shared/app/library.ts")], metafile: true });
    const reached = Object.entries(metafile.inputs).flatMap(([file, { imports }]) => [
      file,
      ...imports.map(({ path }) => path),
    ]);
    expect(reached).toContain("htmlparser2");
    expect(
      reached.filter((path) => /aws|sql|playwright|hono|undici|\/(backends|store|web|use-cases)\//.test(path)),
    ).toEqual([]);
  });
});
