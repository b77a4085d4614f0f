import { cpSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { AssetHashType, DockerImage, Duration } from "aws-cdk-lib";
import { Architecture, Code } from "aws-cdk-lib/aws-lambda";
import { Construct } from "constructs";
import { RENDER_FUNCTION_VARIABLE } from "../shared/app/deployment.ts";
import { InputError } from "../shared/app/errors.ts";
import { allow } from "./allow.ts";
import { createHandlerFunction, type Handler } from "./handler-function.ts";

const RENDER = {
  file: "render",
  // Two of the longest pauses, and a minute for the page.
  timeout: Duration.seconds(200),
  memoryMb: 2048,
  // The packed browser is built for nothing else.
  architecture: Architecture.X86_64,
};

const BROWSER = "@sparticuz/chromium";
const require = createRequire(import.meta.url);

/** The function with the browser. It runs strangers' scripts, so it may do nothing but write its log. */
export class Renderer extends Construct {
  readonly handler: Handler;

  constructor(scope: Construct, id: string, bundle: string, allowPrivate: string) {
    super(scope, id);
    this.handler = createHandlerFunction(this, { ...RENDER, code: withBrowser(bundle) });
    this.handler.addEnvironment("WRAPWATCH_ALLOW_PRIVATE", allowPrivate);
  }

  serve(caller: Handler): void {
    allow(caller, ["lambda:InvokeFunction"], this.handler.functionArn);
    caller.addEnvironment(RENDER_FUNCTION_VARIABLE, this.handler.functionName);
  }
}

/** Puts the installed Playwright and the packed browser beside the bundle. */
function withBrowser(bundle: string): Code {
  const playwright = dirname(require.resolve("playwright-core/package.json"));
  const copies = { ".": bundle, "node_modules/playwright-core": playwright, chromium: packedBrowser() };
  const tryBundle = (out: string): boolean => {
    for (const [to, from] of Object.entries(copies)) cpSync(from, join(out, to), { recursive: true });
    return true;
  };
  // CDK demands an image, and uses it only if the local bundling declines.
  const bundling = { local: { tryBundle }, image: DockerImage.fromRegistry("unused") };
  return Code.fromAsset(bundle, { bundling, assetHashType: AssetHashType.OUTPUT });
}

function packedBrowser(): string {
  try {
    return join(dirname(require.resolve(BROWSER)), "..", "..", "bin");
  } catch (cause) {
    const version = require("wrapwatch/package.json").peerDependencies[BROWSER];
    throw new InputError(`The render function needs a browser: npm install ${BROWSER}@${version}`, { cause });
  }
}
