import { z } from "zod";
import { settingsParameter } from "../shared/backends/aws/settings.ts";
import { InputError } from "../shared/errors.ts";
import { parseAllowPrivate } from "../shared/web/address-guard.ts";

export interface StackOptions {
  stackName: string;
  /** The SSM parameter by which the CLI finds the stack. */
  parameterName: string;
  allowPrivate: string[];
  alertEmail: string | undefined;
  /** Whether the stack has a function with a browser. */
  render: boolean;
}

/** Reads the values given with `cdk -c KEY=VALUE`, so that a mistake stops the synthesis and not a deployed function. */
export function readOptions(context: (key: string) => unknown): StackOptions {
  const text = (key: string): string | undefined => String(context(key) ?? "") || undefined;
  const stackName = text("stack") ?? "wrapwatch";
  const alertEmail = text("alertEmail");
  if (alertEmail !== undefined && !z.email().safeParse(alertEmail).success) {
    throw new InputError(`alertEmail is ${JSON.stringify(alertEmail)}, which is not an e-mail address.`);
  }
  const render = text("render") ?? "false";
  if (render !== "true" && render !== "false")
    throw new InputError(`render is ${JSON.stringify(render)}; give true or false.`);
  return {
    stackName,
    parameterName: settingsParameter(stackName),
    allowPrivate: parseAllowPrivate(text("allowPrivate")),
    alertEmail,
    render: render === "true",
  };
}
