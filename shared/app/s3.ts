// Exports to S3.

export { s3Destination } from "../backends/aws/s3-destination.ts";
