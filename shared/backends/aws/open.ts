import { DynamoDBClient } from "@aws-sdk/client-dynamodb";
import { S3Client } from "@aws-sdk/client-s3";
import { SQSClient } from "@aws-sdk/client-sqs";
import { SSMClient } from "@aws-sdk/client-ssm";
import type { Publish } from "../../alerts/channels/sender.ts";
import type { Secrets } from "../../model/secrets.ts";
import type { Queues } from "../../ports/queues.ts";
import type { Archive, Queue, Table } from "../../ports/storage.ts";
import { systemClock } from "../../ports/system-clock.ts";
import { migrating } from "../../store/migrations.ts";
import { CLIENT_DEFAULTS, type ClientConfig } from "./client-config.ts";
import { dynamoTable } from "./dynamo-table.ts";
import { s3Archive } from "./s3-archive.ts";
import type { StackSettings } from "./settings.ts";
import { snsPublisher } from "./sns-publisher.ts";
import { sqsQueue } from "./sqs-queue.ts";
import { sqsQueues } from "./sqs-queues.ts";
import { ssmSecrets } from "./ssm-secrets.ts";

export { readStackSettings } from "./stack-lookup.ts";

export interface AwsBackend {
  table: Table;
  archive: Archive;
  checks: Queue<unknown>;
  repairs: Queue<unknown>;
  queues: Queues;
  publish: Publish;
  defaultChannels: string[];
  secrets: Secrets;
  close(): void;
}

/** Builds the clients; nothing is requested until a port is used. */
export function openAws(settings: StackSettings, clientConfig: ClientConfig = {}): AwsBackend {
  const config = { ...CLIENT_DEFAULTS, ...clientConfig };
  const dynamo = new DynamoDBClient(config);
  const s3 = new S3Client(config);
  // Otherwise the host in a queue's URL overrides AWS_ENDPOINT_URL.
  const sqs = new SQSClient({ ...config, useQueueUrlAsEndpoint: false });
  const ssm = new SSMClient(config);
  const archive = s3Archive(s3, settings.bucket);
  return {
    table: migrating(dynamoTable(dynamo, settings.table, archive), systemClock),
    archive,
    checks: sqsQueue(sqs, settings.checkQueue),
    repairs: sqsQueue(sqs, settings.repairQueue),
    queues: sqsQueues(sqs, settings),
    publish: snsPublisher(clientConfig),
    defaultChannels: [`sns:${settings.topic}`],
    secrets: ssmSecrets(ssm),
    close(): void {
      for (const client of [dynamo, s3, sqs, ssm]) client.destroy();
    },
  };
}
