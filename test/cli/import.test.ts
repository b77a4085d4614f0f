import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { indexOf, stored, zipOf } from "../importing/support.ts";
import { commandLine } from "../support/command.ts";
import { sitePage } from "../support/prose.ts";
import { reply, startServer } from "../support/server.ts";

it("goes from a backup to working watches in two commands, and shows no secret", async () => {
  const { folder, home, run } = commandLine();
  const site = await startServer((request, response) =>
    (request.headers["x-api-key"] === "s3cr3t" ? reply(200, {}, sitePage()) : reply(404))(request, response),
  );
  onTestFinished(() => site.close());
  const watch = { title: "Terms", url: `${site.origin}/`, headers: { "X-Api-Key": "s3cr3t" }, webdriver_delay: 5 };
  writeFileSync(join(folder, "backup.zip"), zipOf({ "url-watches.json": indexOf([watch]) }));
  const { status, out, err } = await run("import", "backup.zip");
  expect([status, readdirSync(home)]).toEqual([0, ["secrets", "secrets.key"]]);
  expect(err).toMatch(/terms: carried over, but for this\n {2}webdriver_delay: [\s\S]*1 secret/);
  expect(out + err).not.toContain("s3cr3t");
  expect(statSync(join(home, "secrets", "IMPORTED_127_0_0_1_X_API_KEY")).mode & 0o777).toBe(0o600);
  writeFileSync(join(folder, "watches.yaml"), out);
  expect(await run("apply", "watches.yaml")).toMatchObject({ status: 0, out: expect.stringContaining("Created") });
});

it("adds secrets to a file without changing its lines, and reads the settings beside the jobs", async () => {
  const { folder, home, run } = commandLine();
  const [file, before] = [join(folder, "my.env"), "export IMPORTED_A_EXAMPLE_TOKEN=earlier"];
  writeFileSync(join(folder, "urls.yaml"), "url: https://a.example/?token=a+b");
  writeFileSync(join(folder, "urlwatch.yaml"), "job_defaults: {all: {cookies: {sid: s1d}}}");
  writeFileSync(file, before);
  chmodSync(file, 0o644);
  const runImport = () => run("import", "urls.yaml", "--secrets", "my.env");
  expect(await runImport()).toMatchObject({ status: 2, out: "", err: expect.stringContaining("Others can read") });
  chmodSync(file, 0o600);
  const [first, second] = [await runImport(), await runImport()];
  expect([first.out, existsSync(home)]).toEqual([second.out, false]);
  expect(first.out).toContain("IMPORTED_A_EXAMPLE_TOKEN_2");
  expect(readFileSync(file, "utf8")).toBe(
    `${before}\nIMPORTED_A_EXAMPLE_COOKIE_SID=s1d\nIMPORTED_A_EXAMPLE_TOKEN_2='a b'\n`,
  );
});

it("reads a data folder", async () => {
  const { folder, run } = commandLine();
  mkdirSync(join(folder, "a"));
  writeFileSync(join(folder, "changedetection.json"), "{}");
  writeFileSync(join(folder, "proxies.json"), JSON.stringify({ one: { url: "http://proxy.example:81" } }));
  writeFileSync(join(folder, "a", "watch.json"), JSON.stringify(stored({ proxy: "one" })));
  expect((await run("import", ".")).out).toContain("proxy: http://proxy.example:81");
});
