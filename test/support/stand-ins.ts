import { once } from "node:events";
import { type IncomingMessage, Server, type ServerResponse } from "node:http";
import { createRequire } from "node:module";
import { devNull } from "node:os";
import { json } from "node:stream/consumers";
import { CreateTableCommand, type CreateTableInput, DynamoDBClient } from "@aws-sdk/client-dynamodb";
import { CreateBucketCommand, S3Client } from "@aws-sdk/client-s3";
import { CreateTopicCommand, SNSClient, SubscribeCommand } from "@aws-sdk/client-sns";
import {
  ChangeMessageVisibilityCommand,
  CreateQueueCommand,
  DeleteMessageCommand,
  type Message,
  ReceiveMessageCommand,
  SQSClient,
} from "@aws-sdk/client-sqs";
import type { SQSBatchResponse, SQSEvent, SQSRecord } from "aws-lambda";
import { buildApp } from "fauxqs";
import { type StackSettings, settingsParameter } from "../../shared/backends/aws/settings.ts";
import { startServer } from "./server.ts";

// biome-ignore lint/suspicious/noConfusingVoidType: a Lambda handler that reports nothing is typed so.
export type QueueHandler = (event: SQSEvent) => Promise<SQSBatchResponse | void>;

export interface PublishedNotice {
  subject: string;
  message: string;
  attributes: Record<string, string>;
}

const REGION = "us-east-1";
const STACK_NAME = "wrapwatch-test";
const CREDENTIALS = { accessKeyId: "stand-in", secretAccessKey: "stand-in" };
export const MAX_RECEIVE_COUNT = 5;

/** A test holds the synthesised table to this shape. */
export const TABLE_SHAPE = {
  BillingMode: "PAY_PER_REQUEST",
  AttributeDefinitions: [
    { AttributeName: "pk", AttributeType: "S" },
    { AttributeName: "sk", AttributeType: "S" },
    { AttributeName: "lane", AttributeType: "S" },
    { AttributeName: "dueAt", AttributeType: "N" },
  ],
  KeySchema: [
    { AttributeName: "pk", KeyType: "HASH" },
    { AttributeName: "sk", KeyType: "RANGE" },
  ],
  GlobalSecondaryIndexes: [
    {
      IndexName: "due",
      KeySchema: [
        { AttributeName: "lane", KeyType: "HASH" },
        { AttributeName: "dueAt", KeyType: "RANGE" },
      ],
      Projection: { ProjectionType: "KEYS_ONLY" },
    },
  ],
} satisfies Partial<CreateTableInput>;

/** Starts stand-ins for DynamoDB, S3, SQS, SNS and SSM on loopback, holding what the stack would create. */
export async function startStandIns() {
  /** SSM's parameters by name. */
  const parameters = new Map<string, string>();
  const services = await startServices(parameters);
  const clientConfig = { endpoint: services.endpoint, region: REGION, credentials: CREDENTIALS };
  const sqs = new SQSClient(clientConfig);
  const { settings, deadLetterQueues, inbox } = await createResources(clientConfig, sqs);
  parameters.set(settingsParameter(STACK_NAME), JSON.stringify(settings));
  const notices: PublishedNotice[] = [];
  return {
    settings,
    stackName: STACK_NAME,
    clientConfig,
    parameters,
    env: environmentFor(services.endpoint, settings),
    /** Plays Lambda until the queue is empty, and counts deliveries. What fails comes back until it is dead-lettered. */
    drain: (queueUrl: string, handler: QueueHandler) =>
      drain(sqs, queueUrl, queueUrl === settings.repairQueue ? 1 : 10, handler),
    /** Everything published so far, oldest first. */
    async notices(): Promise<PublishedNotice[]> {
      notices.push(...(await takeBodies(sqs, inbox)).map(parseNotice));
      return [...notices];
    },
    /** Takes the bodies out of the dead-letter queues. */
    deadLetters: async () => (await Promise.all(deadLetterQueues.map((url) => takeBodies(sqs, url)))).flat(),
    async close(): Promise<void> {
      sqs.destroy();
      await services.close();
    },
  };
}

/** One port serves all five, so that one client configuration fits every client. */
async function startServices(parameters: Map<string, string>) {
  const dynalite: Server = createRequire(import.meta.url)("dynalite")({ createTableMs: 0 });
  // It can only be closed once it has listened.
  await once(dynalite.listen(0, "127.0.0.1"), "listening");
  const fauxqs = buildApp({ logger: false });
  await fauxqs.ready();
  const front = await startServer((request, response) => {
    const target = String(request.headers["x-amz-target"]);
    if (target === "AmazonSSM.GetParameter") void getParameter(parameters, request, response);
    else if (target === "AmazonSSM.PutParameter") void putParameter(parameters, request, response);
    else (target.startsWith("DynamoDB_") ? dynalite : fauxqs.server).emit("request", request, response);
  });
  return {
    endpoint: front.origin,
    async close() {
      await front.close();
      await fauxqs.close();
      // Its own `close` also shuts its database, which then throws at a request that a closed browser left under way.
      await new Promise((resolve) => Server.prototype.close.call(dynalite, resolve));
    },
  };
}

async function getParameter(parameters: Map<string, string>, request: IncomingMessage, response: ServerResponse) {
  const { Name } = (await json(request)) as { Name: string };
  const Value = parameters.get(Name);
  const body = Value === undefined ? { __type: "ParameterNotFound" } : { Parameter: { Name, Type: "String", Value } };
  response.writeHead(Value === undefined ? 400 : 200, { "content-type": "application/x-amz-json-1.1" });
  response.end(JSON.stringify(body));
}

async function putParameter(parameters: Map<string, string>, request: IncomingMessage, response: ServerResponse) {
  const { Name, Value } = (await json(request)) as { Name: string; Value: string };
  const isTaken = parameters.has(Name);
  if (!isTaken) parameters.set(Name, Value);
  response.writeHead(isTaken ? 400 : 200, { "content-type": "application/x-amz-json-1.1" });
  response.end(JSON.stringify(isTaken ? { __type: "ParameterAlreadyExists" } : { Version: 1 }));
}

async function createResources(config: object, sqs: SQSClient) {
  const [dynamo, s3, sns] = [new DynamoDBClient(config), new S3Client(config), new SNSClient(config)];
  await dynamo.send(new CreateTableCommand({ TableName: "records", ...TABLE_SHAPE }));
  await s3.send(new CreateBucketCommand({ Bucket: "archive" }));
  const deadLetters = {
    check: await createQueue(sqs, "check-dead"),
    repair: await createQueue(sqs, "repair-dead"),
    dispatch: await createQueue(sqs, "dispatch-dead"),
    export: await createQueue(sqs, "export-dead"),
  };
  const inbox = await createQueue(sqs, "inbox");
  const { TopicArn = "" } = await sns.send(new CreateTopicCommand({ Name: "notices" }));
  await sns.send(new SubscribeCommand({ TopicArn, Protocol: "sqs", Endpoint: arnOf(inbox) }));
  for (const client of [dynamo, s3, sns]) client.destroy();
  const settings: StackSettings = {
    format: 2 as const,
    table: "records",
    bucket: "archive",
    checkQueue: await createQueue(sqs, "check", deadLetters.check),
    repairQueue: await createQueue(sqs, "repair", deadLetters.repair),
    deadLetters,
    topic: TopicArn,
    allowPrivate: "127.0.0.1",
  };
  return { settings, deadLetterQueues: Object.values(deadLetters), inbox };
}

async function createQueue(sqs: SQSClient, QueueName: string, deadLetterQueue?: string): Promise<string> {
  const redrive = deadLetterQueue && {
    deadLetterTargetArn: arnOf(deadLetterQueue),
    maxReceiveCount: MAX_RECEIVE_COUNT,
  };
  const Attributes = { VisibilityTimeout: "1800", ...(redrive && { RedrivePolicy: JSON.stringify(redrive) }) };
  return (await sqs.send(new CreateQueueCommand({ QueueName, Attributes }))).QueueUrl ?? "";
}

function arnOf(queueUrl: string): string {
  return `arn:aws:sqs:${REGION}${new URL(queueUrl).pathname.replaceAll("/", ":")}`;
}

/** Overrides whatever in a developer's own environment could lead a client to a real account. */
function environmentFor(endpoint: string, settings: StackSettings): Record<string, string> {
  const services = ["", "_DYNAMODB", "_S3", "_SQS", "_SNS", "_SSM", "_STS"];
  return {
    ...Object.fromEntries(services.map((service) => [`AWS_ENDPOINT_URL${service}`, endpoint])),
    AWS_IGNORE_CONFIGURED_ENDPOINT_URLS: "false",
    AWS_REGION: REGION,
    AWS_ACCESS_KEY_ID: CREDENTIALS.accessKeyId,
    AWS_SECRET_ACCESS_KEY: CREDENTIALS.secretAccessKey,
    AWS_SESSION_TOKEN: "",
    AWS_PROFILE: "",
    AWS_CONFIG_FILE: devNull,
    AWS_SHARED_CREDENTIALS_FILE: devNull,
    AWS_EC2_METADATA_DISABLED: "true",
    WRAPWATCH_SETTINGS: JSON.stringify(settings),
  };
}

async function drain(sqs: SQSClient, QueueUrl: string, batchSize: number, handler: QueueHandler): Promise<number> {
  const receive = { QueueUrl, MaxNumberOfMessages: batchSize, MessageSystemAttributeNames: ["All" as const] };
  for (let deliveries = 0; ; ) {
    const { Messages = [] } = await sqs.send(new ReceiveMessageCommand(receive));
    if (Messages.length === 0) return deliveries;
    deliveries += Messages.length;
    const failed = await failedIds(handler, { Records: Messages.map((message) => toRecord(message, QueueUrl)) });
    for (const { MessageId = "", ReceiptHandle } of Messages) {
      const receipt = { QueueUrl, ReceiptHandle };
      if (!failed.includes(MessageId)) await sqs.send(new DeleteMessageCommand(receipt));
      else await sqs.send(new ChangeMessageVisibilityCommand({ ...receipt, VisibilityTimeout: 0 }));
    }
  }
}

/** As on Lambda, a handler that throws is logged and fails its whole batch. */
async function failedIds(handler: QueueHandler, event: SQSEvent): Promise<string[]> {
  try {
    const response = await handler(event);
    return response?.batchItemFailures.map(({ itemIdentifier }) => itemIdentifier) ?? [];
  } catch (error) {
    console.error(error);
    return event.Records.map(({ messageId }) => messageId);
  }
}

function toRecord(message: Message, queueUrl: string): SQSRecord {
  return {
    messageId: message.MessageId ?? "",
    receiptHandle: message.ReceiptHandle ?? "",
    body: message.Body ?? "",
    attributes: message.Attributes as SQSRecord["attributes"],
    messageAttributes: {},
    md5OfBody: message.MD5OfBody ?? "",
    eventSource: "aws:sqs",
    eventSourceARN: arnOf(queueUrl),
    awsRegion: REGION,
  };
}

async function takeBodies(sqs: SQSClient, queueUrl: string): Promise<string[]> {
  const bodies: string[] = [];
  await drain(sqs, queueUrl, 10, async ({ Records }) => void bodies.push(...Records.map(({ body }) => body)));
  return bodies;
}

function parseNotice(body: string): PublishedNotice {
  const { Subject, Message: message, MessageAttributes = {} } = JSON.parse(body);
  const attributes = Object.entries<{ Value: string }>(MessageAttributes).map(([name, { Value }]) => [name, Value]);
  return { subject: Subject, message, attributes: Object.fromEntries(attributes) };
}
