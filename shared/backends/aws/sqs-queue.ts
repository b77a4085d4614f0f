import { SendMessageBatchCommand, type SQSClient } from "@aws-sdk/client-sqs";
import { inBatches } from "../../lists.ts";
import type { Queue } from "../../ports/storage.ts";
import { forEachConcurrently, sendUntilTaken } from "./batches.ts";

const MAX_BATCH_SIZE = 10;

/** Messages travel as JSON, and are meant to be small: ten together must stay under 1 MiB. */
export function sqsQueue<Message>(client: SQSClient, queueUrl: string): Queue<Message> {
  return {
    async send(messages: Message[]): Promise<void> {
      const bodies = messages.map((message) => JSON.stringify(message));
      await forEachConcurrently(inBatches(bodies, MAX_BATCH_SIZE), (batch) =>
        sendUntilTaken("SQS", batch, (left) => sendBatch(client, queueUrl, left)),
      );
    },
  };
}

async function sendBatch(client: SQSClient, QueueUrl: string, bodies: string[]): Promise<string[]> {
  const Entries = bodies.map((MessageBody, index) => ({ Id: String(index), MessageBody }));
  const { Failed = [] } = await client.send(new SendMessageBatchCommand({ QueueUrl, Entries }));
  const refused = Failed.find(({ SenderFault }) => SenderFault);
  if (refused) throw new Error(`SQS refused a message: ${refused.Code}.`);
  return Failed.flatMap(({ Id }) => bodies[Number(Id)] ?? []);
}
