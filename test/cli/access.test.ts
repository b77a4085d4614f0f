import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import type { RequestListener } from "node:http";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, it, onTestFinished, vi } from "vitest";
import { withPages } from "../../cli/input/pages.ts";
import { pageOf } from "../../shared/html/encode.ts";
import { referenceTo } from "../../shared/model/secrets.ts";
import { commandLine, EXAMPLE_FLAGS } from "../support/command.ts";
import { reply, startServer } from "../support/server.ts";
import { cards } from "../support/teas.ts";
import { temporaryFolder } from "../support/world.ts";
import { startProxy } from "../web/proxy.ts";

const FLAGS = [...EXAMPLE_FLAGS, "--delay", "0"];
const SECRETS = { PASSWORD: "pw-7f3a9c1e", KEY: "key-55d1e0b2", PROXY: "px-90c4@77" };
const SESSION = "5e55104abcdef012";
const env = (name: string) => referenceTo("env", name);

async function serve(listener: RequestListener) {
  const site = await startServer(listener);
  onTestFinished(() => site.close());
  return site;
}

it("signs in with every kind of secret, and keeps none although the page repeats them", async () => {
  const login = btoa(`ann:${SECRETS.PASSWORD}`);
  const site = await serve((request, response) => {
    const { authorization, cookie, "x-api-key": key } = request.headers;
    const isIn = authorization === `Basic ${login}` && key === SECRETS.KEY && cookie === `sid=${SESSION}`;
    const page = `${cards()}<p>${JSON.stringify(request.headers)} ${SECRETS.PASSWORD}</p>`;
    reply(isIn ? 200 : 401, {}, page)(request, response);
  });
  const proxy = await startProxy({ login: `bob:${SECRETS.PROXY}` });
  const { run, folder, home } = commandLine(SECRETS);
  writeFileSync(join(folder, "cookies.txt"), `#HttpOnly_127.0.0.1\tFALSE\t/\tFALSE\t0\tsid\t${SESSION}\r\n`);
  const access = [
    ...["--basic-auth", `ann:${env("PASSWORD")}`, "--header", `X-Api-Key: ${env("KEY")}`],
    ...["--cookies", "cookies.txt", "--proxy", `http://bob:${env("PROXY")}@127.0.0.1:${proxy.port}`],
  ];

  const results = [
    await run("add", "w", site.origin, ...FLAGS, ...access),
    await run("check", "w"),
    await run("show", "w", "--json"),
  ];

  expect(results).toMatchObject(Array(3).fill({ status: 0 }));
  // One for each command that fetches.
  expect(proxy.tunnels).toHaveLength(2);
  const paths = readdirSync(home, { recursive: true, encoding: "utf8" }).map((path) => join(home, path));
  const files = paths.filter((path) => statSync(path).isFile());
  const archived = files.filter((path) => path.endsWith(".gz")).map((path) => gunzipSync(readFileSync(path)));
  const shown = JSON.stringify(results) + archived.join();
  const stored = files.map((path) => readFileSync(path, "latin1")).join();
  expect(shown).toContain("sid=REDACTED");
  expect([...Object.values(SECRETS), login].filter((secret) => (shown + stored).includes(secret))).toEqual([]);
  expect(shown).not.toContain(SESSION);
  expect([home, ...paths].filter((path) => statSync(path).mode & 0o077)).toEqual([]);
});

it.each([
  ["a password that is spelled out", ["--basic-auth", "ann:hunter2"], env("NAME")],
  ["a secret that is not set", ["--basic-auth", `ann:${env("NONE")}`], env("NONE")],
  ["a secret for two origins", ["OTHER", "--header", `X-Api-Key: ${env("KEY")}`], "one origin only"],
])("refuses %s before any request", async (_name, flags, words) => {
  const site = await serve(reply(200, {}, cards()));
  const given = flags.map((flag) => flag.replace("OTHER", `http://localhost:${site.port}`));

  const { status, err } = await commandLine(SECRETS).run("add", "w", site.origin, ...given, ...FLAGS);

  expect([status, site.requests]).toEqual([2, []]);
  expect(err).toContain(words);
  expect(err).not.toContain("hunter2");
});

it("reads a page over TLS, directly and through a proxy, only if its certificate is trusted", async () => {
  const folder = temporaryFolder();
  const request = "req -x509 -newkey rsa:2048 -nodes -days 1 -keyout key.pem -out cert.pem -subj /CN=localhost";
  execFileSync("openssl", `${request} -addext subjectAltName=DNS:localhost`.split(" "), { cwd: folder, stdio: "pipe" });
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => readFileSync(join(folder, name)));
  const server = createServer({ key, cert }, reply(200, {}, cards())).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  const proxy = await startProxy();
  const allowed = { WRAPWATCH_ALLOW_PRIVATE: "localhost,127.0.0.1" };
  const trusting = commandLine({ ...allowed, NODE_EXTRA_CA_CERTS: join(folder, "cert.pem") });
  const [byName, byAddress] = [`https://localhost:${port}/`, `https://127.0.0.1:${port}/`];
  const untrusted = { status: 1, err: expect.stringMatching(/certificate\s+cannot\s+be\s+trusted/) };

  expect(await trusting.run("add", "a", byName, ...FLAGS)).toMatchObject({ status: 0 });
  expect(await trusting.run("add", "b", byName, ...FLAGS, "--proxy", proxy.origin)).toMatchObject({ status: 0 });
  expect(proxy.tunnels.at(-1)?.target).toBe(`localhost:${port}`);
  expect(await trusting.run("add", "c", byAddress, ...FLAGS, "--proxy", proxy.origin)).toMatchObject(untrusted);
  expect(await commandLine(allowed).run("add", "d", byName, ...FLAGS)).toMatchObject(untrusted);
});

it("reads pages without a store on the same terms, keeping cookies from one to the next", async () => {
  const site = await serve(reply(200, { "set-cookie": "seen=1" }, `<p>Your key is ${SECRETS.KEY}</p>`));
  vi.stubEnv("KEY", SECRETS.KEY).stubEnv("WRAPWATCH_ALLOW_PRIVATE", "127.0.0.1");
  onTestFinished(() => void vi.unstubAllEnvs());
  const options = { delay: "0", ignoreRobots: true, header: [`X-Api-Key: ${env("KEY")}`] };

  const page = await withPages(options, async (open) => (await open(site.origin)) && open(`${site.origin}/2`));

  expect(pageOf(page).text).toContain("Your key is REDACTED");
  expect(site.requests.at(-1)?.headers).toMatchObject({ "x-api-key": SECRETS.KEY, cookie: "seen=1" });
});
