import { Duration } from "aws-cdk-lib";
import type { IGrantable } from "aws-cdk-lib/aws-iam";
import type { Code } from "aws-cdk-lib/aws-lambda";
import type { IBucket } from "aws-cdk-lib/aws-s3";
import { ScheduleExpression } from "aws-cdk-lib/aws-scheduler";
import type { ITopic } from "aws-cdk-lib/aws-sns";
import { Construct } from "constructs";
import { EXPORTS_VARIABLE } from "../shared/app/deployment.ts";
import { allow } from "./allow.ts";
import { Catalog, QUERY_RESULTS } from "./catalog.ts";
import { privateBucket } from "./private-bucket.ts";
import type { Existing } from "./props.ts";
import { ScheduledFunction } from "./scheduled-function.ts";

const EXPORT = {
  file: "export",
  timeout: Duration.minutes(15),
  memoryMb: 1536,
  // The first run of a day does the work, and the others whatever it had no time for.
  schedule: ScheduleExpression.cron({ minute: "30" }),
  maxEventAge: Duration.minutes(30),
};

const FILE_ACTIONS = ["s3:GetObject", "s3:PutObject", "s3:DeleteObject", "s3:AbortMultipartUpload"];

interface ExportsProps {
  name: string;
  code: Code;
  alarms: ITopic;
  existing: Existing | undefined;
}

/** The daily export. Its bucket is not the archive's, so that those who may query it cannot read cookies or pages. */
export class Exports extends Construct {
  readonly bucket: IBucket;
  readonly daily: ScheduledFunction;
  readonly databaseName: string;

  constructor(scope: Construct, id: string, { name, code, alarms, existing }: ExportsProps) {
    super(scope, id);
    this.bucket = privateBucket(this, "Bucket", existing, {
      lifecycleRules: [
        { abortIncompleteMultipartUploadAfter: Duration.days(1) },
        { prefix: QUERY_RESULTS, expiration: Duration.days(7) },
      ],
    });
    this.daily = new ScheduledFunction(this, "Daily", { ...EXPORT, code, alarms });
    this.daily.handler.addEnvironment(EXPORTS_VARIABLE, this.bucket.s3UrlForObject());
    allow(this.daily.handler, FILE_ACTIONS, this.bucket.arnForObjects("*"));
    allow(this.daily.handler, ["s3:ListBucket"], this.bucket.bucketArn);
    this.databaseName = new Catalog(this, "Catalog", name, this.bucket).databaseName;
  }

  /** Scheduled reports and exports are written below `reports/`. Without the listing, S3 reports a missing file as a denial. */
  grantReports(grantee: IGrantable): void {
    allow(grantee, FILE_ACTIONS, this.bucket.arnForObjects("reports/*"));
    allow(grantee, ["s3:ListBucket"], this.bucket.bucketArn);
  }
}
