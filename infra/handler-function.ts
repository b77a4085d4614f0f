import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Duration, RemovalPolicy } from "aws-cdk-lib";
import { Architecture, Runtime } from "aws-cdk-lib/aws-lambda";
import { type BundlingOptions, type ICommandHooks, NodejsFunction, OutputFormat } from "aws-cdk-lib/aws-lambda-nodejs";
import { LogGroup, RetentionDays } from "aws-cdk-lib/aws-logs";
import type { IQueue } from "aws-cdk-lib/aws-sqs";
import type { Construct } from "constructs";

export interface HandlerProps {
  /** A file in `lambdas/` that exports `handler`. */
  file: string;
  timeout: Duration;
  memoryMb: number;
  architecture?: Architecture;
  /** Packages to leave out of the bundle. They must be among the `copies`. */
  externalModules?: string[];
  /** Folders of the project, by their place beside the bundle. */
  copies?: Record<string, string>;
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
    architecture: props.architecture ?? Architecture.ARM_64,
    timeout: props.timeout,
    memorySize: props.memoryMb,
    bundling: {
      ...BUNDLING,
      externalModules: props.externalModules,
      commandHooks: props.copies && copying(props.copies),
    },
    deadLetterQueue,
    logGroup: new LogGroup(scope, "Logs", { retention: RetentionDays.ONE_MONTH, removalPolicy: RemovalPolicy.DESTROY }),
  });
}

/** CDK's own `nodeModules` would install the packages again, which needs the network. */
function copying(copies: Record<string, string>): ICommandHooks {
  const copy = `node -e "fs.cpSync(process.argv[1], process.argv[2], { recursive: true })"`;
  return {
    beforeBundling: (): string[] => [],
    beforeInstall: (): string[] => [],
    afterBundling: (root: string, out: string): string[] =>
      Object.entries(copies).map(([to, from]) => `${copy} "${join(root, from)}" "${join(out, to)}"`),
  };
}
