import { Duration } from "aws-cdk-lib";
import { Architecture } from "aws-cdk-lib/aws-lambda";
import type { NodejsFunction } from "aws-cdk-lib/aws-lambda-nodejs";
import { Construct } from "constructs";
import { RENDER_FUNCTION_VARIABLE } from "../shared/render/remote.ts";
import { createHandlerFunction, type HandlerProps } from "./handler-function.ts";

const RENDER: HandlerProps = {
  file: "render.ts",
  // Two of the longest pauses, and a minute for the page.
  timeout: Duration.seconds(200),
  memoryMb: 2048,
  // The packed browser is built for nothing else.
  architecture: Architecture.X86_64,
  // Playwright reads files of its own package as it runs.
  externalModules: ["playwright-core"],
  copies: {
    "node_modules/playwright-core": "node_modules/playwright-core",
    chromium: "node_modules/@sparticuz/chromium/bin",
  },
};

/** The function with the browser. It runs strangers' scripts, so it may do nothing but write its log. */
export class Renderer extends Construct {
  readonly handler: NodejsFunction;

  constructor(scope: Construct, id: string, allowPrivate: string[]) {
    super(scope, id);
    this.handler = createHandlerFunction(this, RENDER);
    this.handler.addEnvironment("WRAPWATCH_ALLOW_PRIVATE", allowPrivate.join(","));
  }

  serve(caller: NodejsFunction): void {
    this.handler.grantInvoke(caller);
    caller.addEnvironment(RENDER_FUNCTION_VARIABLE, this.handler.functionName);
  }
}
