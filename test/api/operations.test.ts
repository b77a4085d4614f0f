import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { folderDestination } from "../../shared/backends/local/folder-destination.ts";
import { localSecrets } from "../../shared/backends/local/kept-secrets.ts";
import { watchNamed } from "../../shared/store/watches.ts";
import { onEachStore } from "../console/harness.ts";
import { cards, EXAMPLES, page, priceless, TEAS, told } from "../support/teas.ts";
import { lines, ORIGIN, temporaryFolder, testWorld } from "../support/world.ts";
import { openApi } from "./described.ts";

const QUICK = { delay: "0s" };
const TEA_WATCH = { name: "teas", url: `${ORIGIN}/`, examples: EXAMPLES, settings: { ...QUICK, tag: ["tea"] } };
const [RIVAL, HOOK] = ["https://rival.example", "webhook:https://hooks.example/home"];
const KETTLE = { name: "Fellow Stagg EKG Kettle", gtin: "4006381333931" };

function offerPage(price: string, { name, gtin }: { name: string; gtin?: string } = KETTLE) {
  const offers = { "@type": "Offer", price, priceCurrency: "GBP", availability: "https://schema.org/InStock" };
  const markup = JSON.stringify({ "@context": "https://schema.org", "@type": "Product", name, gtin13: gtin, offers });
  return page(
    `<script type="application/ld+json">${markup}</script><h1>${name}</h1><p class="price">£${price}</p><button>Add to basket</button>`,
  );
}

const sitemap = (...paths: string[]) =>
  `<?xml version="1.0"?><urlset>${paths.map((path) => `<url><loc>${ORIGIN}${path}</loc></url>`).join("")}</urlset>`;

async function open(backend?) {
  const t = testWorld(backend);
  /** What is written to S3 arrives here. */
  const bucket = temporaryFolder();
  const secrets = backend?.secrets ?? localSecrets({}, temporaryFolder());
  Object.assign(t.world, { secrets, queues: backend?.queues, destinationAt: async () => folderDestination(bucket) });
  t.pages["/"] = cards();
  const api = await openApi(t.world);
  const check = (content, watch = "teas") => {
    t.pages["/"] = content;
    t.clock.advance(60_000);
    return api.get("check", { watch });
  };
  return { ...t, ...api, check, bucket };
}

type Story = (t: Awaited<ReturnType<typeof open>>) => Promise<void>;

const watching: Story = async ({ ask, get, check }) => {
  const watch = "teas";
  expect(await ask("add", { ...TEA_WATCH, wait: 600 })).toMatchObject({
    status: 201,
    body: { name: watch, status: "ok", rows: 8, key: ["name"], warnings: [expect.stringContaining("Nobody is told")] },
  });
  expect(await ask("add", { ...TEA_WATCH, name: "Teas", wait: 0 })).toMatchObject({
    status: 409,
    body: { remedy: "edit-or-remove" },
  });
  expect(await check(cards({ ...TEAS, Sencha: "£6.00" }))).toMatchObject({ status: "ok", changed: 1 });
  expect((await get("check", { watch, explain: true })).explanations).toMatchObject([{ url: `${ORIGIN}/` }]);
  expect((await get("listWatches")).watches).toMatchObject([{ name: watch, tags: ["tea"] }]);
  expect(await get("edit", { watch, settings: { every: "1h" }, rename: { name: "tea" } })).toMatchObject({
    key: ["tea"],
  });
  expect(await get("edit", { watch, rename: { tea: "name" } })).toMatchObject({ schedule: "every 1h" });
  expect(await get("pause", { watch })).toMatchObject({ paused: true, nextCheck: null });
  expect(await get("checkAll")).toEqual({ checks: [], paused: [watch] });
  expect(await get("resume", { watch })).toMatchObject({ paused: false });
  expect((await get("checkAll", { tags: ["tea"] })).checks).toMatchObject([{ name: watch, status: "ok", rows: 8 }]);
  expect(await get("getWatch", { watch })).toMatchObject({ settings: { every: "1h" } });
  expect(await get("getSetup", { watch })).toMatchObject({ urls: [`${ORIGIN}/`] });
  expect(await get("show", { watch })).toMatchObject({
    wrapperVersion: 1,
    wrapper: { fields: [{ name: "name" }, {}] },
  });
  expect((await ask("startCheck", { watch })).status).toBe(202);
  await vi.waitFor(async () => expect((await get("getStartedCheck", { watch })).run.state).toBe("done"), 30_000);
  expect((await get("listChecks", { watch })).checks[0]).toMatchObject({ changed: 1 });
};

const reading: Story = async ({ ask, get }) => {
  const watch = "teas";
  expect(lines(await get("rows", { watch }))).toContain("Sencha|£6.00");
  expect((await get("rows", { tags: ["tea"] }))[0]).toMatchObject({ _watch: watch, name: "Assam" });
  const { changes } = await get("listChanges", { tags: ["tea"], kind: ["changed", "added"], row: "sencha" });
  expect(told(changes)).toEqual(["changed Sencha £7.50 £6.00"]);
  expect((await get("listWatchChanges", { watch })).changes).toEqual(changes);
  expect((await ask("listChanges", { row: "coffee" })).status).toBe(404);
  const { ref, entries } = await get("history", { watch, row: "sencha" });
  expect(entries.map(({ row }) => row.price.amount)).toEqual(["7.50", "6.00"]);
  expect((await get("listRows", { watch, only: "down" })).rows).toMatchObject([{ ref, move: { percent: -20 } }]);
  expect((await get("getRow", { watch, ref })).series).toMatchObject([{ lowest: { text: "£6.00" } }]);
  expect(await get("explainValue", { watch, ref })).toMatchObject({ isConfirmed: true });
  expect(await get("settleValue", { watch, ref, field: "price", text: "£6.00" })).toEqual({ alters: [] });
  expect(await get("checkRow", { watch, ref })).toEqual({ status: "ok" });
  expect(await get("source", { watch, row: "sencha" })).toEqual(await get("source", { change: changes[0].id }));
  const before = await ask("sourcePage", { change: changes[0].id, before: true });
  expect([String(before.body), before.headers.get("content-disposition")]).toEqual([
    cards(),
    expect.stringMatching(/^attachment/),
  ]);
  expect((await get("previewRules", { watch, when: ["price down 10%"] })).total).toBe(1);
};

const exporting: Story = async ({ ask, get, bucket }) => {
  expect(String(await get("exportWatch", { watch: "teas", data: "prices", dialect: "plain" }))).toContain("7.50");
  expect(String(await get("exportTable", { watch: "teas", search: "assam" }))).not.toContain("Sencha");
  expect(String(await get("exportWatches", { tags: ["tea"], dialect: "plain" }))).toMatch(/^watch,name,/);
  expect(String(await get("exportWatches", { format: "xlsx" }))).toMatch(/^PK/);
  const nightly = { export: "nightly" };
  expect(await get("setExport", { ...nightly, all: true, out: "s3://data/all.csv" })).toEqual({ change: "added" });
  expect(await get("runExport", nightly)).toMatchObject({ files: 1, records: 8, error: null });
  expect(readdirSync(bucket)).toEqual(["all.csv"]);
  await get("pauseExport", { ...nightly, paused: true });
  expect((await get("listExports")).exports).toMatchObject([{ paused: true, lastWritten: expect.any(String) }]);
  await get("removeExport", nightly);
  expect((await ask("runExport", nightly)).status).toBe(404);
};

const teaching: Story = async ({ ask, get, check }) => {
  const watch = "teas";
  expect(await check(priceless())).toMatchObject({
    status: "broken",
    reason: expect.stringMatching(/give teach its row/),
  });
  expect((await get("rows", { watch })).every((row) => row._stale)).toBe(true);
  expect(await get("replay", { watch })).toMatchObject({ waiting: 1 });
  expect(await check(cards())).toMatchObject({ status: "ok" });
  const notRows = [{ name: "Matcha" }];
  expect((await ask("teach", { watch, notRows, empty: true })).status).toBe(400);
  const examples = [{ name: "Assam", price: "£4.20" }];
  expect(await get("teach", { watch, examples, dryRun: true })).toMatchObject({ version: 1, isStored: false });
  expect(await get("teach", { watch, examples })).toMatchObject({ version: 2, differences: [] });
  const { wrapper } = await get("learn", { pages: [{ content: cards() }], examples: EXAMPLES });
  expect(await get("replaceWrapper", { watch, wrapper })).toEqual({ version: 3 });
  expect(await get("rollback", { watch, version: 1 })).toEqual({ version: 1 });
  await get("unpin", { watch });
  expect(await get("show", { watch })).toMatchObject({ wrapperVersion: 1, pinned: false });
  const { rows, failures } = await get("extract", {
    wrapper,
    pages: [{ url: `${ORIGIN}/` }, { content: page("<p>Closed for the winter.</p>") }],
  });
  expect([rows.length, failures]).toEqual([8, [expect.stringMatching(/^page 2: /)]]);
};

const alerting: Story = async ({ ask, get, check, answers, sent }) => {
  const channel = "home";
  expect((await ask("addChannel", { name: channel, address: HOOK })).status).toBe(201);
  expect((await ask("addChannel", { name: channel, address: HOOK })).status).toBe(409);
  expect((await ask("editChannel", { channel: "away", all: true })).status).toBe(404);
  await get("editChannel", { channel, tags: ["tea"] });
  expect((await get("channels")).channels[0]).toMatchObject({ name: channel, tags: ["tea"] });
  expect(await get("heardOnlyBy", { channel })).toEqual({ heardOnlyHere: ["teas"] });
  expect(await get("testChannel", { channel })).toEqual({ ok: true });
  answers[HOOK] = { ok: false, reason: "It answered 410.", isFinal: true };
  await check(cards({ ...TEAS, Assam: "£1.00" }));
  expect(await get("deliveries")).toMatchObject({ total: 1, failed: [{ channel }] });
  expect(await get("dismiss", { all: true })).toEqual({ count: 1 });
  expect(await get("restoreDeliveries", { all: true })).toEqual({ count: 1 });
  delete answers[HOOK];
  expect(await get("resend", { ids: [channel] })).toEqual({ count: 1 });
  expect(await get("retry", { channel })).toEqual({ sent: 1, reason: null });
  expect(sent.map(({ event }) => event)).toEqual(["test", "changes"]);
  await get("removeChannel", { channel });
  await get("restoreChannel", { channel });
  const { reference } = await get("keepSecret", { purpose: "shop key", value: "open sesame" });
  await get("edit", { watch: "teas", settings: { header: [`X-Key: ${reference}`] } });
  expect(JSON.stringify([await get("show", { watch: "teas" }), await get("watchFile")])).not.toContain("sesame");
};

const retailing: Story = async ({ get, pages, bucket }) => {
  Object.assign(pages, {
    "/kettle": offerPage("30.00"),
    "/theirs": offerPage("25.00"),
    "/sitemap.xml": sitemap("/kettle"),
  });
  expect((await get("discover", { url: ORIGIN, settings: QUICK })).pages).toMatchObject([{ url: `${ORIGIN}/kettle` }]);
  const found = await get("offers", { pages: [{ url: `${ORIGIN}/kettle` }], explain: true });
  expect(found).toMatchObject({ offers: [{ price: { amount: "30.00" } }], explanations: [{}] });
  expect(await get("add", { name: "ours", url: ORIGIN, settings: { ...QUICK, sitemap: true } })).toMatchObject({
    rows: 1,
  });
  const sheet = `sku;name;price;rival\nK1;${KETTLE.name};29,00;${RIVAL}/theirs\n`;
  const file = {
    name: "products.csv",
    content: Buffer.from(`\ufeff${sheet}`, "utf16le").toString("base64"),
    encoding: "base64",
  };
  expect(await get("importCatalog", { file, dryRun: true })).toMatchObject({ isStored: false, products: 1 });
  expect(await get("catalog")).toEqual({ catalog: null });
  expect(await get("importCatalog", { file, currency: "GBP", settings: QUICK })).toMatchObject({ added: 1, failed: 0 });
  expect((await get("report", { undercut: true })).lines).toMatchObject([{ sku: "K1", lowest: { amount: "25.00" } }]);
  expect(String(await get("reportFile", { format: "csv" }))).toContain("K1");
  expect((await get("compare")).products).toMatchObject([{ quotes: [{ isCheapest: true }, { watch: "ours" }] }]);
  expect((await get("listProducts")).total).toBe(1);
  const [link] = (await get("links", { all: true, sure: true })).links;
  await get("answerLinks", { ids: [link.id], isSame: false });
  expect((await get("links", { all: true, sure: true })).links).toEqual([]);
  const report = { at: "07:30", out: ["s3://data/reports"], format: ["csv"] };
  expect((await get("editCatalog", { when: ["undercut"], report })).catalog.report.cron).toBe("30 7 * * *");
  expect(await get("sendReport")).toEqual({ faults: [] });
  expect(readdirSync(bucket).length).toBeGreaterThan(1);
  await get("removeCatalog");
  expect((await get("restoreCatalog")).catalog.when).toEqual(["undercut"]);
  expect((await get("useOwnShop", { watch: "ours" })).catalog.source).toEqual({ watch: "ours" });
  const table = (id: string) => ({ name: `${id}.csv`, content: `id,name,gtin\n${id},${KETTLE.name},${KETTLE.gtin}\n` });
  expect((await get("match", { left: table("a"), right: table("b") })).links).toMatchObject([
    { left: "a", right: "b", sure: true },
  ]);
};

const filing: Story = async ({ ask, get }) => {
  const file = {
    name: "watches.yaml",
    content: `format: 1\nwatches:\n  - {name: filed, url: "${ORIGIN}/", examples: rows/teas.csv, delay: 0s}\n`,
  };
  const files = [{ name: "rows/teas.csv", content: "name,price\nEarl Grey,£4.80\nRooibos,£3.90\n" }];
  expect((await get("apply", { file, files, dryRun: true })).steps[0]).toMatchObject({
    name: "filed",
    action: "create",
  });
  expect((await ask("getWatch", { watch: "filed" })).status).toBe(404);
  expect(await get("apply", { file, files })).toMatchObject({ failed: 0, outcomes: [{ status: "done", rows: 8 }] });
  const written = { name: "again.yaml", content: (await get("watchFile")).text };
  expect((await get("apply", { file: written, prune: true })).outcomes).toEqual([]);
  expect(await get("remove", { watch: "filed" })).toEqual({ removed: "filed" });
  expect((await get("watchFileSchema")).properties).toHaveProperty("watches");
  const jobs = `name: Teas\nurl: ${ORIGIN}/\nheaders: {Authorization: Bearer sesame}\n---\ncommand: ls\n`;
  const imported = await get("importWatches", { file: { name: "urls.yaml", content: jobs } });
  expect(imported).toMatchObject({ watches: 1, secrets: [expect.any(String)] });
  expect(imported.leftOut).toContainEqual(expect.objectContaining({ key: "command", isWhole: true }));
  expect(JSON.stringify(imported)).not.toContain("sesame");
};

const operating: Story = async ({ ask, get, world }) => {
  expect(await get("status", { maxLag: "30d" })).toMatchObject({ ok: true, problems: [] });
  expect((await get("sweep")).kept.files).toBeGreaterThan(0);
  expect((await ask("redrive", { wait: 600 })).status).toBe(world.queues ? 200 : 400);
  const [task] = (await get("listTasks")).tasks;
  expect((await get("getTask", { id: task.id })).task.operation).toBe("redrive");
  expect((await get("describe")).openapi).toBe("3.1.0");
};

describe("the API", () => {
  onEachStore("does each operation as its description says", async (backend) => {
    const t = await open(backend);
    for (const story of [watching, reading, exporting, teaching, alerting, retailing, filing, operating])
      await story(t);
    // The console's tests of logins and terms have these two. Only a stack has dead letters.
    expect(t.untried().sort()).toEqual(["acceptTerms", ...(backend ? [] : ["redrive"])]);
  });

  it("answers 404 at each address that names an unknown watch", async () => {
    const { description, call } = await open();
    for (const [path, methods] of Object.entries(description.paths).filter(([one]) => one.includes("{watch}")))
      for (const method of Object.keys(methods)) {
        const answer = await call(path.replace(/[{}]/g, ""), method === "get" ? undefined : {}, method.toUpperCase());
        expect(answer, `${method} ${path}`).toMatchObject({
          status: 404,
          body: { error: 'There is no watch named "watch".' },
        });
      }
  });

  it.each([
    [{ colour: "red" }, 400, '"colour"'],
    [{ url: undefined }, 400, "Give url, urls or urlsFile."],
    [{ name: "two words" }, 400, "cannot name a watch"],
    [
      { settings: { timezone: "UTC" } },
      400,
      "timezone is for a cron schedule. An interval needs none. It goes with cron.",
    ],
    [{ settings: { notify: ["phone"] } }, 400, "addChannel"],
    [{ examples: [{ name: "Coffee" }] }, 400, "Coffee"],
    [{ examplesFile: { name: "rows.xlsx", content: "not; base64", encoding: "base64" } }, 400, "base64"],
    [{ wrapper: { format: 99 }, examples: undefined }, 400, "newer wrapwatch"],
    [{ url: `${ORIGIN}/none` }, 502, "404"],
  ])("stores nothing of a watch with %j, and says why", async (wrong, status, words) => {
    const { ask, get } = await open();
    expect(await ask("add", { ...TEA_WATCH, ...wrong })).toMatchObject({
      status,
      body: { error: expect.stringContaining(words) },
    });
    expect((await get("listWatches")).total).toBe(0);
  });

  it("refuses a choice that is in the address where it belongs in the body", async () => {
    const { call } = await open();
    const file = { name: "w.yaml", content: "format: 1\nwatches: []\n" };
    expect((await call("/apply?dryRun=true", { file, prune: true })).status).toBe(400);
    expect((await call("/apply", [file])).status).toBe(400);
  });

  it("refuses a body that is not in UTF-8", async () => {
    const { origin, token } = await open();
    const body = Buffer.from(JSON.stringify(TEA_WATCH), "latin1");
    const response = await fetch(`${origin}/api/watches?token=${token}`, { method: "POST", body });
    expect([response.status, await response.json()]).toEqual([400, { error: "The body is not in UTF-8." }]);
  });

  it("cuts the connection if the store fails in the middle of a stream", async () => {
    const { get, world, origin, token, faults } = await open();
    for (const name of ["a", "b"]) await get("add", { ...TEA_WATCH, name });
    const { id } = await watchNamed(world.table, "b");
    const { table } = world;
    async function* list(partition: string, range) {
      if (partition === `targets#${id}`) throw new Error("The disk failed.");
      yield* table.list(partition, range);
    }
    world.table = { ...table, list };
    await expect(fetch(`${origin}/api/rows?token=${token}`).then((response) => response.text())).rejects.toThrow();
    expect(faults.splice(0)).toMatchObject([{ message: "The disk failed." }]);
  });

  it("reads and writes no path that a request names", async () => {
    const { ask, get, pages } = await open();
    const folder = temporaryFolder();
    const [rows, out] = [join(folder, "rows.csv"), join(folder, "out")];
    writeFileSync(rows, "name,price\nEarl Grey,£4.80\n");
    pages["/kettle"] = offerPage("30.00");
    await get("add", { name: "ours", url: `${ORIGIN}/kettle`, settings: QUICK });
    await get("useOwnShop", { watch: "ours" });
    const filed = (text: string) => ({ file: { name: join(folder, "w.yaml"), content: `format: 1\n${text}` } });
    const refused = {
      "was not given": ["apply", filed(`watches: [{name: w, url: "${ORIGIN}/", examples: "${rows}"}]`)],
      "not given with": ["apply", filed(`catalog: {file: "${rows}"}`)],
      "an s3:// address": ["apply", filed(`exports: [{name: x, all: true, out: "${out}"}]`)],
      "server itself": ["apply", filed(`catalog: {watch: ours, report: {out: "${out}"}}`)],
      "examplesFile.content": ["add", { ...TEA_WATCH, examplesFile: { name: rows } }],
      http: ["learn", { pages: [{ url: `file://${rows}` }] }],
      "Your rates": ["report", { currency: "EUR", rates: rows }],
      "must be an s3://": ["setExport", { export: "x", all: true, out }],
      "only on the server": ["editCatalog", { report: { out: [out] } }],
    };
    for (const [words, [id, input]] of Object.entries(refused))
      expect(await ask(id, input), id).toMatchObject({ status: 400, body: { error: expect.stringContaining(words) } });
    expect(existsSync(out)).toBe(false);
  });
});

describe("a long operation", () => {
  /** Each fetch waits until `release`. */
  async function openHeld(backend?) {
    const t = await open(backend);
    const { fetchPage } = t.world.fetcher;
    let release: () => void;
    const held = new Promise<void>((resolve) => (release = resolve));
    t.world.fetcher.fetchPage = (request) => held.then(() => fetchPage(request));
    return { ...t, release };
  }

  onEachStore("goes on when its client has given up, while the server answers others", async (backend) => {
    const { ask, get, release } = await openHeld(backend);
    const givingUp = new AbortController();
    const adding = ask("add", TEA_WATCH, givingUp.signal).catch(({ name }) => name);
    const task = await vi.waitUntil(async () => (await get("listTasks")).tasks[0], 30_000);
    givingUp.abort();
    expect(await adding).toBe("AbortError");
    expect(task).toMatchObject({ operation: "add", watch: "teas", state: "running" });
    release();
    expect((await get("getTask", { id: task.id })).task).toMatchObject({ state: "done", result: { rows: 8 } });
    expect(await get("rows")).toHaveLength(8);
  });

  it("answers 202 with a task when the wait is over, and keeps the task's error", async () => {
    const { ask, get, release } = await openHeld();
    const { status, headers, body } = await ask("add", { ...TEA_WATCH, url: `${ORIGIN}/none`, wait: 0 });
    expect([status, headers.get("location")]).toEqual([202, `/api/tasks/${body.task.id}`]);
    expect((await ask("add", { wait: 0 })).status).toBe(400);
    release();
    expect((await get("getTask", { id: body.task.id })).task).toMatchObject({
      state: "failed",
      failure: { status: 502 },
    });
    expect((await ask("getTask", { id: "other" })).status).toBe(404);
  });

  it("is refused while eight others are running", async () => {
    const { ask, release } = await openHeld();
    const statuses = [];
    for (let count = 0; count < 9; count++)
      statuses.push((await ask("learn", { pages: [{ url: `${ORIGIN}/` }], wait: 0 })).status);
    release();
    expect(statuses).toEqual([...Array(8).fill(202), 429]);
  });

  it("leaves the rest of a shop to the schedule when the server stops", async () => {
    const t = await open();
    const paths = Array.from({ length: 30 }, (_, at) => `/kettle-${at}`);
    for (const path of paths) t.pages[path] = offerPage("9.00", { name: `Kettle ${path}` });
    t.pages["/sitemap.xml"] = sitemap(...paths);
    const { fetchPage } = t.world.fetcher;
    const closed = new Promise((resolve) => {
      t.world.fetcher.fetchPage = (request) => {
        if (t.requests.length === 15) resolve(t.close());
        return fetchPage(request);
      };
    });
    await t
      .ask("add", { name: "shop", url: ORIGIN, settings: { ...QUICK, sitemap: true, source: "pages" }, wait: 0 })
      .catch(() => {});
    await closed;
    t.world.fetcher.fetchPage = fetchPage;
    expect((await t.rows("shop")).length).toBeLessThan(30);
    await t.runOnce();
    expect(await t.rows("shop")).toHaveLength(30);
  });
});
