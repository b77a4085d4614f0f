// biome-ignore-all lint/suspicious/noTemplateCurlyInString: references to secrets are written so.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { localSecrets } from "../../shared/backends/local/kept-secrets.ts";
import { commandLine, EXAMPLE_FLAGS } from "../support/command.ts";
import { startShop } from "../support/shop.ts";

const saying = (text: string) => expect.stringContaining(text);
const item = (name: string, url: string, more = "") =>
  `  - {name: ${name}, url: "${url}", delay: 0, examples: [{name: Assam, price: £4.20}], ${more}}\n`;

function applier() {
  const cli = commandLine({ TOKEN: "hunter2" });
  const apply = (text: string, ...flags: string[]) => {
    writeFileSync(join(cli.folder, "watches.yaml"), text);
    return cli.run("apply", "watches.yaml", ...flags);
  };
  return { ...cli, apply };
}

it("applies a file past a site that fails, and removes only what it is told to", async () => {
  const [shop, { apply, records, home }] = [await startShop(), applier()];
  const teas = item("teas", shop.url);
  expect(await apply(`watches:\n${teas}${item("b", shop.url, "evry: 1h")}`)).toMatchObject({
    status: 2,
    err: saying("watches.yaml, line 3"),
  });
  expect(existsSync(home)).toBe(false);
  expect(await apply(`watches:\n${teas}`, "--dry-run")).toMatchObject({ status: 0, out: saying("create") });
  expect(shop.requests).toEqual([]);

  expect(await apply(`watches:\n${item("lost", `${shop.origin}/lost`)}${teas}${item("b", shop.url)}`)).toMatchObject({
    status: 1,
    out: saying('Created "teas" with 8 rows.'),
    err: expect.stringMatching(/line 2: lost: not created.*404/),
  });
  const hourly = `watches:\n${item("teas", shop.url, "every: 1h")}`;
  expect(await apply(hourly, "--prune")).toMatchObject({ status: 2, err: saying("--yes") });
  expect((await apply(hourly)).out).toMatch(/^update +teas\n {2}every: 6h → 1h\nnot in the file +b\n/);
  expect(await apply(hourly, "--prune", "--yes")).toMatchObject({ status: 0, out: saying('Removed "b"') });
  expect(await records("list")).toMatchObject([{ name: "teas", schedule: "every 1h" }]);
});

it("edits a watch, and writes it to a file that holds no secret", async () => {
  const [shop, other, { run, apply }] = [await startShop(), await startShop(), applier()];
  await run("add", "teas", shop.url, ...EXAMPLE_FLAGS, "--delay", "0", "--cron", "@daily");
  expect(await run("edit", "teas")).toMatchObject({ status: 2, err: saying("Say what to change") });
  const edited = await run("edit", "teas", "--every", "2h", "--ignore", "price", "--header", "X-Token: ${env:TOKEN}");
  expect(edited.out).toMatch(/every: none → 2h\n {2}cron: @daily → none\n.*ignore: none → price/s);
  expect((await run("show", "teas")).out).toMatch(/Ignored +price\n +Headers +X-Token \(\$\{env:TOKEN\}\)/);

  const { out: file } = await run("list", "--format", "yaml");
  expect(file).toContain("X-Token: ${env:TOKEN}");
  expect(await apply(file)).toEqual({ status: 0, out: saying("Nothing to do."), err: "" });
  expect(await applier().apply(file)).toMatchObject({ status: 0, out: saying("with 8 rows") });
  expect(shop.requests.at(-1)?.headers["x-token"]).toBe("hunter2");

  expect(await run("edit", "teas", "--url", other.url)).toMatchObject({ status: 2, err: saying("--no-header") });
  expect((await run("edit", "teas", "--url", other.url, "--no-header", "--no-ignore")).out).toContain("price → none");
  expect((await run("check", "teas")).out).toContain("8 rows, no change");
  expect(other.requests.at(-1)).toEqual({
    path: "/teas",
    headers: expect.not.objectContaining({ "x-token": "hunter2" }),
  });

  expect((await run("edit", "teas", "--rename", "price=cost")).out).toContain("column: price → cost");
  expect((await run("check", "teas")).out).toContain("8 rows, no change");
  const { out: renamed } = await run("list", "--format", "yaml");
  expect(renamed).toContain('"cost"');
  expect(await apply(renamed)).toEqual({ status: 0, out: saying("Nothing to do."), err: "" });
});

it("reads a secret that the console has kept", async () => {
  const [shop, { run, home }] = [await startShop(), applier()];
  await localSecrets({}, home).keeper?.keep("KEPT_KEY", "hunter3");
  await run("add", "teas", shop.url, ...EXAMPLE_FLAGS, "--delay", "0", "--header", "X-Token: ${env:KEPT_KEY}");
  expect((await run("check", "teas")).status).toBe(0);
  expect(shop.requests.at(-1)?.headers["x-token"]).toBe("hunter3");
});

it("writes a file with its wrappers beside it, and replaces only what it wrote", async () => {
  const [shop, { run, apply, folder }] = [await startShop(), applier()];
  const at = (path: string) => join(folder, "git", path);
  const list = (...flags: string[]) => run("list", "--format", "yaml", "--out", "git/w.yaml", ...flags);
  const exports = "exports: [{name: e, all: true, out: git/data}]\n";
  await apply(`${exports}watches:\n${item("teas", shop.url)}${item("b", shop.url)}`);
  mkdirSync(at("wrappers"), { recursive: true });
  writeFileSync(at("wrappers/teas.json"), "mine");
  expect(await list()).toMatchObject({
    status: 2,
    err: expect.stringMatching(/teas.json was not written by.*--force/s),
  });
  expect(readdirSync(at(""), { recursive: true })).toHaveLength(2);
  expect(await list("--force")).toMatchObject({ status: 0, err: saying("with 2 files beside it") });
  expect(readFileSync(at("w.yaml"), "utf8")).toMatch(/wrapper: wrappers\/teas.json.*out: data\n(?!.*files:)/s);
  expect((await run("apply", "git/w.yaml")).out).toContain("Nothing to do.");

  writeFileSync(at("wrappers/mine.json"), "mine");
  await run("remove", "b", "--yes");
  expect((await list()).status).toBe(0);
  expect(readdirSync(at("wrappers")).sort()).toEqual(["mine.json", "teas.json"]);
  expect(await run("list", "--out", "watches.yaml")).toMatchObject({
    status: 2,
    err: saying("watches.yaml was not written"),
  });
});

it("says when the file that it writes no longer reads the owner's sheet", async () => {
  const { run, apply, folder } = applier();
  writeFileSync(join(folder, "mine.csv"), "SKU,Name,Price\nK1,Kettle,20\n");
  await apply("catalog: {file: mine.csv, currency: EUR}\n");
  const list = () => run("list", "--format", "yaml", "--out", "watches.yaml", "--force");

  expect((await list()).err).toMatch(/put\s+"file:\s+mine.csv"\s+back/);
  expect((await list()).err).toBe("watches.yaml is up to date.\n");
});
