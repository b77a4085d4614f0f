import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Duration, Stack } from "aws-cdk-lib";
import type { Dashboard } from "aws-cdk-lib/aws-cloudwatch";
import type { ITable } from "aws-cdk-lib/aws-dynamodb";
import type { IGrantable } from "aws-cdk-lib/aws-iam";
import { Code } from "aws-cdk-lib/aws-lambda";
import type { IBucket } from "aws-cdk-lib/aws-s3";
import { ScheduleExpression } from "aws-cdk-lib/aws-scheduler";
import type { Topic } from "aws-cdk-lib/aws-sns";
import { StringParameter } from "aws-cdk-lib/aws-ssm";
import { Construct } from "constructs";
import {
  NAME_VARIABLE,
  parseAllowPrivate,
  SETTINGS_FORMAT,
  SETTINGS_VARIABLE,
  type StackSettings,
  settingsParameter,
} from "../shared/app/deployment.ts";
import { Access } from "./access.ts";
import { Exports } from "./exports.ts";
import type { Handler } from "./handler-function.ts";
import { Monitoring, type Parts } from "./monitoring.ts";
import { createNoticeTopic } from "./notices.ts";
import { checkProps, type WrapwatchProps } from "./props.ts";
import { QueueWorker } from "./queue-worker.ts";
import { Renderer } from "./renderer.ts";
import { ScheduledFunction } from "./scheduled-function.ts";
import { Storage } from "./storage.ts";

export type { Existing, WrapwatchProps } from "./props.ts";

const BUNDLES = fileURLToPath(new URL("../lambdas", import.meta.url));

// Together at most ten invocations at once, which is all that many new accounts are allowed.
// The export is called asynchronously, so Lambda holds it back until there is room.
const DISPATCH = {
  file: "dispatch",
  timeout: Duration.seconds(50),
  memoryMb: 512,
  schedule: ScheduleExpression.rate(Duration.minutes(1)),
  maxEventAge: Duration.minutes(5),
};
const CHECK = {
  file: "check",
  timeout: Duration.minutes(5),
  memoryMb: 1536,
  batchSize: 10,
  // Pauses are billed, and the hosts of a batch share theirs. Without a window, a tick's hosts come in ones and twos.
  batchingWindow: Duration.seconds(3),
  maxConcurrency: 7,
};
const REPAIR = { file: "repair", timeout: Duration.minutes(5), memoryMb: 2048, batchSize: 1, maxConcurrency: 2 };

/** All of wrapwatch on AWS. Its id is part of its data's logical ids: another id gives it new and empty storage. */
export class Wrapwatch extends Construct {
  readonly table: ITable;
  readonly archive: IBucket;
  readonly exports: IBucket;
  /** Hears the alarms, and is a default channel. */
  readonly topic: Topic;
  /** Fetches pages, reads secrets and delivers alerts. */
  readonly checkFunction: Handler;
  readonly dashboard: Dashboard;
  readonly databaseName: string;
  readonly #access: Access;

  constructor(scope: Construct, id: string, props: WrapwatchProps = {}) {
    super(scope, id);
    const { name = Stack.of(this).stackName, bundles = BUNDLES, concurrency = CHECK.maxConcurrency, existing } = props;
    checkProps({ ...props, name });
    const allowPrivate = parseAllowPrivate(props.allowPrivate?.join(",")).join(",");
    const storage = new Storage(this, "Storage", existing);
    this.topic = createNoticeTopic(this, props.alertEmail);
    const common = { code: Code.fromAsset(join(bundles, "core")), alarms: this.topic };
    const exports = new Exports(this, "Export", { ...common, name, existing: existing?.exports });
    const parts: Parts = {
      dispatch: new ScheduledFunction(this, "Dispatch", { ...DISPATCH, ...common }),
      check: new QueueWorker(this, "Check", { ...CHECK, ...common, maxConcurrency: concurrency }),
      repair: new QueueWorker(this, "Repair", { ...REPAIR, ...common }),
      export: exports.daily,
    };
    if (props.render) new Renderer(this, "Render", join(bundles, "render"), allowPrivate).serve(parts.check.handler);

    exports.grantReports(parts.check.handler);

    this.table = storage.table;
    this.archive = storage.bucket;
    this.exports = exports.bucket;
    this.databaseName = exports.databaseName;
    this.checkFunction = parts.check.handler;
    this.dashboard = new Monitoring(this, "Monitoring", name, parts, this.topic).dashboard;
    const settings = this.#publish(name, parts, this.#settings(parts, allowPrivate));
    this.#access = new Access(storage, parts, settings, [this.topic.topicArn, ...(props.snsTopics ?? [])]);
    this.#access.grantFunctions();
  }

  /** Lets someone use every command with `--stack`. */
  grantCommandLine(grantee: IGrantable): void {
    this.#access.grantCommandLine(grantee);
  }

  #settings({ dispatch, check, repair, export: daily }: Parts, allowPrivate: string): StackSettings {
    return {
      format: SETTINGS_FORMAT,
      table: this.table.tableName,
      bucket: this.archive.bucketName,
      checkQueue: check.queue.queueUrl,
      repairQueue: repair.queue.queueUrl,
      deadLetters: {
        check: check.deadLetters.queueUrl,
        repair: repair.deadLetters.queueUrl,
        dispatch: dispatch.deadLetters.queueUrl,
        export: daily.deadLetters.queueUrl,
      },
      topic: this.topic.topicArn,
      allowPrivate,
    };
  }

  #publish(name: string, parts: Parts, settings: StackSettings): StringParameter {
    const json = Stack.of(this).toJsonString(settings);
    for (const { handler } of Object.values(parts))
      handler.addEnvironment(SETTINGS_VARIABLE, json).addEnvironment(NAME_VARIABLE, name);
    const stringValue = Stack.of(this).toJsonString({ ...settings, exportFunction: parts.export.handler.functionName });
    return new StringParameter(this, "Settings", { parameterName: settingsParameter(name), stringValue });
  }
}
