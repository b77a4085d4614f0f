import { execFile } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { afterAll, describe, expect, it } from "vitest";
import { parseStackSettings } from "../../shared/backends/aws/settings.ts";
import { TABLES } from "../../shared/exports/formats/tables.ts";
import { LEASE_MS } from "../../shared/store/lease.ts";
import { textOf } from "../docs/pages.ts";
import { LAMBDA_NODE } from "../support/stack/functions.ts";
import { allows } from "../support/stack/iam.ts";
import { ROOT, synthesise } from "../support/stack/synth.ts";
import { Template } from "../support/stack/template.ts";
import { MAX_RECEIVE_COUNT, TABLE_SHAPE } from "../support/stand-ins.ts";

const OWN_TOPIC = "arn:aws:sns:eu-west-1:123456789012:mine";
const assembly = await synthesise({
  stack: "trial",
  allowPrivate: "10.0.0.0/8, NAS.local",
  render: "true",
  snsTopics: OWN_TOPIC,
});
afterAll(() => assembly.remove());

const template = new Template(assembly.template);
const all = (type: string, prefix = "") => template.all(type, prefix);
const one = (type: string, prefix = "") => template.one(type, prefix);
const RETAINED = { DeletionPolicy: "Retain", UpdateReplacePolicy: "Retain" };

/** Each resource with its actions. Resources are named without their account, region and hash. */
function grantsOf(statements) {
  const grants = {};
  for (const { Action, Resource } of statements)
    for (const arn of [Resource].flat()) {
      const name = arn
        .split(":")
        .slice(5)
        .join(":")
        .replace(/[0-9a-f]{8}(?=$|[/:])/i, "");
      grants[name] = [...new Set([...(grants[name] ?? []), ...[Action].flat()])].sort();
    }
  return grants;
}

it("synthesises without a warning", () => {
  expect(assembly.messages).not.toMatch(/warning/i);
});

it("is stopped by a finding of cdk-nag or of CDK's validator", async () => {
  const app = join(assembly.folder, "careless.mts");
  const source = `import { createRequire } from "node:module";
    import { reviewedApp } from "${pathToFileURL(join(ROOT, "infra/review.ts"))}";
    const cdk = createRequire(${JSON.stringify(join(ROOT, "package.json"))})("aws-cdk-lib");
    const stack = new cdk.Stack(reviewedApp(), "wrapwatch");
    new cdk.CfnResource(stack, "Odd", { type: "AWS::SQS::Queue", properties: { Colour: "red" } });
    new cdk.aws_s3.Bucket(stack, "Bare");`;
  writeFileSync(app, source);

  const failure = await synthesise({}, ["--app", `npx tsx "${app}"`]).catch((error) => error);

  expect(failure.code).toBe(1);
  expect(failure.message).toContain("AwsSolutions-S10");
  expect(failure.message).toMatch(/(ERROR|FATAL).*Colour/);
});

it("has no endpoint, and nothing that everyone may use", () => {
  const types = Object.values(assembly.template.Resources).map(({ Type }) => Type);
  const statements = ["S3::BucketPolicy", "SQS::QueuePolicy", "SNS::TopicPolicy"]
    .flatMap((type) => all(type))
    .flatMap(({ PolicyDocument }) => PolicyDocument.Statement);

  expect(types.filter((type) => /Url|Permission|ApiGateway|CloudFront|LoadBalanc|KMS/.test(type))).toEqual([]);
  expect(statements.filter(({ Effect }) => Effect === "Allow")).toMatchObject([
    { Principal: { Service: "cloudwatch.amazonaws.com" }, Condition: expect.anything() },
  ]);
});

describe("storage", () => {
  it("has the table that the other tests run against, recoverable and retained", () => {
    expect(one("DynamoDB::Table")).toMatchObject({
      ...TABLE_SHAPE,
      ...RETAINED,
      DeletionProtectionEnabled: true,
      PointInTimeRecoverySpecification: { PointInTimeRecoveryEnabled: true },
    });
  });

  it.each(["Storage", "Export"])(
    "has a private, encrypted %s bucket that takes only TLS, also once retained",
    (part) => {
      const bucket = one("S3::Bucket", part);

      expect(bucket).toMatchObject({ ...RETAINED, BucketEncryption: expect.anything() });
      expect(Object.values(bucket.PublicAccessBlockConfiguration)).toEqual([true, true, true, true]);
      expect(one("S3::BucketPolicy", part)).toMatchObject({
        ...RETAINED,
        PolicyDocument: { Statement: [{ Effect: "Deny", Condition: { Bool: { "aws:SecureTransport": "false" } } }] },
      });
    },
  );

  it("keeps deleted files for as long as the table can go back, and stores large old pages cheaply", () => {
    const { VersioningConfiguration, LifecycleConfiguration } = one("S3::Bucket", "Storage");

    expect(VersioningConfiguration.Status).toBe("Enabled");
    expect(LifecycleConfiguration.Rules).toEqual([
      { Status: "Enabled", NoncurrentVersionExpiration: { NoncurrentDays: 35 }, ExpiredObjectDeleteMarker: true },
      {
        Status: "Enabled",
        Prefix: "pages/",
        ObjectSizeGreaterThan: 300_000,
        Transitions: [{ StorageClass: "STANDARD_IA", TransitionInDays: 30 }],
      },
    ]);
  });

  it("keeps its logical ids, since new ones would leave the data behind", () => {
    expect([...all("DynamoDB::Table"), ...all("S3::Bucket"), ...all("SNS::Topic")].map(({ id }) => id)).toEqual([
      "StorageRecords0990588D",
      "StorageArchiveEF4C9845",
      "ExportBucketFD42BCED",
      "NoticesCD1BD20F",
    ]);
  });

  it("gives way to a restored table and retained buckets, wherever it is named", () => {
    const restored = new Template(assembly.template, { Table: "restored", Archive: "pages", Exports: "lake" });
    const types = new Set(Object.values(assembly.template.Resources).map(({ Type }) => Type.slice("AWS::".length)));
    // Resolving fails on any reference to what has been left out.
    const left = [...types].filter((type) => restored.all(type).length === 0);
    const { Role, Environment } = restored.one("Lambda::Function", "Export");

    expect(left.sort()).toEqual(["DynamoDB::Table", "S3::Bucket", "S3::BucketPolicy", "SNS::Subscription"]);
    expect(parseStackSettings(Environment.Variables.WRAPWATCH_SETTINGS)).toMatchObject({
      table: "restored",
      bucket: "pages",
    });
    expect(Object.keys(grantsOf(restored.statementsOf(Role)))).toEqual(
      expect.arrayContaining(["table/restored", "table/restored/index/due", "pages/*", "lake/*"]),
    );
    expect(restored.resolve(assembly.template.Outputs).TableName.Value).toBe("restored");
  });
});

describe("alarms", () => {
  it("watch every dead-letter queue", () => {
    const terminal = all("SQS::Queue").filter(({ RedrivePolicy }) => !RedrivePolicy);
    const alarms = all("CloudWatch::Alarm").filter(({ Namespace }) => Namespace === "AWS/SQS");

    expect(terminal).toHaveLength(4);
    expect(alarms.map(({ Dimensions }) => Dimensions[0].Value)).toEqual(terminal.map(({ QueueName }) => QueueName));
  });

  it("take a dispatcher without figures for a silent one", () => {
    expect(one("CloudWatch::Alarm", "MonitoringSilent")).toMatchObject({
      MetricName: "Invocations",
      Dimensions: [{ Value: one("Lambda::Function", "Dispatch").Ref }],
      ComparisonOperator: "LessThanThreshold",
      TreatMissingData: "breaching",
    });
  });

  it("have time to see a worker die again and again, though its host stays held", () => {
    const { DatapointsToAlarm, EvaluationPeriods, Metrics } = one("CloudWatch::Alarm", "MonitoringFaults");
    const { Metric, Period } = Metrics.find(({ Id }) => Id === "deaths").MetricStat;

    expect(Metric).toMatchObject({
      MetricName: "Errors",
      Dimensions: [{ Value: one("Lambda::Function", "Check").Ref }],
    });
    expect(EvaluationPeriods * Period * 1000).toBeGreaterThan(DatapointsToAlarm * (LEASE_MS + 60_000));
  });

  it("all go to the topic, and are on the dashboard", () => {
    const { widgets } = JSON.parse(one("CloudWatch::Dashboard").DashboardBody);

    for (const { AlarmActions } of all("CloudWatch::Alarm")) expect(AlarmActions).toEqual([one("SNS::Topic").Ref]);
    expect(widgets[0].properties.alarms).toEqual(all("CloudWatch::Alarm").map(({ Arn }) => Arn));
  });

  it("reach the address that is given", () => {
    const given = new Template(assembly.template, { AlertEmail: "ann@shop.test" });
    const pattern = new RegExp(assembly.template.Parameters.AlertEmail.AllowedPattern);

    expect(given.one("SNS::Subscription")).toMatchObject({ Protocol: "email", Endpoint: "ann@shop.test" });
    expect(["", "ann@shop.test", "ann"].map((value) => pattern.test(value))).toEqual([true, true, false]);
  });

  it("are as many as the manual's bill counts", () => {
    const read = all("CloudWatch::Alarm").flatMap(
      ({ Metrics }) => Metrics?.filter(({ MetricStat }) => MetricStat) ?? 1,
    );

    expect(textOf("docs/reference/figures.md")).toContain(
      `${all("CloudWatch::Alarm").length} alarms, which read ${read.length} metrics`,
    );
  });
});

it("calls the dispatcher every minute, and keeps the ticks that fail", () => {
  const dispatcher = one("Lambda::Function", "Dispatch");
  const { Arn } = one("SQS::Queue", "Dispatch");

  expect(dispatcher).toMatchObject({ Timeout: 50, DeadLetterConfig: { TargetArn: Arn } });
  expect(one("Scheduler::Schedule", "Dispatch")).toMatchObject({
    ScheduleExpression: "rate(1 minute)",
    Target: { Arn: dispatcher.Arn, DeadLetterConfig: { Arn } },
  });
});

it.each(["Dispatch", "Export"])("starts the schedule of %s only once it may call its function", (part) => {
  expect(one("Scheduler::Schedule", part).DependsOn).toContain(
    template.all("IAM::Policy", part).find(({ id }) => id.includes("TickRole")).id,
  );
});

it.each([
  ["Check", 10, 3],
  ["Repair", 1, 0],
])("feeds %s batches of %i that may fail in part", (part, BatchSize, window) => {
  const queue = one("SQS::Queue", `${part}Queue`);
  const { Timeout } = one("Lambda::Function", part);

  expect(one("Lambda::EventSourceMapping", part)).toMatchObject({
    BatchSize,
    EventSourceArn: queue.Arn,
    FunctionResponseTypes: ["ReportBatchItemFailures"],
  });
  expect(one("Lambda::EventSourceMapping", part).MaximumBatchingWindowInSeconds ?? 0).toBe(window);
  expect(queue.VisibilityTimeout).toBeGreaterThanOrEqual(6 * Timeout + window);
  expect(Timeout * 1000).toBeLessThan(LEASE_MS);
  expect(queue.RedrivePolicy).toEqual({
    deadLetterTargetArn: one("SQS::Queue", `${part}DeadLetters`).Arn,
    maxReceiveCount: MAX_RECEIVE_COUNT,
  });
});

it("fits a new account's ten invocations and 3,008 MB, and reserves none", () => {
  const workers = all("Lambda::EventSourceMapping").map(({ ScalingConfig }) => ScalingConfig.MaximumConcurrency);

  expect(workers.reduce((sum, count) => sum + count)).toBeLessThan(10);
  for (const { MemorySize, ReservedConcurrentExecutions } of all("Lambda::Function"))
    expect([MemorySize <= 3008, ReservedConcurrentExecutions]).toEqual([true, undefined]);
});

it("publishes settings that the CLI can read", () => {
  const { Name, Value } = one("SSM::Parameter");

  expect(Name).toBe("/wrapwatch/trial/settings");
  expect(parseStackSettings(Value)).toMatchObject({
    checkQueue: one("SQS::Queue", "CheckQueue").Ref,
    deadLetters: { export: one("SQS::Queue", "Export").Ref },
    allowPrivate: "10.0.0.0/8,nas.local",
  });
});

it.skipIf(!process.env.WRAPWATCH_LAMBDA_NODE)("is tested on the Node that it asks Lambda for", async () => {
  const { stdout } = await promisify(execFile)(LAMBDA_NODE, ["--version"]);
  expect(one("Lambda::Function", "Check").Runtime).toBe(`nodejs${Number.parseInt(stdout.slice(1), 10)}.x`);
});

it("is judged by a simulator that heeds conditions, and the policies of resources", async () => {
  const statements = template.statementsOf(one("Lambda::Function", "Dispatch").Role);
  const file = (name: string) => `${one("S3::Bucket", "Storage").Arn}/${name}`;
  const [own] = template.statementsOn(file("overflow/a"));
  const { Condition: _, ...unconditional } = own;
  const mayPut = (name: string, statement) => allows(statements, ["s3:PutObject", file(name)], [statement]);

  expect([
    await mayPut("overflow/a", own),
    await mayPut("pages/a", own),
    await mayPut("overflow/a", unconditional),
  ]).toEqual([true, false, false]);
});

const FILES = ["s3:GetObject", "s3:PutObject"];
const SEND = ["sqs:SendMessage"];
const CONSUME = ["ChangeMessageVisibility", "DeleteMessage", "GetQueueAttributes", "GetQueueUrl", "ReceiveMessage"].map(
  (action) => `sqs:${action}`,
);
const READ = { "table/StorageRecords/index/due": ["dynamodb:Query"], storagearchive: ["s3:ListBucket"] };
const WORK = {
  ...READ,
  "table/StorageRecords": ["dynamodb:BatchWriteItem", "dynamodb:GetItem", "dynamodb:PutItem", "dynamodb:Query"],
  "storagearchive/*": ["s3:DeleteObject", ...FILES],
};

describe.each(
  Object.entries({
    Dispatch: {
      ...READ,
      "table/StorageRecords": ["dynamodb:GetItem", "dynamodb:PutItem"],
      "storagearchive/overflow/*": FILES,
      CheckQueue: SEND,
      DispatchDeadLetters: SEND,
    },
    Check: {
      ...WORK,
      CheckQueue: CONSUME,
      RepairQueue: SEND,
      Notices: ["sns:Publish"],
      mine: ["sns:Publish"],
      "parameter/wrapwatch/secrets/*": ["ssm:GetParameter"],
      exportbucket: ["s3:ListBucket"],
      "exportbucket/reports/*": ["s3:AbortMultipartUpload", "s3:DeleteObject", ...FILES],
      "function:RenderFunction": ["lambda:InvokeFunction"],
    },
    Repair: { ...WORK, RepairQueue: CONSUME },
    ExportDaily: {
      ...WORK,
      "table/StorageRecords": ["dynamodb:GetItem", "dynamodb:PutItem", "dynamodb:Query"],
      exportbucket: ["s3:ListBucket"],
      "exportbucket/*": ["s3:AbortMultipartUpload", "s3:DeleteObject", ...FILES],
      ExportDailyDeadLetters: SEND,
    },
    Render: {},
  }),
)("the %s function", (part, grants) => {
  const { Role, Runtime, LoggingConfig, Metadata, Handler } = one("Lambda::Function", part);

  it("may write its own log, which expires, and do only what it must", () => {
    const log = { [`${part}Logs`]: ["logs:CreateLogStream", "logs:PutLogEvents"] };

    expect(grantsOf(template.statementsOf(Role))).toEqual({ ...log, ...grants });
    expect(all("IAM::Role").find(({ Arn }) => Arn === Role).ManagedPolicyArns).toBeUndefined();
    expect(one("Logs::LogGroup", part)).toMatchObject({ Ref: LoggingConfig.LogGroup, RetentionInDays: 30 });
  });

  it("has a bundle that Node loads, away from node_modules", async () => {
    const bundle = join(assembly.folder, Metadata["aws:asset:path"], Handler.replace(".handler", ".mjs"));

    expect(Runtime).toBe("nodejs24.x");
    expect(await promisify(execFile)(LAMBDA_NODE, [bundle], { env: {} })).toMatchObject({ stdout: "" });
  });
});

it("gives the command line the actions that the manual lists", () => {
  const { Statement } = one("IAM::ManagedPolicy").PolicyDocument;
  const listed = textOf("docs/reference/aws.md")
    .match(/^- `.*/gm)
    .flatMap((line) => line.match(/\w+:\w+/g));

  expect(new Set(listed)).toEqual(new Set(Statement.flatMap(({ Action }) => Action)));
});

describe("exports", () => {
  const address = (path: string) => `s3://${one("S3::Bucket", "Export").Ref}${path}`;
  const tableNamed = (name: string) => all("Glue::Table").find(({ TableInput }) => TableInput.Name === name).TableInput;

  it("run hourly, into a private bucket of their own that outlives the stack and expires only query results", () => {
    const bucket = one("S3::Bucket", "Export");

    expect(one("Scheduler::Schedule", "Export").ScheduleExpression).toBe("cron(30 * * * ? *)");
    expect(one("Lambda::Function", "Export").Environment.Variables.WRAPWATCH_EXPORTS).toEqual(address(""));
    expect([bucket.DeletionPolicy, ...Object.values(bucket.PublicAccessBlockConfiguration)]).toEqual([
      "Retain",
      true,
      true,
      true,
      true,
    ]);
    expect(bucket.LifecycleConfiguration.Rules).toEqual([
      { Status: "Enabled", AbortIncompleteMultipartUpload: { DaysAfterInitiation: 1 } },
      { Status: "Enabled", Prefix: "athena-results/", ExpirationInDays: 7 },
    ]);
    expect(one("Athena::WorkGroup").WorkGroupConfiguration.ResultConfiguration.OutputLocation).toEqual(
      address("/athena-results/"),
    );
  });

  it.each(Object.keys(TABLES))("have a Parquet table of %s, with the columns of its files", (name) => {
    const { TableType, StorageDescriptor } = tableNamed(name);

    expect({ TableType, ...StorageDescriptor }).toMatchObject({
      TableType: "EXTERNAL_TABLE",
      Location: address(`/${name}/`),
      InputFormat: "org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat",
      SerdeInfo: { SerializationLibrary: "org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe" },
      Columns: TABLES[name].map(({ name: Name, type }) => ({
        Name,
        Type: { text: "string", decimal: "decimal(38,8)", time: "timestamp" }[type],
      })),
    });
  });

  it.each(["changes", "snapshots"])("project the days of %s", (name) => {
    expect(tableNamed(name)).toMatchObject({
      PartitionKeys: [{ Name: "day", Type: "string" }],
      Parameters: {
        "projection.enabled": "true",
        "projection.day.type": "date",
        "projection.day.format": "yyyy-MM-dd",
        "projection.day.range": "2026-12-01,NOW",
        "storage.location.template": address(`/${name}/day=\${day}/`),
      },
    });
  });
});

it("has a render function that is x64, knows no settings, and has the packed browser beside it", () => {
  const { Architectures, Environment, Metadata } = one("Lambda::Function", "Render");

  expect(Architectures).toEqual(["x86_64"]);
  expect(Environment.Variables).toEqual({ WRAPWATCH_ALLOW_PRIVATE: "10.0.0.0/8,nas.local" });
  expect(readdirSync(join(assembly.folder, Metadata["aws:asset:path"], "chromium"))).toContain("chromium.br");
});
