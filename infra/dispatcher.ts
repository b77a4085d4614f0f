import { Duration } from "aws-cdk-lib";
import type { NodejsFunction } from "aws-cdk-lib/aws-lambda-nodejs";
import { Schedule, ScheduleExpression } from "aws-cdk-lib/aws-scheduler";
import { LambdaInvoke } from "aws-cdk-lib/aws-scheduler-targets";
import type { ITopic } from "aws-cdk-lib/aws-sns";
import { Construct } from "constructs";
import { createDeadLetterQueue } from "./dead-letters.ts";
import { createHandlerFunction, type HandlerProps } from "./handler-function.ts";

export interface DispatcherProps extends HandlerProps {
  alarms: ITopic;
}

/** A later tick does the work of a missed one, so an old tick is not worth keeping. */
const RETRIES = { retryAttempts: 2, maxEventAge: Duration.minutes(5) };

/** A function that is called once a minute. */
export class Dispatcher extends Construct {
  readonly handler: NodejsFunction;

  constructor(scope: Construct, id: string, props: DispatcherProps) {
    super(scope, id);
    // The call is asynchronous: Scheduler sees only a tick that Lambda would not take, Lambda only one that failed.
    const deadLetterQueue = createDeadLetterQueue(this, props.alarms);
    this.handler = createHandlerFunction(this, props, deadLetterQueue);
    this.handler.configureAsyncInvoke(RETRIES);
    new Schedule(this, "Tick", {
      schedule: ScheduleExpression.rate(Duration.minutes(1)),
      target: new LambdaInvoke(this.handler, { deadLetterQueue, ...RETRIES }),
    });
  }
}
