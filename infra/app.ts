import { App } from "aws-cdk-lib";
import { InputError } from "../shared/app/errors.ts";
import { readOptions } from "./options.ts";
import { WrapwatchStack } from "./stack.ts";

/** One stack, as the context describes it. */
export function synthesise(app: App = new App(), bundles?: string): void {
  try {
    new WrapwatchStack(app, { ...readOptions((key) => app.node.tryGetContext(key)), bundles });
    app.synth();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    console.error(error.message);
    process.exitCode = 2;
  }
}
