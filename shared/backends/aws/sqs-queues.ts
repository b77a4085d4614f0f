import {
  DeleteMessageCommand,
  GetQueueAttributesCommand,
  ReceiveMessageCommand,
  SendMessageCommand,
  type SQSClient,
} from "@aws-sdk/client-sqs";
import type { QueueDepth, Queues, Redriven } from "../../ports/queues.ts";
import { forEachConcurrently } from "./batches.ts";
import type { StackSettings } from "./settings.ts";

interface Route {
  name: string;
  queue: string | undefined;
  dead: string;
}

/** Any wait makes it a long poll, which asks all of SQS's servers. A short one may miss messages. */
const RECEIVE = { MaxNumberOfMessages: 10, WaitTimeSeconds: 1, VisibilityTimeout: 60 };

export function sqsQueues(client: SQSClient, { checkQueue, repairQueue, deadLetters }: StackSettings): Queues {
  const queues: Record<string, string> = { check: checkQueue, repair: repairQueue };
  const routes = Object.entries(deadLetters).map(([name, dead]): Route => ({ name, queue: queues[name], dead }));
  return {
    depths: () => Promise.all(routes.map((route) => depthOf(client, route))),
    async redrive(): Promise<Redriven> {
      const redriven = { sentBack: 0, dropped: 0 };
      const counts = await Promise.all(routes.map((route) => empty(client, route)));
      for (const [index, count] of counts.entries()) redriven[routes[index]?.queue ? "sentBack" : "dropped"] += count;
      return redriven;
    },
  };
}

async function depthOf(client: SQSClient, { name, queue, dead }: Route): Promise<QueueDepth> {
  const [waiting, inFlight] = queue ? await countsOf(client, queue) : [null, null];
  const [visible, hidden] = await countsOf(client, dead);
  return { name, waiting, inFlight, deadLetters: visible + hidden };
}

async function countsOf(client: SQSClient, QueueUrl: string): Promise<[visible: number, hidden: number]> {
  const [visible, hidden] = ["ApproximateNumberOfMessages", "ApproximateNumberOfMessagesNotVisible"] as const;
  const { Attributes = {} } = await client.send(
    new GetQueueAttributesCommand({ QueueUrl, AttributeNames: [visible, hidden] }),
  );
  return [Number(Attributes[visible] ?? 0), Number(Attributes[hidden] ?? 0)];
}

/**
 * Not StartMessageMoveTask, which returns before it has moved anything and refuses a Lambda function's dead letters.
 * A message is deleted only once it is queued again. One that fails anew takes hours to come back, so this ends.
 */
async function empty(client: SQSClient, { queue, dead: QueueUrl }: Route): Promise<number> {
  for (let count = 0; ; ) {
    const { Messages = [] } = await client.send(new ReceiveMessageCommand({ QueueUrl, ...RECEIVE }));
    if (!Messages.length) return count;
    await forEachConcurrently(Messages, async ({ Body, ReceiptHandle }) => {
      if (queue) await client.send(new SendMessageCommand({ QueueUrl: queue, MessageBody: Body }));
      await client.send(new DeleteMessageCommand({ QueueUrl, ReceiptHandle }));
    });
    count += Messages.length;
  }
}
