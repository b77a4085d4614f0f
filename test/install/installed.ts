import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { MANIFEST, packageOf, ROOT } from "./checkout.ts";
import { startSites } from "./sites.ts";
import { emptyFolder, npmInstall, userIn } from "./user.ts";

const filesIn = (folder) => readdirSync(folder, { recursive: true }).sort();

/** What must hold of wrapwatch once `npm install SPEC` has put it into an empty folder. */
export function describeInstall(spec: string, cdkTscFlags = "") {
  const folder = emptyFolder();
  beforeAll(() => npmInstall(folder, "--prefix", folder, spec));
  describePackage(folder);
  describeCommand(folder);
  describeImports(folder, cdkTscFlags);
}

function describePackage(folder: string) {
  it("brings neither the CDK, a browser nor build tools", () => {
    const { packages } = JSON.parse(readFileSync(join(folder, "node_modules", ".package-lock.json"), "utf8"));
    const names = Object.keys(packages).map(packageOf);

    expect(names).toContain("commander");
    expect(names.filter((name) => /cdk|constructs|chromium|^playwright$|esbuild|typescript/.test(name))).toEqual([]);
    // A browser could also be fetched by an install script.
    expect(Object.keys(packages).filter((path) => packages[path].hasInstallScript)).toEqual([]);
  });

  it("holds the files of the checkout's build, and no stale one", () => {
    const files = filesIn(join(folder, "node_modules", "wrapwatch", "dist"));

    expect(files).toEqual(filesIn(join(ROOT, "dist")));
    expect(files).not.toContain("stale.js");
  });
}

function describeCommand(folder: string) {
  it("knows its version, and loads only the definitions of commands for --help", async () => {
    const user = userIn(folder);
    const files = await user.filesLoadedBy("wrapwatch --help");
    const own = files.map((file) => file.split("/wrapwatch/dist/")[1]).filter(Boolean);

    expect(await user.run("wrapwatch --version")).toBe(`${MANIFEST.version}\n`);
    expect(new Set(files.map(packageOf))).toEqual(new Set(["wrapwatch", "commander"]));
    expect(own.filter((file) => /^(cli\/commands|console|shared\/(backends|html|web|readers))\//.test(file))).toEqual(
      [],
    );
    expect(own.length).toBeLessThan(40);
  });

  it("tells the demo's story", async () => {
    expect(await userIn(folder).run("wrapwatch demo")).toMatch(/£7\.50 → £5\.95.*repaired.*£9\.60 → £8\.90/s);
  });

  it("watches a shop, alerts on a price drop, and serves the console", async () => {
    const [user, { shop, hooks, holdSale, heard }] = [userIn(folder), await startSites()];
    await user.run(`wrapwatch add teas ${shop}/teas --delay 100ms --notify webhook:${hooks}/teas \
      --example 'name=Assam;price=£4.20' --example 'name=Rooibos;price=£3.90'`);
    holdSale(true);

    expect(await user.run("wrapwatch check teas")).toMatch(/8 rows.*Sencha +price £7\.50 → £5\.95/s);
    expect(heard).toEqual([expect.stringContaining("Sencha")]);

    const serving = user.start("wrapwatch serve --port 0");
    const address = await serving.says(/http:\S+token=\S+(?=\n)/);
    expect(address, serving.output()).not.toBeNull();
    await expectConsoleAt(new URL(address[0]));
    expect(await serving.stop()).toBe(0);
  });
}

async function expectConsoleAt(url: URL) {
  const get = (path, headers = {}) => fetch(new URL(path, url), { headers });
  const assets = (await (await get(url)).text()).match(/\/assets\/[\w.]+/g);
  expect(assets).toEqual(expect.arrayContaining(["/assets/app.js", "/assets/app.css"]));
  for (const asset of assets) {
    const response = await get(asset);
    expect([asset, response.status, (await response.text()).length > 100]).toEqual([asset, 200, true]);
  }
  expect((await get("/api/watches")).status).toBe(401);
  const rows = await get("/api/watches/teas/rows", { authorization: `Bearer ${url.searchParams.get("token")}` });
  expect(await rows.text()).toContain("£5.95");
}

function describeImports(folder: string, cdkTscFlags: string) {
  const compile = (name: string, flags = "") => {
    cpSync(join(ROOT, "test", "install", "consumer", name), join(folder, name));
    const tsc = join(ROOT, "node_modules", ".bin", "tsc");
    return userIn(folder).run(`'${tsc}' --strict --module nodenext --target es2023 --lib es2023 ${flags} ${name}`);
  };

  it("is a typed library that loads no AWS, SQLite or browser code", async () => {
    await compile("library.mts");
    const user = userIn(folder);
    const files = await user.filesLoadedBy("node library.mjs");

    expect(JSON.parse(await user.run("node library.mjs"))).toEqual({ rows: 3, amount: "1349.96", offers: 0 });
    expect(files.map(packageOf)).toContain("htmlparser2");
    expect(
      files.filter((file) => /aws|smithy|sql|playwright|\/(backends|render)\//.test(file.split(folder)[1])),
    ).toEqual([]);
  });

  it("is a typed library over a store", async () => {
    await compile("store.mts");

    const said = JSON.parse(await userIn(folder).run("node store.mjs"));
    expect(said).toEqual({ rows: 3, channel: "phone", checks: 0, isTyped: true });
  });

  it("is a typed construct, and an app, that synthesise offline", async () => {
    lend(folder, "aws-cdk-lib", "constructs", "@types/node");
    await compile("stack.mts", cdkTscFlags);
    const apps = { "node stack.mjs": "shop", "wrapwatch-stack": "wrapwatch" };
    for (const [app, stack] of Object.entries(apps)) {
      const out = emptyFolder();
      await userIn(folder).run(app, { CDK_OUTDIR: out });
      const { Resources } = JSON.parse(readFileSync(join(out, `${stack}.template.json`), "utf8"));
      const handlers = Object.values(Resources).flatMap(({ Properties }) => Properties?.Handler ?? []);

      expect(handlers.sort()).toEqual(["check.handler", "dispatch.handler", "export.handler", "repair.handler"]);
      expect(filesIn(out)).toContainEqual(expect.stringMatching(/^asset\.\w+\/check\.mjs$/));
    }
  });
}

/** Links the checkout's copies, which saves unpacking the CDK again. */
function lend(folder: string, ...names: string[]) {
  for (const name of names) {
    const link = join(folder, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    if (!existsSync(link)) symlinkSync(join(ROOT, "node_modules", name), link);
  }
}
