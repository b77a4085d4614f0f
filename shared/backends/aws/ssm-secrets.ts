import { GetParameterCommand, PutParameterCommand, type SSMClient } from "@aws-sdk/client-ssm";
import { LRUCache } from "lru-cache";
import { InputError } from "../../errors.ts";
import { nameIn, referenceTo, type Secrets } from "../../model/secrets.ts";

/** Spares SSM a request for every page, and still lets a new value take hold soon. */
const KEEP_MS = 60_000;

/** Never reads the environment, which in a function holds the stack's own keys. */
export function ssmSecrets(client: SSMClient): Secrets {
  const kept = new LRUCache<string, string>({ max: 1000, ttl: KEEP_MS, ttlResolution: 0, perf: Date });
  return {
    async read(source: "env" | "ssm", name: string): Promise<string> {
      if (source !== "ssm") {
        throw new InputError(
          `The secret ${referenceTo(source, name)} cannot be read on a stack; ` +
            `keep it in SSM and use ${referenceTo("ssm", `/wrapwatch/secrets/${name}`)}.`,
        );
      }
      const value = kept.get(name) ?? (await readParameter(client, name));
      if (!kept.has(name)) kept.set(name, value);
      return value;
    },
    keeper: { source: "ssm", keep: (name, value) => createParameter(client, nameIn("ssm", name), value) },
  };
}

async function createParameter(client: SSMClient, Name: string, Value: string): Promise<boolean> {
  try {
    await client.send(new PutParameterCommand({ Name, Value, Type: "SecureString" }));
    return true;
  } catch (cause) {
    const { name } = cause as Error;
    if (name === "ParameterAlreadyExists") return (await readParameter(client, Name)) === Value;
    const problem =
      name === "AccessDeniedException"
        ? `these AWS credentials lack ssm:PutParameter on ${nameIn("ssm", "*")}`
        : `SSM answered ${name}`;
    throw new InputError(`The secret cannot be kept from here: ${problem}.`, { remedy: { do: "name-secret" } });
  }
}

async function readParameter(client: SSMClient, Name: string): Promise<string> {
  try {
    return (await client.send(new GetParameterCommand({ Name, WithDecryption: true }))).Parameter?.Value ?? "";
  } catch (cause) {
    const remedy =
      (cause as Error).name === "ParameterNotFound" ? ({ do: "create-parameter", name: Name } as const) : undefined;
    throw new InputError(`The secret ${referenceTo("ssm", Name)} ${problemOf(cause as Error)}.`, { cause, remedy });
  }
}

function problemOf(error: Error): string {
  if (error.name === "ParameterNotFound") return "is not set";
  if (error.name === "AccessDeniedException")
    return "may not be read; that needs ssm:GetParameter on it, and kms:Decrypt if it has a key of your own";
  return `could not be read from SSM (${error.name})`;
}
