import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, it } from "vitest";
import { bundleHandlers } from "../../infra/build.ts";
import { blocksOf } from "../docs/pages.ts";
import { ROOT } from "../support/stack/synth.ts";
import { Template } from "../support/stack/template.ts";

const run = promisify(execFile);
const manifest = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
const project = mkdtempSync(join(tmpdir(), "wrapwatch-installed-"));
const installed = join(project, "node_modules", "wrapwatch");
const app = join(installed, manifest.bin["wrapwatch-stack"]);
const out = join(project, "cdk.out");

function install(...names: string[]) {
  for (const name of names) {
    const link = join(project, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    if (!existsSync(link)) symlinkSync(join(ROOT, "node_modules", name), link, "junction");
  }
}

/** As the CDK runs an app. */
function runApp(file: string, context = {}) {
  const env = { CDK_OUTDIR: out, CDK_CONTEXT_JSON: JSON.stringify(context) };
  return run(process.execPath, [file], { cwd: project, env }).catch((failure) => failure);
}

const templateOf = (name: string) => new Template(JSON.parse(readFileSync(join(out, `${name}.template.json`), "utf8")));

// What npm leaves: the built package and its dependencies, with no sources, esbuild or optional peers.
beforeAll(async () => {
  const config = join(project, "tsconfig.json");
  const compilerOptions = { outDir: join(installed, "dist"), noCheck: true, declaration: false, types: [] };
  const { include } = JSON.parse(readFileSync(join(ROOT, "tsconfig.build.json"), "utf8"));
  const files = include.filter((path) => path.startsWith("infra")).map((path) => join(ROOT, path));
  writeFileSync(
    config,
    JSON.stringify({ extends: join(ROOT, "tsconfig.build.json"), compilerOptions, files, include: [] }),
  );
  await run(process.execPath, [join(ROOT, "node_modules/typescript/bin/tsc"), "-p", config]);
  await bundleHandlers(join(installed, "dist", "lambdas"));
  cpSync(join(ROOT, "package.json"), join(installed, "package.json"));
  install(...Object.keys(manifest.dependencies));
});
afterAll(() => rmSync(project, { recursive: true, force: true }));

it("leaves the CDK and the browser to those who want them, and says how to get them", async () => {
  for (const name of ["aws-cdk-lib", "constructs", "@sparticuz/chromium"]) {
    expect([manifest.dependencies[name], manifest.peerDependenciesMeta[name]]).toEqual([undefined, { optional: true }]);
    expect(manifest.peerDependencies[name].replace("^", "")).toBe(manifest.devDependencies[name]);
  }
  expect(await runApp(app)).toMatchObject({ code: 2, stderr: expect.stringContaining("npm install aws-cdk-lib") });

  install("aws-cdk-lib", "constructs");
  expect(await runApp(app, { render: true })).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/npm install @sparticuz\/chromium@\d/),
  });
});

it("synthesises its own app", async () => {
  install("aws-cdk-lib", "constructs");

  expect((await runApp(app)).code).toBeUndefined();
  expect(templateOf("wrapwatch").all("Lambda::Function")).toHaveLength(4);
});

it("goes into another app as the manual shows, twice, and passes that app's cdk-nag", async () => {
  install("aws-cdk-lib", "constructs", "cdk-nag");
  const [sample] = blocksOf("docs/reference/aws.md", "js");
  const rest = `
    import { AwsSolutionsChecks } from "cdk-nag";
    import { Bucket } from "aws-cdk-lib/aws-s3";
    new Wrapwatch(stack, "Second", { name: "second", existing: { table: "restored", archive: "retained" } });
    new Bucket(stack, "Careless");
    const { violations } = new AwsSolutionsChecks(app).validateScope(app);
    console.log(JSON.stringify(violations.flatMap((one) => one.violatingResources.map((part) => part.constructPath))));`;
  writeFileSync(join(project, "app.mjs"), sample + rest);

  const { code, stdout, stderr } = await runApp("app.mjs");

  expect(code, stderr).toBeUndefined();
  expect([...new Set(JSON.parse(stdout))]).toEqual(["shop/Careless/Resource"]);
  const template = templateOf("shop");
  expect(template.one("SNS::Subscription").Endpoint).toBe("you@shop.example");
  expect(template.all("DynamoDB::Table")).toHaveLength(1);
  expect(template.all("SSM::Parameter").map(({ Name, Value }) => [Name, JSON.parse(Value).table])).toEqual([
    ["/wrapwatch/prices/settings", template.one("DynamoDB::Table").Ref],
    ["/wrapwatch/second/settings", "restored"],
  ]);
});
