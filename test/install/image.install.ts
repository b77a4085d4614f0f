// The Dockerfile's instructions, carried out below a folder, since no Docker engine is at hand.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { userInfo } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { ROOT } from "./checkout.ts";
import { startSites } from "./sites.ts";
import { emptyFolder, userIn, withRegistry } from "./user.ts";

const read = (file) => readFileSync(join(ROOT, file), "utf8");
const TOKEN = "a-token-of-twenty-characters";
const PORT = "7463";
/** The image's Node, where CI has installed it. */
const NODE = dirname(process.env.WRAPWATCH_LAMBDA_NODE ?? process.execPath);

const [BUILD, IMAGE] = read("Dockerfile")
  .replaceAll("\\\n", "")
  .split(/^FROM .*/m)
  .slice(1)
  .map((stage) => [...stage.matchAll(/^([A-Z]+) (.*)/gm)].map(([, verb, rest]) => ({ verb, rest })));
const said = (verb) => IMAGE.findLast((one) => one.verb === verb).rest;
const wordsOf = (verb): string[] => JSON.parse(/\[.*/.exec(said(verb))[0]);
const quoted = (words) => words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");

async function buildImage() {
  const root = emptyFolder();
  const { uid, gid } = userInfo();
  const below = (text) =>
    text.replace(/(?<=^|[ =])\/(?=app|data|usr\/local)/g, `${root}/`).replace("-o node -g node", `-o ${uid} -g ${gid}`);
  const image = { folder: root, bin: below("/usr/local/bin"), env: {} };
  mkdirSync(image.bin, { recursive: true });
  for (const { verb, rest } of IMAGE) {
    if (verb === "WORKDIR") mkdirSync(below(rest), { recursive: true });
    if (verb === "WORKDIR") image.folder = below(rest);
    if (verb === "ENV") Object.assign(image.env, Object.fromEntries([below(rest).split("=")]));
    if (verb === "RUN") await userIn(image.folder).run(below(rest), withRegistry());
    if (verb !== "COPY") continue;
    const sources = rest.replace("--from=build /source/", "").split(" ");
    const target = sources.pop().replace(/^\.\/$/, "");
    for (const source of sources)
      cpSync(join(ROOT, source), resolve(image.folder, target || source), { recursive: true });
  }
  return { ...image, modules: readdirSync(below("/app/node_modules")) };
}

it("builds in its first stage as CI has, from files that Docker is given", () => {
  const ignored = read(".dockerignore").split("\n");

  expect(BUILD.filter(({ verb }) => verb === "RUN")).toEqual([{ verb: "RUN", rest: "npm ci" }]);
  for (const path of [...JSON.parse(read("tsconfig.build.json")).include, "lambdas"])
    expect(ignored).not.toContain(path.split("/")[0]);
  expect(ignored).toContain(".env");
});

it("serves as the compose file starts it, is healthy until it stops, and keeps its store in the volume", async () => {
  const [{ folder, bin, env, modules }, { shop }] = [await buildImage(), await startSites()];
  const { environment, ports, volumes } = parse(read("compose.yaml")).services.wrapwatch;
  const inside = { ...env, ...environment, WRAPWATCH_TOKEN: TOKEN };
  const user = userIn(folder, bin + delimiter + NODE);
  // A test listens on loopback alone, at a free port.
  const command = quoted([...wordsOf("ENTRYPOINT"), ...wordsOf("CMD")]).replace("0.0.0.0", "127.0.0.1");
  const serving = user.start(`exec ${command} --port 0`, inside);
  const [, port] = (await serving.says(/127\.0\.0\.1:(\d+)/)) ?? expect.fail(serving.output());
  const health = () => user.start(quoted(wordsOf("HEALTHCHECK")).replace(PORT, port)).ended;

  await expect.poll(health, { timeout: 60_000 }).toBe(0);
  expect(await user.run(`wrapwatch add teas ${shop}/teas`, inside)).toContain("8 rows");
  expect(await serving.stop("SIGTERM")).toBe(0);
  expect(await health()).toBe(1);

  expect(serving.output()).not.toContain(TOKEN);
  expect(readdirSync(folder)).toEqual(["store"]);
  expect([ports, volumes]).toEqual([[`127.0.0.1:${PORT}:${said("EXPOSE")}`], [`data:${said("VOLUME")}`]]);
  expect(modules.filter((name) => /cdk|sparticuz|typescript/.test(name))).toEqual([]);
});

it.skipIf(spawnSync("docker-compose", ["version"]).error)("has a compose file that is valid, given a token", () => {
  const cwd = emptyFolder();
  cpSync(join(ROOT, "compose.yaml"), join(cwd, "compose.yaml"));
  const configWith = (lines) => {
    writeFileSync(join(cwd, ".env"), lines);
    return spawnSync("docker-compose", ["config"], { cwd, encoding: "utf8", env: { PATH: process.env.PATH } });
  };

  expect(configWith("").stderr).toContain("Put a token");
  expect(configWith(`WRAPWATCH_TOKEN=${TOKEN}\nSHOP_KEY=key\n`).stdout).toMatch(
    /SHOP_KEY: key.*WRAPWATCH_TOKEN: a-token/s,
  );
});
