import { Stack } from "aws-cdk-lib";
import type { IGrantable, IRole } from "aws-cdk-lib/aws-iam";
import type { IStringParameter } from "aws-cdk-lib/aws-ssm";
import { allow } from "./allow.ts";
import { except } from "./exceptions.ts";
import type { Parts } from "./monitoring.ts";
import type { Storage } from "./storage.ts";

export const WILDCARDS = "Files are named by their content and secrets by the user, so a folder of each is granted.";

/** Who may do what, beyond each function's own log, queue and dead letters. */
export class Access {
  constructor(
    private readonly storage: Storage,
    private readonly parts: Parts,
    private readonly settings: IStringParameter,
    private readonly topicArns: string[],
  ) {}

  grantFunctions(): void {
    const { dispatch, check, repair, export: daily } = this.parts;
    this.storage.grantClaims(dispatch.handler);
    allow(dispatch.handler, ["sqs:SendMessage"], check.queue.queueArn);
    this.#grantChecking(check.handler);
    allow(check.handler, ["sqs:SendMessage"], repair.queue.queueArn);
    this.storage.grantWork(repair.handler);
    this.storage.grantUpkeep(daily.handler);
    for (const { handler } of Object.values(this.parts)) except(handler.role as IRole, "IAM5", WILDCARDS);
  }

  /**
   * Commands check and deliver on the user's machine, and `status` sends back dead letters and probes the export.
   * A role for one command needs `ssm:GetParameter` on the settings, and only this:
   *
   * - `status`: `GetItem` and `Query` on the table and its index, `s3:GetObject`, and `sqs:GetQueueAttributes`.
   * - `status --redrive`: also `ReceiveMessage` and `DeleteMessage` on the dead letters, and `SendMessage`.
   * - `copy`: `GetItem`, `Query`, `PutItem` and `BatchWriteItem`; `ListBucket`, `GetObject` and `PutObject`, with
   *   `DeleteObject` for `--abandon`; and the secrets, for a copy to the stack. A source is written too: it records its
   *   copies, and finishes a check that is half written.
   * - `status --probe`: what `copy` has, and `lambda:InvokeFunction` on the export function.
   */
  grantCommandLine(user: IGrantable): void {
    const { check, repair } = this.parts;
    const deadLetters = Object.values(this.parts).map((part) => part.deadLetters.queueArn);
    allow(user, ["ssm:GetParameter"], this.settings.parameterArn);
    this.#grantChecking(user);
    allow(user, ["sqs:GetQueueAttributes", "sqs:SendMessage"], check.queue.queueArn, repair.queue.queueArn);
    allow(user, ["sqs:GetQueueAttributes", "sqs:ReceiveMessage", "sqs:DeleteMessage"], ...deadLetters);
    allow(user, ["lambda:InvokeFunction"], this.parts.export.handler.functionArn);
  }

  #grantChecking(grantee: IGrantable): void {
    const secrets = { service: "ssm", resource: "parameter", resourceName: "wrapwatch/secrets/*" };
    this.storage.grantWork(grantee);
    allow(grantee, ["ssm:GetParameter"], Stack.of(this.storage).formatArn(secrets));
    allow(grantee, ["sns:Publish"], ...this.topicArns);
  }
}
