import middy from "@middy/core";
import sqsPartialBatchFailure from "@middy/sqs-partial-batch-failure";
import type { SQSEvent } from "aws-lambda";
import { repairWatch } from "../shared/pipeline/mending/repair.ts";
import { repairMessage, stackWorld } from "./context.ts";

export const handler = middy(
  (event: SQSEvent): Promise<PromiseSettledResult<boolean>[]> =>
    Promise.allSettled(event.Records.map(async (record) => repairWatch(stackWorld(), repairMessage(record)))),
).use(sqsPartialBatchFailure());
