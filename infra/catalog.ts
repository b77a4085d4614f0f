import { RemovalPolicy } from "aws-cdk-lib";
import { CfnWorkGroup } from "aws-cdk-lib/aws-athena";
import {
  Database,
  DataFormat,
  DateIntervalUnit,
  PartitionProjectionConfiguration,
  S3Table,
  type S3TableProps,
  S3TableStorage,
  Schema,
  type Type,
} from "aws-cdk-lib/aws-glue";
import type { IBucket } from "aws-cdk-lib/aws-s3";
import { Construct } from "constructs";
import type { ColumnType } from "../shared/app/columns.ts";
import {
  CATALOG_TABLES,
  DAILY_TABLES,
  DAY_COLUMN,
  type DailyTable,
  DECIMAL,
  dayFolder,
  TABLES,
} from "../shared/app/deployment.ts";

export const QUERY_RESULTS = "athena-results/";

const ALL_TABLES = { ...TABLES, ...CATALOG_TABLES };
type DayTable = DailyTable | keyof typeof CATALOG_TABLES;

const TYPES: Record<ColumnType, Type> = {
  text: Schema.STRING,
  decimal: Schema.decimal(DECIMAL.precision, DECIMAL.scale),
  number: Schema.DOUBLE,
  time: Schema.TIMESTAMP,
};

/** Athena finds nothing outside this range, and lists every day in it for a query that names none. */
const DAYS = PartitionProjectionConfiguration.date({
  min: "2026-12-01",
  max: "NOW",
  format: "yyyy-MM-dd",
  step: { interval: 1, intervalUnit: DateIntervalUnit.DAYS },
});

/** The Glue tables over the exports, and an Athena workgroup that has a place for its results. */
export class Catalog extends Construct {
  readonly databaseName: string;

  constructor(scope: Construct, id: string, name: string, bucket: IBucket) {
    super(scope, id);
    this.databaseName = name.toLowerCase().replaceAll("-", "_");
    const database = new Database(this, "Database", {
      databaseName: this.databaseName,
      removalPolicy: RemovalPolicy.DESTROY,
    });
    const common = { database, storage: S3TableStorage.fromBucket(bucket), dataFormat: DataFormat.PARQUET };
    for (const table of [...DAILY_TABLES, ...(Object.keys(CATALOG_TABLES) as DayTable[])])
      new S3Table(this, table, { ...common, ...shapeOf(table), ...byDay(table, bucket) });
    new S3Table(this, "watches", { ...common, ...shapeOf("watches") });
    new CfnWorkGroup(this, "WorkGroup", {
      name,
      recursiveDeleteOption: true,
      workGroupConfiguration: {
        resultConfiguration: {
          outputLocation: bucket.s3UrlForObject(QUERY_RESULTS),
          encryptionConfiguration: { encryptionOption: "SSE_S3" },
        },
      },
    });
  }
}

const shapeOf = (table: keyof typeof ALL_TABLES): Pick<S3TableProps, "tableName" | "s3Prefix" | "columns"> => ({
  tableName: table,
  s3Prefix: `${table}/`,
  columns: ALL_TABLES[table].map(({ name, type }) => ({ name, type: TYPES[type] })),
});

/** Athena reads the watches' folders below a day's. It could project them only by making every query name its watches. */
const byDay = (table: DayTable, bucket: IBucket): Partial<S3TableProps> => ({
  partitionKeys: [{ name: DAY_COLUMN, type: Schema.STRING }],
  partitionProjection: { [DAY_COLUMN]: DAYS },
  parameters: { "storage.location.template": bucket.s3UrlForObject(dayFolder(table, `\${${DAY_COLUMN}}`)) },
});
