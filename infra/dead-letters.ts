import { Duration } from "aws-cdk-lib";
import { ComparisonOperator, TreatMissingData } from "aws-cdk-lib/aws-cloudwatch";
import { SnsAction } from "aws-cdk-lib/aws-cloudwatch-actions";
import type { ITopic } from "aws-cdk-lib/aws-sns";
import { Queue, QueueEncryption } from "aws-cdk-lib/aws-sqs";
import type { Construct } from "constructs";

/** A site's failure is a result and never lands here, so one message is enough for an alarm. */
export function createDeadLetterQueue(scope: Construct, alarms: ITopic): Queue {
  const queue = new Queue(scope, "DeadLetters", {
    retentionPeriod: Duration.days(14),
    encryption: QueueEncryption.SQS_MANAGED,
    enforceSSL: true,
  });
  const alarm = queue.metricApproximateNumberOfMessagesVisible().createAlarm(scope, "DeadLettersAlarm", {
    alarmDescription: `${scope.node.path} failed repeatedly. Read its log, then empty its dead-letter queue to reset this alarm.`,
    comparisonOperator: ComparisonOperator.GREATER_THAN_THRESHOLD,
    threshold: 0,
    evaluationPeriods: 1,
    treatMissingData: TreatMissingData.NOT_BREACHING,
  });
  alarm.addAlarmAction(new SnsAction(alarms));
  return queue;
}
