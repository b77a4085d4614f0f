import { type Duration, Stack } from "aws-cdk-lib";
import { Role, ServicePrincipal } from "aws-cdk-lib/aws-iam";
import { Schedule, type ScheduleExpression } from "aws-cdk-lib/aws-scheduler";
import { LambdaInvoke } from "aws-cdk-lib/aws-scheduler-targets";
import type { ITopic } from "aws-cdk-lib/aws-sns";
import type { Queue } from "aws-cdk-lib/aws-sqs";
import { Construct } from "constructs";
import { createDeadLetterQueue } from "./dead-letters.ts";
import { except } from "./exceptions.ts";
import { createHandlerFunction, type Handler, type HandlerProps } from "./handler-function.ts";

export interface ScheduledFunctionProps extends HandlerProps {
  schedule: ScheduleExpression;
  /** A later tick does the work of a missed one, so an old tick is not worth keeping. */
  maxEventAge: Duration;
  alarms: ITopic;
}

/** A function that is called on a schedule, never without a dead-letter queue and an alarm. */
export class ScheduledFunction extends Construct {
  readonly deadLetters: Queue;
  readonly handler: Handler;

  constructor(scope: Construct, id: string, props: ScheduledFunctionProps) {
    super(scope, id);
    const retries = { retryAttempts: 2, maxEventAge: props.maxEventAge };
    // The call is asynchronous: Scheduler sees only a tick that Lambda would not take, Lambda only one that failed.
    this.deadLetters = createDeadLetterQueue(this, props.alarms);
    this.handler = createHandlerFunction(this, props, this.deadLetters);
    this.handler.configureAsyncInvoke(retries);
    const role = tickRole(this);
    const schedule = new Schedule(this, "Tick", {
      schedule: props.schedule,
      target: new LambdaInvoke(this.handler, { role, deadLetterQueue: this.deadLetters, ...retries }),
    });
    // The schedule names the role and not its policy, and a tick that came before the policy would be denied.
    schedule.node.addDependency(role);
  }
}

/** CDK's own would stand outside the construct, out of reach of the exception. */
function tickRole(scope: Construct): Role {
  const conditions = { StringEquals: { "aws:SourceAccount": Stack.of(scope).account } };
  const role = new Role(scope, "TickRole", {
    assumedBy: new ServicePrincipal("scheduler.amazonaws.com", { conditions }),
  });
  except(role, "IAM5", "The wildcard stands for the versions of the one function that it calls.");
  return role;
}
