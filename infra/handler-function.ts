import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Duration, RemovalPolicy } from "aws-cdk-lib";
import { Architecture, Runtime } from "aws-cdk-lib/aws-lambda";
import { type BundlingOptions, NodejsFunction, OutputFormat } from "aws-cdk-lib/aws-lambda-nodejs";
import { LogGroup, RetentionDays } from "aws-cdk-lib/aws-logs";
import type { IQueue } from "aws-cdk-lib/aws-sqs";
import type { Construct } from "constructs";

export interface HandlerProps {
  /** A file in `lambdas/` that exports `handler`. */
  file: string;
  timeout: Duration;
  memoryMb: number;
}

const PROJECT_ROOT = fileURLToPath(new URL("..", import.meta.url));

const BUNDLING: BundlingOptions = {
  format: OutputFormat.ESM,
  // The SDK that was tested, not the one that the runtime happens to hold.
  bundleAwsSDK: true,
  mainFields: ["module", "main"],
  // CommonJS packages such as undici load Node's own modules through `require`, which an ES module lacks.
  banner: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);",
};

/** `deadLetterQueue` takes the events of a function that is invoked asynchronously and keeps failing. */
export function createHandlerFunction(scope: Construct, props: HandlerProps, deadLetterQueue?: IQueue): NodejsFunction {
  return new NodejsFunction(scope, "Function", {
    entry: join(PROJECT_ROOT, "lambdas", props.file),
    depsLockFilePath: join(PROJECT_ROOT, "package-lock.json"),
    handler: "handler",
    runtime: Runtime.NODEJS_24_X,
    architecture: Architecture.ARM_64,
    timeout: props.timeout,
    memorySize: props.memoryMb,
    bundling: BUNDLING,
    deadLetterQueue,
    logGroup: new LogGroup(scope, "Logs", { retention: RetentionDays.ONE_MONTH, removalPolicy: RemovalPolicy.DESTROY }),
  });
}
