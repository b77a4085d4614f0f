import { GetParameterCommand, SSMClient } from "@aws-sdk/client-ssm";
import { InputError } from "../../errors.ts";
import { CLIENT_DEFAULTS, type ClientConfig } from "./client-config.ts";
import { parseStackSettings, type StackSettings, settingsParameter } from "./settings.ts";

const NO_CREDENTIALS = /^(CredentialsProviderError|TokenProviderError)$/;
const BAD_CREDENTIALS = /^(ExpiredToken|UnrecognizedClient|InvalidSignature|InvalidClientTokenId)/;
const NO_CONNECTION = /^(ENOTFOUND|EAI_AGAIN|ECONNREFUSED|ENETUNREACH|EHOSTUNREACH|TimeoutError)$/;

/** Finds a deployed stack by the SSM parameter that it publishes. */
export async function readStackSettings(stackName: string, clientConfig: ClientConfig = {}): Promise<StackSettings> {
  const Name = settingsParameter(stackName);
  const client = new SSMClient({ ...CLIENT_DEFAULTS, ...clientConfig });
  try {
    const region = await regionOf(client);
    const { Parameter } = await client.send(new GetParameterCommand({ Name })).catch((cause: Error) => {
      const advice = adviceOn(cause, stackName, region);
      throw advice ? new InputError(advice, { cause }) : cause;
    });
    return parseStackSettings(Parameter?.Value, `The SSM parameter ${Name}`);
  } finally {
    client.destroy();
  }
}

async function regionOf(client: SSMClient): Promise<string> {
  try {
    return await client.config.region();
  } catch (cause) {
    throw new InputError("No valid AWS region is set; set AWS_REGION to the region of the stack.", { cause });
  }
}

function adviceOn({ name, code }: NodeJS.ErrnoException, stackName: string, region: string): string | undefined {
  if (name === "ParameterNotFound") {
    return `This account has no stack "${stackName}" in ${region}; check the name and AWS_REGION, or deploy it with: npx cdk deploy -c stack=${stackName}`;
  }
  if (name === "AccessDeniedException") {
    return `Your AWS credentials may not read the stack's settings; they need ssm:GetParameter on ${settingsParameter(stackName)}.`;
  }
  if (NO_CREDENTIALS.test(name)) return "No usable AWS credentials were found; sign in to AWS, or set AWS_PROFILE.";
  if (BAD_CREDENTIALS.test(name)) return "AWS refused your credentials as wrong or expired; sign in again.";
  if (NO_CONNECTION.test(code ?? name)) return `AWS cannot be reached in ${region}; check the network and AWS_REGION.`;
  return undefined;
}
