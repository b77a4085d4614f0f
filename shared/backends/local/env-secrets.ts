import { InputError } from "../../errors.ts";
import { referenceTo, type Secrets } from "../../model/secrets.ts";

export function envSecrets(environment: Record<string, string | undefined>): Secrets {
  return {
    async read(source: "env" | "ssm", name: string): Promise<string> {
      const subject = `The secret ${referenceTo(source, name)}`;
      if (source !== "env")
        throw new InputError(`${subject} is for a stack; on this machine, use ${referenceTo("env", "NAME")}.`);
      const value = environment[name];
      if (typeof value === "string") return value;
      throw new InputError(`${subject} is not set; export ${name} where wrapwatch runs.`);
    },
  };
}
