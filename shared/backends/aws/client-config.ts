import type { SSMClientConfig } from "@aws-sdk/client-ssm";

/** What all the clients have in common. Whatever is left out comes from the SDK's usual variables and files. */
export type ClientConfig = Pick<SSMClientConfig, "region" | "credentials" | "maxAttempts"> & { endpoint?: string };

/** Short enough that the SDK can retry a silent socket within the time of a function. */
export const CLIENT_DEFAULTS = { requestHandler: { connectionTimeout: 5_000, socketTimeout: 20_000 } };
